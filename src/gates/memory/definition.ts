import { indexedBy } from '../../group.ts';
import { lazy } from '../../memo.ts';

const KEYWORD = /\b(?:def|class|function|func|fn|struct|enum|interface|trait|type|const|let|var|static|module)\b/;
const CLOSER = /^\s*[)\]}{]/;

const depthOf = (line: string) => line.length - line.trimStart().length;

/**
 * Finds the lines that define a symbol in a text: the line that declares it and those indented below it, each with its
 * line feed. Going by layout serves any language, and settings files too. `Class.method` is sought within its class.
 */
export function definitionsIn(text: string): (symbol: string) => string | undefined {
  const lines = text.split('\n');
  const byName = lazy(() => indexedBy(lines.keys(), (at) => new Set(lines[at]?.match(/[\w$]+/g))));
  const lineAt = (at: number) => lines[at] ?? '';

  function spanOf(name: string, [from, to]: [number, number] = [0, lines.length]): [number, number] | undefined {
    const naming =
      byName()
        .get(name)
        ?.filter((at) => at >= from && at < to) ?? [];
    const start =
      naming.find((at) => declares(lineAt(at), name)) ??
      naming.sort((a, b) => depthOf(lineAt(a)) - depthOf(lineAt(b)))[0];
    if (start === undefined) return undefined;
    let end = start + 1;
    while (end < to && isInside(lineAt(end), depthOf(lineAt(start)))) end++;
    return [start, end];
  }

  return (symbol) => {
    const [name = '', owner = ''] = symbol
      .split(/[^\w$]+/)
      .filter(Boolean)
      .reverse();
    const span = spanOf(name, spanOf(owner)) ?? spanOf(name);
    return (
      span &&
      `${lines
        .slice(...span)
        .join('\n')
        .trimEnd()}\n`
    );
  };
}

function declares(line: string, name: string): boolean {
  const lead = line.slice(0, line.indexOf(name));
  return KEYWORD.test(lead) && !/[=:]/.test(lead);
}

const isInside = (line: string, depth: number): boolean =>
  !line.trim() || depthOf(line) > depth || (depthOf(line) === depth && CLOSER.test(line));
