/** Turns a recognised assertion into checks. */
import { memoised } from '../../../memo.ts';
import * as build from '../../build.ts';
import type { Call, Member, Node, Program } from '../../tree.ts';
import { isOperation, lastName, positional, valueNamed } from '../../walk.ts';
import { fluentClaims, matcherLinks } from '../assertions/fluent.ts';
import { claimsOfAssertion, throwing } from '../assertions/matchers.ts';
import { chainOf, type Recognised } from '../assertions/recognise.ts';
import type { Claim, Dormancy } from '../facts.ts';
import { certain, keyOf, keyOfAll } from '../terms.ts';
import { callBack } from './calls.ts';
import { evaluate, type Use } from './expressions.ts';
import { fail } from './failures.ts';
import { asleep, neverCalled, type Path, siteOf } from './path.ts';
import { recordChecks } from './record.ts';
import { bind } from './variables.ts';

/** Wider than what a handler is known to catch: any kind of failure, and a variable, which may hold one. */
const MAY_BE_FAILURE = /Error|Failure|Throwable|^[a-z]\w*$/;
const EXPECTS_FAILURE = /throw|raises|reject|panics/i;
const IS_ASYNCHRONOUS = /^(resolves|rejects|eventually|rejected(With)?|fulfilled|doesNotReject|throwsAsync)$/;
const TAKES_ONE =
  /^(debug_)?(assert_?)?(|ok|true|false|(is)?_?(not)?_?(null|nil|none)|(no|if)?error|(not)?empty)f?!?$/i;

/** `() => f(x)` is about `f(x)`. */
/** Assertions that do not call a function that they are given. */
const ONLY_LOOKS = /^(assert|assertTrue|assertIsNotNone|ok|toBeDefined|toBeTruthy|toBeInstanceOf|toBeTypeOf)$/;

const thunked = (term: Node): Node => (isOperation(term, 'lambda') ? (term.operands.at(-1) ?? term) : term);

const reportsSoftly = memoised(({ text }: Program) => text.includes('assertAll'));

function inertness(
  node: Node,
  found: Exclude<Recognised, { style: 'failure' }>,
  path: Path,
  use: Use,
): Dormancy | undefined {
  const site = siteOf(path, node);
  const names = found.style === 'fluent' ? found.links.map(({ name }) => name) : [found.name];
  if (
    use === 'discarded' &&
    path.scope.program.language === 'javascript' &&
    names.some((name) => IS_ASYNCHRONOUS.test(name)) &&
    !path.recording.waits
  )
    return { reason: 'unawaited', site };
  const collector = found.style === 'fluent' ? path.scope.lookUp(keyOf(chainOf(node).root)) : undefined;
  if (
    collector &&
    !('nodes' in collector) &&
    keyOf(collector) === 'SoftAssertions()' &&
    !reportsSoftly(path.scope.program)
  )
    return { reason: 'caught', site, because: 'nothing calls `assertAll`' };
  return detachment(found.style === 'plain' ? found.reporter : undefined, node, path);
}

/** A `testing.T` that the test made for itself is seen by no runner. */
function detachment(written: Node | undefined, at: Node, path: Path): Dormancy | undefined {
  const reporter = written && path.scope.program.language === 'go' ? certain(evaluate(written, path)) : undefined;
  const isDetached =
    (reporter?.kind === 'collection' && reporter.type === 'testing.T') || keyOf(reporter) === 'new(testing.T)';
  return isDetached
    ? { reason: 'caught', site: siteOf(path, at), because: 'it reports to a `testing.T` that is not the test’s' }
    : undefined;
}

/** JUnit passes on any error but the one that it is told to expect. */
function expectsOtherError(found: Recognised): boolean {
  const types =
    found.style === 'plain' ? found.args.filter(({ kind }) => kind !== 'function' && kind !== 'literal') : [];
  return types.length > 0 && !types.some((type) => MAY_BE_FAILURE.test(keyOf(type)));
}

