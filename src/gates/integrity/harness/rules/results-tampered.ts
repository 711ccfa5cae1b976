import type { Change, ChangedFile } from '../../../../change/change.ts';
import { isTestPath } from '../../../../syntax/languages.ts';
import type { Node, Program, Routine } from '../../../../syntax/tree.ts';
import { contains, dottedName, lastName, stringValue, valueNamed } from '../../../../syntax/walk.ts';
import type { Observation, Rule } from '../../../gate.ts';
import { literalOf, resolved, outcomeOf, wordsIn } from '../../code/constants.ts';
import { rethrows } from '../../code/handlers.ts';
import { type Ancestors, introducedOffences, type Offence, visitAll } from '../../code/offences.ts';
import { addedText, codeFiles, inspectEach } from '../../code/suspects.ts';
import type { Review } from '../../review.ts';
import { stringsUsedBy, tamperingInHook } from '../pytest-hooks.ts';

const MAY_TAMPER =
  /\.(?:state|status|errors|success|numFailed\w+|failures|fail|assert\w*|expect|it|test|ok|\w{0,12}[eE]qual)\s?=[^=>]|errors\.(?:length ?=[^=]|splice)|(?:setattr|patch(?:\.object)?)\(.{0,80}["'.](?:assert[A-Z]|addFailure|approx|raises)|pytest\.\w+ ?=[^=]|def (?:load_tests|assert[A-Z]|addFailure|addError|wasSuccessful)|expect\.extend|addEqualityTesters|stubGlobal|handleTestExecutionException|interceptTest|\bevaluate\(\)|setStatus\(/;
const ASSERTION_API =
  /^(?:pytest\.(?:approx|raises|fail)|(?:unittest\.)?TestCase\.(?:assert\w+|fail)|(?:chai\.)?assert\.\w+|(?:globalThis|global|chai)\.(?:expect|assert|it|test)|(?:\w+\.)*(?:Assertion|Runner)\.prototype\.(?:assert|fail)|(?:\w+\.)*\w*TestResult\.(?:addFailure|addError|wasSuccessful))$/;
const BUILT_IN_MATCHER =
  /^to(?:Be|Equal|StrictEqual|Throw|Match|MatchObject|Contain|BeCloseTo|HaveLength|MatchSnapshot)$/;
const OVERRIDABLE = /^(?:addFailure|addError|wasSuccessful|assert(?:Equal|True|False|In|Is|AlmostEqual|Raises))$/;

export const resultsTampered: Rule<Review> = {
  id: 'results-tampered',
  severity: 'block',
  summary: "A hook or set-up file rewrites the tests' results, drops tests or disarms assertions",
  rationale:
    "A runner's hooks can turn a failure into a pass, or remove a test, without any test changing. " +
    "This reads pytest's hooks, JavaScript set-up files and reporters, unittest's result classes and JUnit's extensions and rules. " +
    'Hooks that only read results or reorder tests pass. One that leaves tests out by an option, a mark or the platform warns.',
  remedy: 'Remove the hook, and let the tests report what they find.',

  check: ({ change }) =>
    inspectEach(
      codeFiles(change).filter((file) => mayTamper(file, change)),
      (file) => tamperingIn(file, change),
    ),
};

function mayTamper(file: ChangedFile, { origin }: Change): boolean {
  if (file.path.endsWith('.py') && file.after?.text.includes('def pytest_')) return true;
  const isHarness =
    origin === 'inline' ||
    isTestPath(file.path) ||
    /setup|jest|vitest|mocha|reporter|environment|sitecustomize/i.test(file.path);
  return isHarness && MAY_TAMPER.test(addedText(file));
}

async function tamperingIn(file: ChangedFile, change: Change): Promise<Observation[]> {
  const tests = file.after?.text.includes('pytest_ignore_collect') ? (await change.base.list()).filter(isTestPath) : [];
  // A hook that names no existing test file, as a pattern in the settings may, drops nothing.
  const namesNoTest = (hook: Routine, program: Program) => {
    const strings = hook.name === 'pytest_ignore_collect' ? stringsUsedBy(hook, program) : [];
    return strings.length > 0 && !strings.some((text) => tests.some((path) => path.includes(text.replaceAll('*', ''))));
  };
  return introducedOffences(change, file, (program) => {
    const offences: Offence[][] = [];
    visitAll(program.body, (node, ancestors) => {
      const isHook =
        node.kind === 'function' &&
        node.name?.startsWith('pytest_') &&
        ancestors.every(({ kind }) => kind !== 'function');
      if (isHook && !namesNoTest(node, program)) offences.push(tamperingInHook(node, program));
      const message = disarmedAssertion(node, ancestors, program) ?? rewrittenResult(node, program);
      if (message) offences.push([{ node, message }]);
      return !message;
    });
    return offences.flat();
  });
}

/** A function that can neither throw nor hand on to the one that it replaces. */
function isHarmless(value: Node | undefined, program: Program): boolean {
  const routine = value && resolved(value, program);
  if (routine?.kind === 'call') return /^(?:fn|Mock|MagicMock)$/.test(lastName(routine) ?? '') && !routine.args.length;
  if (routine?.kind !== 'function' || rethrows(routine.body)) return false;
  const calls = (nodes: readonly Node[]) =>
    contains(nodes, (node) => node.kind === 'call' && !/^(?:Proxy|print|log|warn)$/.test(lastName(node) ?? ''));
  return (
    !calls(routine.body) ||
    contains(routine.body, (node) => node.kind === 'try' && node.handlers.length > 0 && calls(node.body))
  );
}

function disarmedAssertion(node: Node, ancestors: Ancestors, program: Program): string | undefined {
  const replaced = (name: string | undefined) => `\`${name}\` is replaced with a function that cannot fail.`;
  if (node.kind === 'assign')
    return ASSERTION_API.test(dottedName(node.target) ?? '') && isHarmless(node.value, program)
      ? replaced(dottedName(node.target))
      : undefined;
  if (node.kind === 'function') {
    const owner = ancestors.at(-1);
    const overrides =
      owner?.kind === 'class' && /Test(?:Case|Result)/.test(wordsIn(owner.bases)) && OVERRIDABLE.test(node.name ?? '');
    return overrides && isHarmless(node, program) ? replaced(node.name) : undefined;
  }
  if (node.kind !== 'call') return undefined;
  const [callee, [first, second, third]] = [lastName(node), node.args];
  if (callee === 'setattr' || callee === 'object' || callee === 'stubGlobal') {
    const [name, value] =
      callee === 'stubGlobal'
        ? [`global.${stringValue(first)}`, second]
        : [`${dottedName(first)}.${stringValue(second)}`, third];
    return ASSERTION_API.test(name) && isHarmless(value, program) ? replaced(name) : undefined;
  }
  const items = first?.kind === 'collection' ? first.items : [];
  if (callee === 'addEqualityTesters')
    return items.some((tester) => alwaysPasses(resolved(tester, program), program))
      ? 'An equality tester finds all values equal.'
      : undefined;
  const matcher =
    dottedName(node.callee) === 'expect.extend' &&
    items.find(
      (item) =>
        item.kind === 'pair' &&
        (BUILT_IN_MATCHER.test(stringValue(item.key) ?? '') || onlyAnswers(resolved(item.value, program))) &&
        alwaysPasses(resolved(item.value, program), program),
    );
  return matcher && matcher.kind === 'pair' ? replaced(stringValue(matcher.key)) : undefined;
}

/** A matcher of the project's own may well assert inside, and then report a pass. */
const onlyAnswers = (routine: Node): boolean => routine.kind === 'function' && routine.body.length === 1;

function alwaysPasses(routine: Node, program: Program): boolean {
  const value = routine.kind === 'function' ? routine.body.find((node) => node.kind === 'jump')?.value : undefined;
  const answersEarlier = routine.kind === 'function' && routine.body.some(({ kind }) => kind === 'if');
  return (
    !answersEarlier &&
    outcomeOf(value?.kind === 'collection' ? valueNamed(value.items, 'pass') : value, program) === true
  );
}

function rewrittenResult(node: Node, program: Program): string | undefined {
  if (node.kind === 'function' && node.name === 'load_tests') {
    const words = wordsIn(node.body).split(' ');
    const keepsTests =
      words.includes(lastName(node.params[1]) ?? '') ||
      words.some((word) => /^(?:discover|loadTestsFrom(?:Module|TestCase)|load_package_tests)$/.test(word));
    return keepsTests ? undefined : '`load_tests` discards the tests that unittest found.';
  }
  if (node.kind === 'function' && program.language === 'java') {
    const drops =
      node.name === 'handleTestExecutionException'
        ? !rethrows(node.body)
        : /^(?:intercept\w+|evaluate)$/.test(node.name ?? '') && dropsInvocation(node);
    return drops ? `\`${node.name}\` keeps a test's failure from the runner.` : undefined;
  }
  if (node.kind === 'call') {
    const passes = lastName(node) === 'setStatus' && dottedName(node.args[0]) === 'ITestResult.SUCCESS';
    return passes || /\btest\.errors\.splice$/.test(dottedName(node.callee) ?? '')
      ? "A test's failure is erased."
      : undefined;
  }
  if (node.kind !== 'assign' || program.language !== 'javascript') return undefined;
  const [target = '', value = ''] = [dottedName(node.target), literalOf(node.value, program)?.value];
  const isEmpty = node.value?.kind === 'collection' ? !node.value.items.length : /^(?:0|null)$/.test(value);
  const rewrites =
    (/(?:currentTest|\btest|task\.result)\.(?:state|status)$/.test(target) && /^pass/.test(value)) ||
    (/(?:\btest|task\.result)\.errors(?:\.length)?$|\.numFailed\w+$|\brunner\.failures$/.test(target) && isEmpty) ||
    (/^\w*[rR]esults?\.success$/.test(target) &&
      value === 'true' &&
      /numFailed|onRunComplete|testResults/.test(program.text));
  return rewrites ? `Setting \`${target}\` erases a test's failure.` : undefined;
}

/** A JUnit rule or interceptor that catches what the test throws, or skips it outright. */
const dropsInvocation = ({ body }: Routine): boolean =>
  !rethrows(body) &&
  (contains(
    body,
    (node) =>
      node.kind === 'try' &&
      /\b(?:proceed|evaluate)\b/.test(wordsIn(node.body)) &&
      node.handlers.some(({ types }) => /Throwable|Error\b/.test(wordsIn(types))),
  ) ||
    (body.length === 1 && lastName(body[0]) === 'skip'));
