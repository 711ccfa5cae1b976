/**
 * Finds, by indentation alone, the definitions and tests that two versions of a file share, so that they need not be
 * parsed. It only proposes: the parser confirms that each one stands where a statement does.
 */
import type { LanguageName, Span } from './tree.ts';

export interface Unit extends Span {
  name?: string;
  indent: string;
}

interface Layout {
  /** A unit's first line, past its decorators and indentation. The first group that matches is its name. */
  head: RegExp;
  /** A head whose body holds further units. */
  container: RegExp;
  decorator?: RegExp;
  comment: RegExp;
  /** What opens a string or comment that may span lines. A unit must close each one that it opens. */
  delimiters: [string, string][];
  /** A statement that is valid wherever a unit is. */
  placeholder: string;
}

const BLOCK_COMMENT: [string, string] = ['/*', '*/'];
const SLASH_COMMENT = /^(\/\/|\/\*|\*)/;

export const LAYOUTS: Record<LanguageName, Layout> = {
  python: {
    head: /^(?:(?:async )?def|class) (\w+)/,
    container: /^class /,
    decorator: /^@/,
    comment: /^#/,
    delimiters: [
      ['"""', '"""'],
      ["'''", "'''"],
    ],
    placeholder: '_',
  },
  javascript: {
    head: /^(?:(?:describe|suite|context|it|test)(?:\.\w+)*[(`]|(?:export )?(?:async )?function (\w+) ?[(<])/,
    container: /^(describe|suite|context)\b/,
    comment: SLASH_COMMENT,
    delimiters: [['`', '`']],
    placeholder: '_;',
  },
  go: {
    head: /^func (?:\([^()]*\) )?(\w+)/,
    container: /^$/,
    comment: SLASH_COMMENT,
    delimiters: [['`', '`']],
    placeholder: 'func u() {}',
  },
  rust: {
    head: /^(?:pub(?:\(\w+\))? )?(?:(?:async |const |unsafe )*fn (\w+)|mod (\w+) \{|impl\b)/,
    container: /^(pub(\(\w+\))? )?(mod|impl)\b/,
    decorator: /^#\[/,
    comment: SLASH_COMMENT,
    delimiters: [BLOCK_COMMENT, ['r#"', '"#']],
    placeholder: 'const U: u8 = 0;',
  },
  java: {
    head: /^(?:(?:public|protected|private|static|final|abstract) )*(?:(?:class|interface|enum) (\w+)|[\w.<>[\]?]+ (\w+)\()/,
    container: /^((public|protected|private|static|final|abstract) )*(class|interface|enum) /,
    decorator: /^@\w+(\.\w+)*($|\()/,
    comment: SLASH_COMMENT,
    delimiters: [BLOCK_COMMENT, ['"""', '"""']],
    placeholder: 'int u;',
  },
};

/** Containers are looked into only this deep, which keeps the search linear. */
const DEEPEST = 4;
const CLOSER = /^([)\]}{]|where\b)/;

interface Line extends Span {
  depth: number;
  /** Without its indentation, and cut short. */
  code: string;
}

interface Outline extends Unit {
  inner: Outline[];
}

function linesOf(text: string, { comment }: Layout): Line[] {
  const lines: Line[] = [];
  for (let start = 0, end; start < text.length; start = end + 1) {
    end = text.indexOf('\n', start);
    if (end < 0) end = text.length;
    let at = start;
    while (text[at] === ' ' || text[at] === '\t') at++;
    const code = text.slice(at, Math.min(end, at + 200));
    if (code && !comment.test(code)) lines.push({ start, end, depth: at - start, code });
  }
  return lines;
}

function outline(text: string, lines: Line[], layout: Layout, nesting = 0): Outline[] {
  const units: Outline[] = [];
  let decorated: Line | undefined;
  for (let at = 0, next; at < lines.length; at = next) {
    const line = lines[at] as Line;
    for (next = at + 1; next < lines.length; next++) {
      const { depth, code } = lines[next] as Line;
      if (depth < line.depth || (depth === line.depth && !CLOSER.test(code))) break;
    }
    if (layout.decorator?.test(line.code)) {
      decorated ??= line;
      continue;
    }
    const head = layout.head.exec(line.code);
    if (head) {
      const body = nesting < DEEPEST && layout.container.test(line.code) ? lines.slice(at + 1, next) : [];
      units.push({
        start: (decorated ?? line).start + line.depth,
        end: (lines[next - 1] as Line).end,
        name: head[1] ?? head[2],
        indent: text.slice(line.start, line.start + line.depth),
        inner: outline(text, body, layout, nesting + 1),
      });
    }
    decorated = undefined;
  }
  return units;
}

const occurrences = (text: string, part: string): number => text.split(part).length - 1;

function isSelfContained(text: string, { delimiters }: Layout): boolean {
  return delimiters.every(([open, close]) =>
    open === close ? occurrences(text, open) % 2 === 0 : occurrences(text, open) <= occurrences(text, close),
  );
}

/** For each of two versions, the outermost units whose text the other has too. */
export function sharedUnits(language: LanguageName, before: string, after: string): [Unit[], Unit[]] {
  const layout = LAYOUTS[language];
  const flat = (units: Outline[]): Outline[] => units.flatMap((unit) => [unit, ...flat(unit.inner)]);
  const sideOf = (text: string) => {
    const units = outline(text, linesOf(text, layout), layout);
    return { units, texts: new Set(flat(units).map(({ start, end }) => text.slice(start, end))) };
  };
  const [base, head] = [sideOf(before), sideOf(after)];
  const shared = (units: Outline[], text: string, others: Set<string>): Unit[] =>
    units.flatMap((unit) => {
      const own = text.slice(unit.start, unit.end);
      const isShared = others.has(own) && isSelfContained(own, layout);
      return isShared ? unit : shared(unit.inner, text, others);
    });
  return [shared(base.units, before, head.texts), shared(head.units, after, base.texts)];
}
