/** What can be told of a term without running anything. */
import type { Node } from '../tree.ts';
import { dottedName, isOperation, lastName, stringValue } from '../walk.ts';
import { certain, keyOf, partsOf, spineOf } from './terms.ts';

export const numberOf = (term: Node | undefined): number | undefined => asNumber(term && valueOf(term));

const asNumber = (value: Value | undefined) => (typeof value === 'number' && !Number.isNaN(value) ? value : undefined);

export const isNull = (term: Node | undefined): boolean => term?.kind === 'literal' && term.type === 'null';

/** Written out in full: literals, and collections and arithmetic of them. */
export function isConstant(term: Node): boolean {
  if (term.kind === 'literal') return true;
  for (const part of partsOf([term], 200)) {
    const isArithmetic = part.kind === 'operation' && /^[-+*/]$/.test(part.operator);
    if (!isArithmetic && part.kind !== 'literal' && part.kind !== 'pair' && part.kind !== 'collection') return false;
  }
  return true;
}

type Value = string | number | boolean | null;

const ARITHMETIC: Record<string, (a: number, b: number) => number> = {
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  '/': (a, b) => a / b,
  '**': (a, b) => a ** b,
  '//': (a, b) => Math.floor(a / b),
  '<<': (a, b) => a * 2 ** b,
};

const FUNCTIONS: [RegExp, (...values: number[]) => number][] = [
  [/^pow[if]?$/i, Math.pow],
  [/^max$/i, Math.max],
  [/^min$/i, Math.min],
  [/^f?abs$/i, Math.abs],
  [/^sqrt$/i, Math.sqrt],
  [/^exp$/i, Math.exp],
  [/^pow10$/i, (power) => 10 ** power],
  [/^(float\d*|int\d*|Number|(Big)?Decimal|valueOf|from|parseFloat|within|offset|withPercentage)$/, Number],
];

/** The size of a tolerance. Unlike a test's subject, it is safe to take `pow` or `max` in one for the language's own. */
export function amountOf(written: Node | undefined, depth = 0): number | undefined {
  const term = written && certain(written);
  if (!term || depth > 5 || (term.kind !== 'call' && term.kind !== 'operation')) return numberOf(term);
  const receiver = term.kind === 'call' && term.callee.kind === 'member' ? term.callee.object : undefined;
  const parts =
    term.kind === 'call' ? [...(receiver && !dottedName(receiver) ? [receiver] : []), ...term.args] : term.operands;
  const compute =
    term.kind === 'call' ? FUNCTIONS.find(([name]) => name.test(lastName(term) ?? ''))?.[1] : ARITHMETIC[term.operator];
  const amounts = parts.length > 3 ? [] : parts.map((part) => Number(stringValue(part) ?? amountOf(part, depth + 1)));
  const [a = NaN, ...rest] = amounts;
  return numberOf(term) ?? asNumber(amounts.some(Number.isNaN) ? undefined : compute?.(a, ...(rest as [number])));
}

const LIMITS =
  /^(Infinity|inf|MAX_VALUE|MAX_SAFE_INTEGER|POSITIVE_INFINITY|maxsize|MaxInt\d*|MaxFloat64|MAX|INFINITY)$/;

function valueOf(term: Node, depth = 0): Value | undefined {
  if (term.kind === 'literal') {
    if (term.type === 'number') return Number(term.value);
    return term.type === 'null' ? null : term.type === 'boolean' ? term.value === 'true' : term.value;
  }
  if (term.kind === 'call') {
    const text = /^(float|Number)$/.test(keyOf(term.callee)) ? stringValue(term.args[0]) : undefined;
    return text === undefined ? undefined : Number(text.replace(/^inf$/, 'Infinity'));
  }
  if (term.kind !== 'operation') return LIMITS.test(lastName(term) ?? '') ? Infinity : undefined;
  if (depth > 6 || !Object.hasOwn(ARITHMETIC, term.operator)) return undefined;
  const [a, b] = term.operands.map((operand) => valueOf(operand, depth + 1));
  if (term.operator === '-' && term.operands.length === 1) return typeof a === 'number' ? -a : undefined;
  return typeof a === 'number' && typeof b === 'number' ? ARITHMETIC[term.operator]?.(a, b) : undefined;
}

