import { holdsWord } from '../../text.ts';

const KEYWORD = /\b(?:def|class|function|func|fn|struct|enum|interface|trait|type|const|let|var|static|module)\b/;
const CLOSER = /^\s*[)\]}{]/;

const depthOf = (line: string) => line.length - line.trimStart().length;

/**
 * The lines that define a symbol, each with its line feed: the line that declares it and those indented below it.
 * Going by layout serves any language, and settings files too. `Class.method` is looked for within its class.
 */
export function definitionOf(symbol: string, text: string): string | undefined {
  const [name = '', owner] = symbol.split(/\.|::|#/).reverse();
  const lines = ((owner && definitionOf(owner, text)) ?? text).split('\n');
  const naming = lines.filter((line) => holdsWord(line, name));
  const declares = (line: string) => {
    const lead = line.slice(0, line.indexOf(name));
    return KEYWORD.test(lead) && !/[=:]/.test(lead);
  };
  const head = naming.find(declares) ?? naming.toSorted((a, b) => depthOf(a) - depthOf(b))[0];
  if (head === undefined) return undefined;
  const below = lines.slice(lines.indexOf(head) + 1);
  const isInside = (line: string) =>
    !line.trim() || depthOf(line) > depthOf(head) || (depthOf(line) === depthOf(head) && CLOSER.test(line));
  const end = below.findIndex((line) => !isInside(line));
  return `${[head, ...(end < 0 ? below : below.slice(0, end))].join('\n').trimEnd()}\n`;
}
