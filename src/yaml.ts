import { parse, YAMLParseError } from 'yaml';
import { AegisError, messageOf } from './errors.ts';

/** Parses one YAML document. The error gives the place but not the text, which may hold a secret. */
export function parseYaml(text: string, source: string): unknown {
  try {
    return parse(text, { prettyErrors: false, logLevel: 'error' });
  } catch (error) {
    const place = error instanceof YAMLParseError ? ` at line ${text.slice(0, error.pos[0]).split('\n').length}` : '';
    throw new AegisError(`${source}: is not valid YAML${place}: ${messageOf(error)}. Correct it.`);
  }
}
