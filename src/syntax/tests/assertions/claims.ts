/** Reads a condition as claims, so that `assert a == b`, `assertTrue(a.equals(b))` and `if a != b { fail }` agree. */
import * as build from '../../build.ts';
import type { Call, LanguageName, Node, Operation } from '../../tree.ts';
import { dottedName, isOperation, lastName, positional, stringValue, valueNamed } from '../../walk.ts';
import { amountOf, isComparison, isConstant, isLength, isNull, negated, numberOf, truthOf } from '../constants.ts';
import type { Claim } from '../facts.ts';
import { keyOf, partsOf, vocabularyOf } from '../terms.ts';

const MIRRORED: Record<string, string> = { '<': '>', '>': '<', '<=': '>=', '>=': '<=' };

/** How much a term looks like an answer written down, and not like a result. */
function likenessToAnswer(term: Node): number {
  if (isConstant(term)) return 3;
  if (term.kind === 'collection' || isOperation(term, 'template') || lastName(term) === 'approx') return 2;
  if (term.kind === 'call') return /^(Some|Ok|Err)$/.test(lastName(term) ?? '') ? 2 : 0;
  return /^(want|expect)|^(Status[A-Z]|[A-Z_\d]{3,}$)/.test(lastName(term) ?? '') ? 1 : 0;
}

export const lengthOf = (subject: Node): Node => build.call(subject, build.name(subject, 'len'), [subject]);

/** `len(a)` for `a.length`, `a.size()` and `a.len()`. */
function plainLength(term: Node): Node {
  const reader = term.kind === 'call' && !term.args.length ? term.callee : term;
  return reader.kind === 'member' && isLength(reader) && reader.name !== 'count' ? lengthOf(reader.object) : term;
}

const MOCKITO_ANY = /^(Mockito\.|ArgumentMatchers\.)?any(String|Int|Long|Double|Boolean|List|Map|Set|)$/;

const isWildcard = (term: Node): boolean =>
  /^(mock\.)?(ANY|Anything)$/.test(dottedName(term) ?? '') ||
  (term.kind === 'call' &&
    MOCKITO_ANY.test(dottedName(term.callee) ?? '') &&
    term.args.every(({ kind }) => kind === 'name')) ||
  (term.kind === 'call' && /^expect\.(any|anything|\w+Containing|stringMatching)$/.test(dottedName(term.callee) ?? ''));

export const wildcardsIn = (term: Node | undefined): number =>
  term && term.kind !== 'literal' ? [...partsOf([term])].filter(isWildcard).length : 0;

export function near(subject: Node, expected: Node, absolute?: number, relative?: number): Claim {
  const scaled = relative === undefined ? undefined : relative * Math.abs(numberOf(expected) ?? 1);
  const tolerance = absolute === undefined ? scaled : Math.max(absolute, scaled ?? 0);
  return tolerance === 0
    ? { relation: 'equal', subject, expected }
    : { relation: 'near', subject, expected, tolerance };
}

function approximately(subject: Node, { args }: Call): Claim {
  const [expected = subject, second] = positional(args);
  const [absolute, relative] = [valueNamed(args, 'abs'), valueNamed(args, 'rel') ?? second];
  return near(subject, expected, amountOf(absolute), absolute || relative ? amountOf(relative) : 1e-6);
}

const isError = (term: Node): boolean =>
  isOperation(term, 'error') || /^(err|error|\w+Err)$/.test(dottedName(term) ?? '');

/** go-cmp can leave fields out. One that the expected value does not spell out is likely new, and no loss. */
function comparedBy({ args }: Call, claim: Claim): Claim {
  const ignored = args.flatMap((arg) => (arg.kind === 'call' && lastName(arg) === 'IgnoreFields' ? arg.args : []));
  const spelled = ignored.length ? vocabularyOf([claim.expected]).words : undefined;
  return ignored.some((field) => spelled?.has(stringValue(field) ?? '')) ? { ...claim, relation: 'partial' } : claim;
}