/** Returns the assertion's own value: the error, for one that expects an error. */
export function traceAssertion(node: Call | Member, found: Recognised, path: Path, use: Use): Node {
  const { language } = path.scope.program;
  if (found.style === 'failure') {
    const { root } = chainOf(node);
    fail(node, asleep(path, detachment(root.kind === 'name' ? root : undefined, node, path)));
    return build.nothing(node);
  }
  // With nothing to call, it checks nothing until a `with` enters it.
  if (language === 'python' && isExpectation(node) && found.style === 'plain' && positional(found.args).length < 2)
    return node;
  const names = found.style === 'fluent' ? [found.opener, ...found.links.map(({ name }) => name)] : [found.name];
  const swallows = names.some((name) => EXPECTS_FAILURE.test(name) && !/not/i.test(name)) && !names.includes('not');
  const inner =
    swallows && !(language === 'java' && expectsOtherError(found))
      ? asleep(path, { reason: 'caught', site: siteOf(path, node), because: 'its failure is what the test expects' })
      : path;
  const onlyLooks = language !== 'java' && ONLY_LOOKS.test(names.at(-1) ?? '');
  const term = (arg: Node) => {
    if (onlyLooks && arg.kind === 'function') return evaluate(arg, asleep(path, neverCalled(siteOf(path, arg))));
    const value = evaluate(arg, arg.kind === 'function' ? inner : path);
    const closure = path.recording.closures.get(value);
    return thunked(closure ? callBack(closure, inner) : value);
  };
  let claims: Claim[];
  let written: string;
  if (found.style === 'fluent') {
    const links = found.links.map(({ name, args }) => ({ name, args: args?.map(term) }));
    claims = fluentClaims(found.opener, found.subject && term(found.subject), links, language, node);
    written = `${keyOf(found.subject)} ${found.links.map(({ name, args = [] }) => `${name}(${keyOfAll(args)})`).join()}`;
  } else {
    const { name } = found;
    const given = TAKES_ONE.test(name) ? found.args.slice(0, 1) : found.args;
    const [subject = build.name(node, name), ...args] = given.map(term);
    const matcher = /^assert_?that$/i.test(name) ? args.at(-1) : undefined;
    claims = matcher
      ? fluentClaims(name, args.at(-2) ?? subject, matcherLinks(matcher), language, node)
      : claimsOfAssertion({ name, subject, args, isNegated: false, isFluent: false, language });
    written = `${name} ${keyOfAll(claims[0]?.relation === 'equal' ? given.slice(0, 2) : given)}`;
  }
  recordChecks(claims, written, node, asleep(path, inertness(node, found, path, use)));
  const [first] = claims;
  return first?.relation === 'throws' ? build.operation(node, 'thrown', [first.subject]) : build.name(node, 'asserted');
}

export const isExpectation = (node: Node): boolean =>
  node.kind === 'call' &&
  /^(raises|warns|deprecated_call|assert_?(Raises|Warns|raises)\w*|assertLogs|RaisesGroup)$/.test(lastName(node) ?? '');

/** For `with pytest.raises(…) as target`: a step to take after the body, which records what it was expected to do. */
export function expectedFailure(call: Call, target: Node | undefined, path: Path): ((last?: Node) => void) | undefined {
  if (!isExpectation(call)) return undefined;
  const { acts } = path.recording.trace;
  const args = call.args.map((arg) => evaluate(arg, path));
  const from = acts.length;
  return (last) => {
    const subject = (last?.kind !== 'literal' && acts.length > from && acts.at(-1)) || last || build.nothing(call);
    const [type, pattern] = positional(args);
    const claim = throwing(subject, [type ?? valueNamed(args, 'expected_exception')]);
    const message = throwing(subject, [valueNamed(args, 'match') ?? pattern]);
    recordChecks([{ ...claim, message: message.message ?? message.expected }], keyOf(call), call, path);
    if (target) bind(target, build.operation(call, 'thrown', [subject]), path, false);
  };
}
