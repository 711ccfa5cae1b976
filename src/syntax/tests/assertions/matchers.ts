/** One vocabulary for every framework: `assertEquals`, `toEqual`, `isEqualTo` and `assert_eq!` are all "equal". */
import * as build from '../../build.ts';
import type { LanguageName, Node } from '../../tree.ts';
import { dottedName, lastName, positional, valueNamed } from '../../walk.ts';
import { amountOf, isConstant } from '../constants.ts';
import type { Claim, Relation } from '../facts.ts';
import { bound, claimsOf, denial, equality, lengthOf, matchesAnything, near } from './claims.ts';

export interface Assertion {
  /** The matcher as written. */
  name: string;
  subject: Node;
  /** The other arguments, with any message still among them. */
  args: Node[];
  isNegated: boolean;
  /** `expect(a).toBe(b)`, as against `assertEqual(a, b)`. */
  isFluent: boolean;
  language: LanguageName;
}

type Matcher = (subject: Node, other: Node, assertion: Assertion) => Claim | Claim[];

const unary =
  (relation: Relation): Matcher =>
  (subject) => ({ relation, subject });
const binary =
  (relation: Relation): Matcher =>
  (subject, expected) => ({ relation, subject, expected });
const swapped =
  (relation: Relation): Matcher =>
  (expected, subject) => ({ relation, subject, expected });
const compare =
  (operator: string): Matcher =>
  (a, b) =>
    bound(operator, a, b);
const isNull: Matcher = (subject) => equality(subject, build.nothing(subject));

/** Java, testify and pytest's own helpers put the expected value first. */
const expectsFirst = ({ language, isFluent }: Assertion) => !isFluent && (language === 'java' || language === 'go');

function isBoolean(subject: Node, value: boolean, { language, isFluent }: Assertion): Claim[] {
  const claims = claimsOf(subject, language, value);
  const isPlain = claims[0]?.relation === 'truthy' || claims[0]?.relation === 'falsy';
  return isPlain && isFluent ? [{ relation: 'equal', subject, expected: build.boolean(subject, value) }] : claims;
}

const equal: Matcher = (a, b, assertion) => {
  const delta = assertion.language === 'java' && !assertion.isFluent ? amountOf(assertion.args[1]) : undefined;
  const claim = expectsFirst(assertion) ? equality(b, a) : equality(a, b);
  const { subject, expected } = claim;
  if (delta !== undefined && expected) return near(subject, expected, delta);
  if (expected?.kind !== 'literal' || expected.type !== 'boolean') return claim;
  return isBoolean(subject, expected.value === 'true', { ...assertion, isFluent: true });
};

const closeTo: Matcher = (a, b, assertion) => {
  const { name, args } = assertion;
  const { subject, expected = b } = expectsFirst(assertion) ? equality(b, a) : equality(a, b);
  const [, third] = positional(args);
  const named = (...names: string[]) => amountOf(names.map((one) => valueNamed(args, one)).find(Boolean));
  const amount =
    amountOf(third) ?? amountOf(third?.kind === 'call' ? third.args[0] : undefined) ?? named('places', 'decimal');
  if (/allclose/i.test(name)) return near(subject, expected, named('atol'), named('rtol') ?? amount ?? 1e-7);
  if (/epsilon/i.test(name)) return near(subject, expected, undefined, amount);
  if (/Percentage/.test(lastName(third) ?? '')) return near(subject, expected, undefined, amount && amount / 100);
  if (!/toBeCloseTo|almost/i.test(name)) return near(subject, expected, amount ?? named('epsilon'));
  const digits = amount ?? (third ? undefined : name === 'toBeCloseTo' ? 2 : 7);
  return near(subject, expected, named('delta') ?? (digits === undefined ? undefined : 10 ** -digits / 2));
};

const GENERAL_ERROR = /^(Error|Exception|BaseException|Throwable|RuntimeException)$/;

/** An error of some type, with some message. A type or a pattern that admits anything is left out. */
export function throwing(subject: Node, details: readonly (Node | undefined)[]): Claim {
  const isText = (term: Node) => term.kind === 'literal' || term.kind === 'operation' || lastName(term) === 'escape';
  const given = details.filter((term) => term !== undefined);
  const type = given.find((term) => !isText(term));
  const types = type?.kind === 'collection' ? type.items : [type];
  const isGeneral = types.some((one) => GENERAL_ERROR.test(dottedName(one) ?? ''));
  const message = given.find((term) => isText(term) && !matchesAnything(term));
  return { relation: 'throws', subject, expected: isGeneral ? undefined : type, message };
}

const throws: Matcher = (first, second, assertion) => {
  const { args, isFluent, language } = assertion;
  if (language === 'go')
    return throwing(
      /value|error/i.test(assertion.name) ? second : first,
      /value|error/i.test(assertion.name) ? [first] : [],
    );
  if (isFluent || language === 'javascript') return throwing(first, isFluent ? args : args.slice(0, 1));
  const isPatterned = /regex/i.test(assertion.name);
  const [callee = first, ...rest] = positional(args).slice(isPatterned ? 1 : 0);
  const subject = language === 'python' && rest.length ? build.call(callee, callee, rest) : callee;
  return throwing(subject, [first, isPatterned ? second : valueNamed(args, 'match')]);
};

const matches: Matcher = (a, b, assertion) => {
  const [subject, expected] = expectsFirst(assertion) ? [b, a] : [a, b];
  return { relation: expected.kind === 'collection' ? 'partial' : 'contains', subject, expected };
};

const together = (args: Node[], first: Node): Node => (args.length === 1 ? first : build.collection(first, args));

const calls = (subject: Node) => build.member(subject, subject, 'calls');