/** `a` is taken for the result unless `b` looks more like one. */
export function equality(a: Node, b: Node): Claim {
  const [actual, expected] = likenessToAnswer(a) > likenessToAnswer(b) && lastName(b) !== 'approx' ? [b, a] : [a, b];
  const subject = plainLength(actual);
  if (expected.kind === 'call' && lastName(expected) === 'approx') return approximately(subject, expected);
  if (isNull(expected) && isError(subject)) return { relation: 'succeeds', subject };
  if (isOperation(subject, 'typeof') && subject.operands[0])
    return { relation: 'type', subject: subject.operands[0], expected };
  if (subject.kind === 'call' && lastName(subject) === 'Diff' && subject.args[0] && subject.args[1])
    return comparedBy(subject, equality(subject.args[1], subject.args[0]));
  if (isWildcard(expected) && !/Containing|Matching/.test(lastName(expected) ?? ''))
    return { relation: lastName(expected) === 'any' ? 'type' : 'exists', subject, expected };
  return { relation: wildcardsIn(expected) ? 'partial' : 'equal', subject, expected };
}

export function bound(operator: string, a: Node, b: Node): Claim {
  if (likenessToAnswer(a) > likenessToAnswer(b)) return bound(MIRRORED[operator] ?? operator, b, a);
  const difference = a.kind === 'call' && /^abs$/i.test(lastName(a) ?? '') ? (a.args[0] ?? receiverOf(a)) : undefined;
  const [x, y] = isOperation(difference, '-') ? difference.operands : [];
  if (!x || !y || !operator.startsWith('<'))
    return { relation: 'bound', subject: plainLength(a), expected: b, detail: operator };
  const { subject, expected = y } = equality(x, y);
  return near(subject, expected, amountOf(b));
}

/** The claim that something is not so. */
export function denial(claim: Claim): Claim {
  const { relation, subject, expected, detail = '' } = claim;
  switch (relation) {
    case 'equal':
      if (isNull(expected) && keyOf(subject) === 'recover()') return { relation: 'throws', subject };
      return isNull(expected) ? { relation: 'exists', subject } : { relation: 'differs', subject, expected };
    case 'exists':
      return equality(subject, build.nothing(subject));
    case 'truthy':
      return { relation: 'falsy', subject };
    case 'falsy':
      return { relation: 'truthy', subject };
    case 'contains':
      return { ...claim, relation: 'lacks' };
    case 'throws':
      return { relation: 'succeeds', subject };
    case 'succeeds':
      return { relation: 'throws', subject };
    case 'bound':
      return { ...claim, detail: { '<': '>=', '>=': '<', '>': '<=', '<=': '>' }[detail] };
    case 'near':
    case 'partial':
    case 'type':
      return { relation: 'differs', subject, expected };
    default:
      return { ...claim, detail: `not ${detail}` };
  }
}

const receiverOf = ({ callee }: Call): Node | undefined => (callee.kind === 'member' ? callee.object : undefined);

const PACKAGE = /^(reflect|bytes|strings|slices|maps|cmp|errors|math|re|np|numpy|Objects|Arrays|Object|util|assert)$/;

/** Predicates with a meaning of their own, such as `a.equals(b)`, `strings.Contains(a, b)` and `a.is_some()`. */
function predicate(call: Call): Claim | undefined {
  const receiver = receiverOf(call);
  const [a, b] = receiver && !PACKAGE.test(keyOf(receiver)) ? [receiver, ...call.args] : call.args;
  const name = (lastName(call) ?? '').toLowerCase().replaceAll('_', '');
  if (!a) return undefined;
  if ((name === 'all' || name === 'any') && isOperation(a, 'comprehension'))
    return { relation: name === 'all' ? 'contains' : 'either', subject: a, detail: name };
  if (name === 'isnone') return equality(a, build.nothing(a));
  if (name === 'issome' || name === 'ispresent') return { relation: 'exists', subject: a };
  if (name === 'isok' || name === 'iserr') return { relation: name === 'isok' ? 'succeeds' : 'throws', subject: a };
  if (name === 'isempty') return equality(lengthOf(a), build.number(a, 0));
  if (!b) return undefined;
  if (/^(deep|array|objectsare)?equals?$|^(eq|isdeepstrictequal)$/.test(name)) return comparedBy(call, equality(a, b));
  if (name === 'isinstance') return { relation: 'type', subject: a, expected: b };
  if (name === 'is' && receiver && keyOf(receiver) === 'errors') return { relation: 'throws', subject: a, expected: b };
  if (/^(contains|includes|startswith|endswith|hasprefix|hassuffix)$/.test(name))
    return { relation: 'contains', subject: a, expected: b };
  if (
    /^(test|search|match|matchstring|ismatch)$/.test(name) &&
    (a.kind === 'literal' || keyOf(receiver) === 're' || keyOf(a).includes('ompile('))
  )
    return { relation: 'contains', subject: b, expected: a };
  if (name !== 'isclose' && name !== 'allclose') return undefined;
  const [absolute, relative] = [
    ['abs_tol', 'atol'],
    ['rel_tol', 'rtol'],
  ].map((names) => amountOf(names.map((one) => valueNamed(call.args, one)).find(Boolean)));
  return near(a, b, absolute, relative ?? 1e-9);
}