export const isLength = (term: Node): boolean => /^(len|length|size|count)$/.test(lastName(term) ?? '');

const PLATFORM = /^(sys\.platform|os\.name|platform\.system|process\.platform|os\.platform|runtime\.GOOS)$/;
const PLATFORM_NAME =
  /^(win|linux|darwin|posix|nt$|java|cygwin|msys|\w*bsd|dragonfly|sunos|solaris|illumos|aix|android|ios|js$|wasi|emscripten|plan9|zos|os2|os400|haiku)/i;
const VERSION = /^(sys\.)?version_info(\.major)?$/;

const nameOf = (term: Node) => dottedName(term.kind === 'call' ? term.callee : term) ?? '';

const zeroValues = new WeakSet<Node>();

/** Marks the term for a field that a Go row leaves out. Its type is unknown, but it is that type's zero. */
export function zeroValue(term: Node): Node {
  zeroValues.add(term);
  return term;
}

const isGoError = (term: Node): boolean => /^(\w+\.)?Err[A-Z]|^(errors\.New|fmt\.Errorf|io\.EOF)$/.test(nameOf(term));

/** The sign of `a - b`, or NaN where they only differ. */
function order(a: Node, b: Node): number | undefined {
  const [x, y] = [valueOf(a), valueOf(b)];
  if (zeroValues.has(a) && y !== undefined && !y) return 0;
  if (y === null && isGoError(a)) return NaN;
  if (typeof x === 'number' && typeof y === 'number') return x === y ? 0 : Math.sign(x - y);
  if (x !== undefined && y !== undefined) return x === y ? 0 : NaN;
  if (dottedName(a) && keyOf(a) === keyOf(b)) return 0;
  if (PLATFORM.test(nameOf(a)) && typeof y === 'string' && !PLATFORM_NAME.test(y)) return NaN;
  const version = isOperation(a, '[]') ? a.operands[0] : a;
  if (!VERSION.test(dottedName(version) ?? '')) return undefined;
  // Every Python in use is 3.6 or later, and none is 4.
  const [major = 3, minor] = (b.kind === 'collection' ? b.items : [b]).map(numberOf);
  if (major !== 3) return major < 3 ? 1 : -1;
  if (b.kind !== 'collection') return y === 3 && keyOf(a).match(/major|,0\)$/) ? 0 : undefined;
  return (minor ?? 0) < 6 ? 1 : (minor ?? 0) > 30 ? -1 : undefined;
}

const COMPARISONS: Record<string, (sign: number) => boolean> = {
  '==': (sign) => sign === 0,
  '!=': (sign) => sign !== 0,
  '<': (sign) => sign < 0,
  '<=': (sign) => sign <= 0,
  '>': (sign) => sign > 0,
  '>=': (sign) => sign >= 0,
};

export const isComparison = (operator: string): boolean => Object.hasOwn(COMPARISONS, operator);

function compared(operator: string, a: Node, b: Node): boolean | undefined {
  const limit = numberOf(b);
  if (isLength(a) && limit !== undefined && (limit < 0 || (limit === 0 && /^(>=|<)$/.test(operator))))
    return COMPARISONS[operator]?.(1);
  const sign = order(a, b);
  return sign === undefined ? undefined : COMPARISONS[operator]?.(sign);
}

const OPPOSITE: Record<string, string> = { '==': '!=', '!=': '==', '<': '>=', '>=': '<', '>': '<=', '<=': '>' };

