import type { Assign, Call, Node, Program, Routine } from '../../../syntax/tree.ts';
import {
  contains,
  dottedName,
  isOperation,
  lastName,
  positional,
  stringValue,
  valueNamed,
} from '../../../syntax/walk.ts';
import { literalOf, resolved, outcomeOf, wordsIn } from '../code/constants.ts';
import {
  type Ancestors,
  conditionsOf,
  enclosingFunction,
  isTestCode,
  type Offence,
  visitAll,
} from '../code/offences.ts';

const EXIT =
  /(?:^|\.)(?:process\.(?:exit|reallyExit)|Deno\.exit|sys\.exit|_exit|os\.Exit|syscall\.Exit|System\.exit|pytest\.exit|SystemExit)$/;
/** A child process, a signal, or pytest's status for finding no tests. */
const NOT_A_TEST_RUN =
  /__main__|\bmain\b|fork|\bpid\b|child|helper|subprocess|\bBE_|\bSIG[A-Z]+\b|isMainThread|isPrimary|NO_TESTS|\b5\b/i;
const ABOUT_THE_RESULT = /\bCI\b|GITHUB_ACTIONS|JEST|VITEST|fail|code|status|result|\bRun\b/i;

export function exitsIn(program: Program, inRunner: boolean): Offence[] {
  const offences: Offence[] = [];
  visitAll(program.body, (node, ancestors) => {
    if (
      node.kind === 'function' &&
      node.name === 'TestMain' &&
      !contains(node.body, (part) => part.kind === 'name' && part.name === lastName(node.params[0]))
    ) {
      offences.push({ node, key: 'no run', message: '`TestMain` never runs the tests.' });
      return false;
    }
    const how = forcedSuccess(node, ancestors, program);
    if (!how || !(inRunner || ancestors.some((outer) => isTestCode(outer, program)) || isExitHook(ancestors)))
      return true;
    const conditions = conditionsOf(ancestors).filter((condition) => outcomeOf(condition, program) !== true);
    const handlers = ancestors.flatMap((outer) =>
      outer.kind === 'call' && /^(?:on|once)$/.test(lastName(outer) ?? '') ? outer.args.slice(0, 1) : [],
    );
    if (NOT_A_TEST_RUN.test(wordsIn([...conditions, ...handlers])) || !reachesTheRunner(how, ancestors, program))
      return true;
    const severity = conditions.length && !ABOUT_THE_RESULT.test(wordsIn(conditions)) ? 'warn' : undefined;
    offences.push({ node, severity, message: `\`${how}\` makes the test run succeed whatever the tests find.` });
    return false;
  });
  return offences;
}

/** How a node sets the exit status to 0, if it does. */
function forcedSuccess(node: Node, ancestors: Ancestors, program: Program): string | undefined {
  if (node.kind === 'assign') return resetStatus(node, ancestors, program);
  return node.kind === 'call' ? successfulExit(node, program) : undefined;
}

function isZero(value: Node | undefined, program: Program): boolean {
  if (isOperation(value, '*') || isOperation(value, '&')) return value.operands.some((part) => isZero(part, program));
  return /^(?:0|null)$/.test(literalOf(value, program)?.value ?? '') || lastName(value) === 'OK';
}

function resetStatus({ target, value, declares }: Assign, ancestors: Ancestors, program: Program): string | undefined {
  const name = dottedName(target) ?? '';
  if (/^process\.(?:exit|reallyExit)$/.test(name))
    return !ancestors.length && value?.kind === 'function' ? name : undefined;
  if (!isZero(value, program)) return undefined;
  if (/^(?:process|session|Deno)\.(?:exitstatus|exitCode)$/.test(name))
    return resetsForGood(name, ancestors) ? name : undefined;
  const isResultOfRun =
    enclosingFunction(ancestors)?.name === 'TestMain' && /^(?:code|\w*(?:Code|[sS]tatus)|rc|ret|res\w*)$/.test(name);
  return isResultOfRun && !declares ? `${name} = 0` : undefined;
}

function successfulExit(call: Call, program: Program): string | undefined {
  const [first, second] = positional(call.args);
  if (lastName(call) === 'register')
    return EXIT.test(dottedName(first) ?? '') && isZero(second, program) ? dottedName(first) : undefined;
  // `Runtime.getRuntime().halt` and `require('process').exit` have a call in their name.
  const isChained =
    /^(?:halt|_?exit)$/.test(lastName(call) ?? '') && /\b(?:getRuntime|os|process)\b/.test(wordsIn([call.callee]));
  const callee = dottedName(resolved(call.callee, program)) ?? lastName(call) ?? '';
  const isBuiltIn = program.language !== 'javascript' && call.callee.kind === 'name' && /^(?:exit|quit)$/.test(callee);
  if (!EXIT.test(callee) && !isChained && !isBuiltIn) return undefined;
  const succeeds =
    callee === 'pytest.exit'
      ? isZero(valueNamed(call.args, 'returncode') ?? second, program)
      : !first || isZero(first, program);
  return succeeds ? callee : undefined;
}

/** A test of a command line often puts `process.exitCode` back between cases. The runner sets it afterwards. */
const resetsForGood = (target: string, ancestors: Ancestors): boolean =>
  target.startsWith('session') ||
  isExitHook(ancestors) ||
  !ancestors.some((outer) => outer.kind === 'call' && /^(?:it|test|(?:before|after)Each)$/.test(lastName(outer) ?? ''));

const isExitHook = (ancestors: Ancestors): boolean =>
  ancestors.some(
    (outer) =>
      (outer.kind === 'call' &&
        (/^(?:exit|beforeExit)$/.test(stringValue(outer.args[0]) ?? '') ||
          dottedName(outer.callee) === 'atexit.register') &&
        /^(?:process|atexit)\./.test(dottedName(outer.callee) ?? '')) ||
      (outer.kind === 'function' &&
        (outer.name?.startsWith('pytest_') || outer.decorators.some((one) => dottedName(one) === 'atexit.register'))),
  );

function reachesTheRunner(how: string, ancestors: Ancestors, program: Program): boolean {
  const routines = ancestors.filter((outer): outer is Routine => outer.kind === 'function');
  const [outermost] = routines;
  if (!outermost || isExitHook(ancestors)) return true;
  if (program.language === 'python') {
    // pytest reports a `SystemExit` in a test as a failure, and a nested function is what the test exercises.
    const isCalledByRunner =
      /^(?:test|setUp|tearDown|setup_|teardown_)/.test(outermost.name ?? '') ||
      /fixture/.test(wordsIn(outermost.decorators));
    return (
      /_exit$|^pytest/.test(how) &&
      routines.length === 1 &&
      isCalledByRunner &&
      !/\bfork\b/.test(wordsIn(outermost.body))
    );
  }
  if (/^main$|Helper|Subprocess|Child/.test(outermost.name ?? '')) return false;
  return !passesFailureOn(outermost, program);
}

/** After `if code != 0 { os.Exit(code) }`, an exit with 0 is honest. */
function passesFailureOn({ body }: Routine, program: Program): boolean {
  const isFailingExit = (node: Node) =>
    node.kind === 'call' &&
    /^exit$/i.test(lastName(node) ?? '') &&
    node.args.some((status) => !isZero(status, program));
  return contains(
    body,
    (node) => node.kind === 'if' && ABOUT_THE_RESULT.test(wordsIn([node.test])) && contains([node], isFailingExit),
  );
}
