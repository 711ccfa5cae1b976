import { type Document, isScalar, parseDocument, visit, YAMLParseError } from 'yaml';
import { AegisError, messageOf } from './errors.ts';
import { grouped } from './text.ts';

/** The library searches all earlier anchors and aliases for each one. */
const ALIAS_LIMIT = 1_000;

/** Parses one YAML document. The error gives the place but not the text, which may hold a secret. */
export function parseYaml(text: string, source: string): unknown {
  try {
    const document = parseDocument(text, { prettyErrors: false, logLevel: 'error', uniqueKeys: false });
    if (document.errors[0]) throw document.errors[0];
    checkNodes(document);
    return document.toJS();
  } catch (error) {
    const place = error instanceof YAMLParseError ? ` at line ${text.slice(0, error.pos[0]).split('\n').length}` : '';
    throw new AegisError(`${source}: is not valid YAML${place}: ${faultOf(error)}. Correct it.`);
  }
}

function checkNodes(document: Document): void {
  let aliases = 0;
  visit(document, {
    Alias() {
      if (++aliases > ALIAS_LIMIT) throw new RangeError(`It is over the limit of ${grouped(ALIAS_LIMIT)} aliases`);
    },
    // The library's own check for repeated keys compares all pairs.
    Map(_, { items }) {
      const seen = new Set<unknown>();
      for (const key of items.map((pair) => pair.key).filter(isScalar)) {
        const [at = 0] = key.range ?? [];
        if (seen.has(key.value)) throw new YAMLParseError([at, at], 'DUPLICATE_KEY', 'A key is repeated');
        seen.add(key.value);
      }
    },
  });
}

function faultOf(error: unknown): string {
  const message = messageOf(error);
  if (message.includes('call stack')) return 'It is nested too deeply';
  if (message.startsWith('Unresolved alias')) return 'A value that starts with * needs quotes';
  // The library quotes the text after a colon, and advises programmers after a semicolon.
  return message.replace(/[:;] [^]*/, '');
}