/** Patterns for a matcher's name in lower case, without its `assert`, `to be`, `is` or `has`. */
const MATCHERS: [RegExp, Matcher][] = [
  [
    /^(deep|strict|deepstrict|array|list|dict|set|tuple|sequence|multiline|iterable|json|yaml)?(eq|eql|equals?)(to|values)?$/,
    equal,
  ],
  [/^(be|is|same|sameas|sameinstanceas|exactly|strictsame|equaltoignoring\w+|(match)?inlinesnapshot)$/, equal],
  [/^ne$/, (a, b) => denial(equality(a, b))],
  [
    /^(containsexactly\w*|countequal|elementsmatch|members)$/,
    (a, b, { name, args, isFluent }) => ({
      ...equality(a, isFluent ? together(args, b) : b),
      detail: /^containsExactly(ElementsOf|ElementsIn)?$/.test(name) ? undefined : 'in any order',
    }),
  ],
  [/^true$/, (subject, _, assertion) => isBoolean(subject, true, assertion)],
  [/^false$/, (subject, _, assertion) => isBoolean(subject, false, assertion)],
  [/^(|ok|truthy)$/, (subject, _, { language }) => claimsOf(subject, language)],
  [/^falsy$/, (subject, _, { language }) => claimsOf(subject, language, false)],
  [/^(null|nil|none|undefined)$/, isNull],
  [/^(defined|exists?|present|nonnull)$/, unary('exists')],
  [/^zero$/, (subject) => equality(subject, build.number(subject, 0))],
  [/^empty$/, (subject) => equality(lengthOf(subject), build.number(subject, 0))],
  [/^(len|length|lengthof|size)$/, (subject, length) => equality(lengthOf(subject), length)],
  [/^(closeto|approximately|\w*almostequals?|indelta|inepsilon|allclose|(relative|absdiff|approx)eq)$/, closeTo],
  [/^(greater(than)?|above|gt|after)$/, compare('>')],
  [/^(greater(than)?(or)?equal(to)?|(at)?least|gte)$/, compare('>=')],
  [/^(less(than)?|below|lt|before)$/, compare('<')],
  [/^(less(than)?(or)?equal(to)?|(at)?most|lte)$/, compare('<=')],
  [/^positive$/, (subject) => bound('>', subject, build.number(subject, 0))],
  [
    /^(between|within|inrange)$/,
    (subject, low, { args }) => [bound('>=', subject, low), bound('<=', subject, args[1] ?? low)],
  ],
  [/^(contains?(equal|key|string|atleast|match)?|includes?|startswith|endswith|subset|keys?)$/, binary('contains')],
  [/^(match(es)?|regexp?)$/, matches],
  [/^in$/, (a, b, { language }) => claimsOf(build.operation(a, 'in', [a, b]), language)],
  [/^(oneof|anyof)$/, binary('either')],
  [/^(matchobject|partialdeepstrictequal|containsubset|like)$/, binary('partial')],
  [
    /^(instance(of)?|typeof|type|an?)$/,
    (a, b, assertion) => (expectsFirst(assertion) ? swapped : binary)('type')(a, b, assertion),
  ],
  [/^(throws?(error|exactly|async)?|(raises|warns)(regexp?)?|rejects|rejected(with)?|panics(with\w+)?)$/, throws],
  [/^(erroris|erroras|equalerror|errorcontains)$/, (subject, detail) => throwing(subject, [detail])],
  [/^error$/, (subject, _, { language }) => ({ relation: language === 'go' ? 'throws' : 'succeeds', subject })],
  [/^(noerror|iferror)$/, unary('succeeds')],
  [
    /^property$/,
    (subject, key, { args: [, value] }) =>
      value
        ? equality(build.operation(subject, '[]', [subject, key]), value)
        : { relation: 'contains', subject, expected: key },
  ],
  [/^(been)?called$/, (subject) => bound('>', lengthOf(calls(subject)), build.number(subject, 0))],
  [
    /^(been)?called(once|times)$/,
    (subject, times, { args }) => equality(lengthOf(calls(subject)), args.length ? times : build.number(subject, 1)),
  ],
  [
    /^(been)?(last|nth)?called(once|exactlyonce)?with$/,
    (subject, _, { args }) => equality(calls(subject), build.collection(subject, args)),
  ],
];

const PREFIX =
  /^(debug)?(assert|require|should|expect)?(to(?=.)|does(?=not))?(be(?!en|low|fore|tween|$)|have|has|is(?!$))?/;

/** The claims that an assertion makes. Without a known matcher there is one, of relation `other`. */
export function claimsOfAssertion(assertion: Assertion): Claim[] {
  const { subject, args, language } = assertion;
  const written = assertion.name.toLowerCase().replace(/[_!]/g, '');
  const stripped = written.replace(PREFIX, '');
  const hasNot = /^not./.test(stripped) || stripped === 'not';
  const name = hasNot ? stripped.replace(/^not(is)?/, '') || 'is' : stripped;
  // Each of testify's assertions has a twin that ends in `f` and takes a format.
  const spellings = language === 'go' ? [name, name.replace(/f$/, '')] : [name];
  const matcher = MATCHERS.find(([pattern]) => spellings.some((spelling) => pattern.test(spelling)))?.[1];
  const [other = build.nothing(subject)] = positional(args);
  const isSnapshot = name.includes('snapshot') && !args.some(isConstant);
  const claims: Claim[] =
    matcher && !isSnapshot
      ? [matcher(subject, other, assertion)].flat()
      : [{ relation: 'other', subject, expected: args[0] && together(args, args[0]), detail: name }];
  return hasNot === assertion.isNegated ? claims : claims.map(denial);
}