function pattern(subject: Node, shape: Node): Claim {
  const isOpen = shape.kind === 'call' && shape.args.every(({ kind }) => kind === 'name');
  const variant = lastName(shape);
  if (isOpen && variant === 'Some') return { relation: 'exists', subject };
  if (isOpen && (variant === 'Ok' || variant === 'Err'))
    return { relation: variant === 'Ok' ? 'succeeds' : 'throws', subject };
  const bindsAnything = (part: Node) =>
    part.kind === 'operation' || (part.kind === 'name' && !/^[A-Z]/.test(part.name));
  const isClosed = ![...partsOf([shape])].some(bindsAnything) && (shape.kind !== 'call' || shape.args.length > 0);
  return isClosed ? equality(subject, shape) : { relation: 'partial', subject, expected: shape };
}

function relational({ operator, operands: [a, b] }: Operation): Claim | undefined {
  if (!a || !b) return undefined;
  if (operator === '==') return equality(a, b);
  if (operator === '!=') return denial(equality(a, b));
  if (isComparison(operator)) return bound(operator, a, b);
  if (operator === 'instanceof') return { relation: 'type', subject: a, expected: b };
  if (operator === 'matches') return pattern(a, b);
  if (operator !== 'in') return undefined;
  const isChoice = b.kind === 'collection' && a.kind !== 'literal';
  return isChoice ? { relation: 'either', subject: a, expected: b } : { relation: 'contains', subject: b, expected: a };
}

/** In these a condition is a boolean, so to be true is to equal true. */
const isTyped = (language: LanguageName) => language !== 'python' && language !== 'javascript';

/** The claims in "this term is true". */
export function claimsOf(term: Node, language: LanguageName, holds = true, depth = 0): Claim[] {
  if (term.kind === 'operation' && depth < 32) {
    const { operator, operands } = term;
    if (operator === '!' && operands[0]) return claimsOf(operands[0], language, !holds, depth + 1);
    if (!holds && isComparison(operator)) return claimsOf(negated(term), language, true, depth + 1);
    if (operator === '&&' || operator === '||') {
      const isAll = (operator === '&&') === holds;
      const open = isAll ? operands : operands.filter((operand) => truthOf(operand) !== !holds);
      const parts = (depth < 8 ? open : open.slice(-1)).flatMap((operand) =>
        claimsOf(operand, language, holds, depth + 1),
      );
      if (parts.length && (isAll || open.length === 1)) return parts;
      return [{ relation: 'either', subject: parts[0]?.subject ?? term, expected: holds ? term : negated(term) }];
    }
  }
  const known = term.kind === 'operation' ? relational(term) : term.kind === 'call' ? predicate(term) : undefined;
  if (known) return [holds ? known : denial(known)];
  if (isError(term)) return [{ relation: holds ? 'throws' : 'succeeds', subject: term }];
  if (isTyped(language)) return [{ relation: 'equal', subject: term, expected: build.boolean(term, holds) }];
  return [{ relation: holds ? 'truthy' : 'falsy', subject: term }];
}

/** A pattern that any text matches. */
export const matchesAnything = (term: Node | undefined): boolean =>
  term?.kind === 'literal' &&
  /^(\(\?\w+\))?\^?(\.[*+]?|\(\?:\)|\[\\s\\S\][*+]?)?\$?$/.test(term.value) &&
  term.value !== '^$' &&
  stringValue(term) !== '.';