export function negated(term: Node): Node {
  const { start, end } = term;
  if (isOperation(term, '!') && term.operands[0]) return term.operands[0];
  if (term.kind === 'operation' && isComparison(term.operator))
    return { ...term, operator: OPPOSITE[term.operator] ?? '' };
  return { kind: 'operation', start, end, operator: '!', operands: [term] };
}

const areOpposites = (a: Node, b: Node): boolean =>
  keyOf(negated(a)) === keyOf(b) ||
  (/^(is_err,is_ok|is_none,is_some)$/.test([lastName(a), lastName(b)].sort().join()) &&
    keyOf(spineOf(a)[1]) === keyOf(spineOf(b)[1]));

/** `decisive` is what one operand must be to settle it: true for `||`, false for `&&`. */
function connected(operands: readonly Node[], decisive: boolean, depth: number): boolean | undefined {
  const truths = operands.map((operand) => truthOf(operand, depth + 1));
  const [a, b] = operands;
  if (truths.includes(decisive) || (a && b && areOpposites(a, b))) return decisive;
  return truths.includes(undefined) ? undefined : !decisive;
}

/** `'abc'.startsWith('a')` and its like, as a test asks them of a row's name. */
function searched(term: Node): boolean | undefined {
  const isMethod = term.kind === 'call' && term.callee.kind === 'member' && keyOf(term.callee.object) !== 'strings';
  const [how, sides] = isOperation(term, 'in')
    ? ['contains', term.operands.toReversed()]
    : term.kind === 'call' && term.callee.kind === 'member'
      ? [term.callee.name, isMethod ? [term.callee.object, ...term.args] : term.args]
      : ['', []];
  const [text, part] = sides.length === 2 ? sides.map(stringValue) : [];
  if (text === undefined || part === undefined) return undefined;
  if (/^(starts_?with|HasPrefix)$/i.test(how)) return text.startsWith(part);
  if (/^(ends_?with|HasSuffix)$/i.test(how)) return text.endsWith(part);
  return /^(contains|includes)$/i.test(how) ? text.includes(part) : undefined;
}

/** Whether a condition always holds, never holds, or (undefined) depends on something. */
export function truthOf(term: Node, depth = 0): boolean | undefined {
  if (depth > 10) return undefined;
  if (zeroValues.has(term)) return false;
  if (term.kind === 'literal') return Boolean(valueOf(term));
  if (term.kind === 'collection') return term.items.some((item) => !isOperation(item, '...')) || undefined;
  if (term.kind === 'call' && term.args.length === 1 && term.args[0] && /^(bool|Boolean)$/.test(nameOf(term)))
    return truthOf(term.args[0], depth + 1);
  if (
    term.kind === 'call' &&
    /^(str|repr|String)$/.test(nameOf(term)) &&
    term.args.some((arg) => arg.kind === 'operation' && isComparison(arg.operator))
  )
    return true;
  const found = searched(term);
  if (found !== undefined) return found;
  if (term.kind !== 'operation') {
    if (/(^|\.)TYPE_CHECKING$|^Boolean\.FALSE$/.test(nameOf(term))) return false;
    return (
      PLATFORM.test(nameOf(term)) || /^(sys\.version(_info)?|Boolean\.TRUE|__debug__)$/.test(nameOf(term)) || undefined
    );
  }
  const { operator, operands } = term;
  const [a, b] = operands;
  if (operator === '&&' || operator === '||') return connected(operands, operator === '||', depth);
  if (operator === 'lambda') return true;
  if (operator === '!' && a) {
    const truth = truthOf(a, depth + 1);
    return truth === undefined ? undefined : !truth;
  }
  if (
    operator === 'in' &&
    a?.kind === 'literal' &&
    b?.kind === 'collection' &&
    b.items.every(({ kind }) => kind === 'literal')
  )
    return b.items.some((item) => keyOf(item) === keyOf(a));
  return a && b && isComparison(operator) ? compared(operator, a, b) : undefined;
}
