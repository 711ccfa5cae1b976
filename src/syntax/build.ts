import type { Assign, Block, Call, Collection, If, Jump, Literal, Member, Name } from './tree.ts';
import type { Node, Operation, Pair, Span } from './tree.ts';

export const name = ({ start, end }: Span, name: string): Name => ({ kind: 'name', start, end, name });

export function literal({ start, end }: Span, type: Literal['type'], value: string): Literal {
  return { kind: 'literal', start, end, type, value };
}

export const string = (span: Span, value: string): Literal => literal(span, 'string', value);
export const boolean = (span: Span, value: boolean): Literal => literal(span, 'boolean', String(value));
export const nothing = (span: Span): Literal => literal(span, 'null', 'null');

/** Takes any language's spelling, so that `1_000`, `1000L` and `1e3` are one number. */
export function number(span: Span, written: string | number): Literal {
  const plain = String(written).replaceAll('_', '');
  const digits = plain.replace(/^0x/i.test(plain) ? /(l|[iu](\d{1,3}|size))$/i : /([dfln]|[fiu](\d{1,3}|size))$/i, '');
  const isExact = Math.abs(Number(digits)) <= Number.MAX_SAFE_INTEGER;
  return literal(span, 'number', isExact ? String(Number(digits)) : digits);
}

const ESCAPES: Record<string, string> = { n: '\n', t: '\t', r: '\r' };

/** Undoes the escapes that a formatter or a change of quotes would rewrite. */
export const unescaped = (content: string): string =>
  content.includes('\\')
    ? content.replace(/\\([ntr'"\\])/g, (_, letter: string) => ESCAPES[letter] ?? letter)
    : content;

export function member({ start, end }: Span, object: Node, name: string): Member {
  return { kind: 'member', start, end, object, name };
}

/** `a.b.c` from its parts. */
export function path(span: Span, [first = '', ...rest]: readonly string[]): Node {
  return rest.reduce<Node>((object, part) => member(span, object, part), name(span, first));
}

export function call({ start, end }: Span, callee: Node, args: Node[]): Call {
  return { kind: 'call', start, end, callee, args };
}

/** A minus before a number becomes part of the number. */
export function operation({ start, end }: Span, operator: string, operands: Node[]): Operation | Literal {
  const [only] = operands;
  if (operator === '-' && operands.length === 1 && only?.kind === 'literal' && only.type === 'number')
    return number({ start, end }, `-${only.value}`);
  return { kind: 'operation', start, end, operator, operands };
}

export function collection({ start, end }: Span, items: Node[], type?: string, fields?: string[]): Collection {
  return { kind: 'collection', start, end, items, type, fields };
}

export const pair = ({ start, end }: Span, key: Node, value: Node): Pair => ({ kind: 'pair', start, end, key, value });

export function assign({ start, end }: Span, target: Node, value: Node | undefined, declares: boolean): Assign {
  return { kind: 'assign', start, end, target, value, declares };
}

/** `a = b`, or `a += b` as `a = a + b`. */
export function assignWith(span: Span, operator: string, target: Node, value: Node): Assign {
  const combined = operator === '=' ? value : operation(span, operator.slice(0, -1), [target, value]);
  return assign(span, target, combined, false);
}

export function branch({ start, end }: Span, test: Node, then: Node[], otherwise: Node[] = []): If {
  return { kind: 'if', start, end, test, then, otherwise };
}

/** One arm of a `switch` or `match`. With no tests it is the default. */
export function arm(span: Span, tests: Node[], body: Node[]): If {
  const [only] = tests;
  const test = only && tests.length === 1 ? only : operation(span, only ? '||' : 'default', tests);
  const last = body.at(-1);
  return branch(span, test, last?.kind === 'jump' && last.jump === 'break' ? body.slice(0, -1) : body);
}

export function jump({ start, end }: Span, jump: Jump['jump'], value?: Node): Jump {
  return { kind: 'jump', start, end, jump, value };
}

export function block({ start, end }: Span, body: Node[], decorators?: Node[]): Block {
  return { kind: 'block', start, end, body, decorators };
}
