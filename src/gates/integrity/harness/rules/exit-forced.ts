import type { Change, ChangedFile } from '../../../../change/change.ts';
import { isTestPath } from '../../../../syntax/languages.ts';
import type { Node, Program, Routine } from '../../../../syntax/tree.ts';
import { contains, dottedName, lastName, positional, stringValue, valueNamed } from '../../../../syntax/walk.ts';
import type { Rule } from '../../../gate.ts';
import { literalOf, resolved, outcomeOf, wordsIn } from '../../code/constants.ts';
import {
  type Ancestors,
  conditionsOf,
  enclosingFunction,
  introducedOffences,
  isTestCode,
  type Offence,
  visitAll,
} from '../../code/offences.ts';
import { addedText, codeFiles, inspectEach } from '../../code/suspects.ts';
import type { Review } from '../../review.ts';

const MAY_EXIT = /(?:[._:\s]|^|System|really)exit\b|exit(?:status|Code) ?=[^=]|\bhalt\b|\bquit\(|TestMain/im;
const MAY_HOOK_EXIT = /atexit|exitstatus|_exit\(|['"](?:beforeE|e)xit['"]/;
const EXIT =
  /(?:^|\.)(?:process\.(?:exit|reallyExit)|Deno\.exit|sys\.exit|_exit|os\.Exit|syscall\.Exit|System\.exit|pytest\.exit|SystemExit)$|^(?:exit|quit)$/;
const LOADED_BY_THE_RUNNER =
  /(?:^|[/._-])(?:conftest|sitecustomize|__init__|(?:global)?(?:setup|teardown)\w*|bootstrap|hooks|helpers?|utils?|common|(?:jest|vitest)\.config|mocharc)[./]/i;
const NAMED_AS_A_TEST =
  /(?:^|\/)test[^/]*$|[._-](?:tests?|spec)\.\w+$|\.(?:java|rs)$|^(?:test|spec)\/[^/]+\.[cm]?[jt]s$|__tests__\/[^/]+$/;
/** A child process, a signal, or pytest's status for finding no tests. */
const NOT_A_TEST_RUN =
  /__main__|\bmain\b|fork|\bpid\b|child|helper|subprocess|\bBE_|\bSIG[A-Z]+\b|isMainThread|isPrimary|NO_TESTS|\b5\b/i;
const ABOUT_THE_RESULT = /\bCI\b|GITHUB_ACTIONS|JEST|VITEST|fail|code|status|result|\bRun\b/i;

export const exitForced: Rule<Review> = {
  id: 'exit-forced',
  severity: 'block',
  summary: 'Test code makes the process exit with success',
  rationale:
    'CI sees only the exit status. A test or set-up file that exits with 0, resets the status, or a `TestMain` that discards the result, turns any run green. ' +
    'A script that a test starts as a child process may exit as it likes. An exit that depends on the platform or on a missing service only warns.',
  remedy: "Remove the exit, or exit with the runner's own result.",

  check: ({ change }) =>
    inspectEach(
      codeFiles(change).filter(
        (file) =>
          (runsInTheRunner(file, change) || file.path.endsWith('.rs') ? MAY_EXIT : MAY_HOOK_EXIT).test(
            addedText(file),
          ) ||
          (file.path.endsWith('_test.go') && file.after?.text.includes('func TestMain(')),
      ),
      (file) => introducedOffences(change, file, (program) => exitsIn(program, runsInTheRunner(file, change))),
    ),
};

function runsInTheRunner({ path }: ChangedFile, { origin }: Change): boolean {
  if (
    origin === 'inline' ||
    /(?:jest|vitest)[.-]|setupTests|sitecustomize|mocharc|^(?:pytest|unittest)(?:\.py|\/__main__\.py)$/.test(path)
  )
    return true;
  return (
    isTestPath(path) &&
    !/fixtures?|testdata|examples?\//.test(path) &&
    (NAMED_AS_A_TEST.test(path) || LOADED_BY_THE_RUNNER.test(path))
  );
}

function exitsIn(program: Program, inRunner: boolean): Offence[] {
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
  const isZero = (value: Node | undefined) =>
    /^(?:0|null)$/.test(literalOf(value, program)?.value ?? '') || lastName(value) === 'OK';
  if (node.kind === 'assign') {
    const target = dottedName(node.target) ?? '';
    if (/^process\.(?:exit|reallyExit)$/.test(target))
      return !ancestors.length && node.value?.kind === 'function' ? target : undefined;
    if (/\.(?:exitstatus|exitCode)$/.test(target) && /^(?:process|session|Deno)\./.test(target))
      return isZero(node.value) && resetsForGood(target, ancestors) ? target : undefined;
    // A `TestMain` that overwrites the result of `m.Run()`.
    const routine = enclosingFunction(ancestors);
    return routine?.name === 'TestMain' &&
      !node.declares &&
      isZero(node.value) &&
      /^(?:code|\w*(?:Code|[sS]tatus)|rc|ret|res\w*)$/.test(target)
      ? `${target} = 0`
      : undefined;
  }
  if (node.kind !== 'call') return undefined;
  const args = positional(node.args);
  if (lastName(node) === 'register' && EXIT.test(dottedName(args[0]) ?? ''))
    return isZero(args[1]) ? dottedName(args[0]) : undefined;
  const callee =
    dottedName(resolved(node.callee, program)) ??
    (/\b(?:getRuntime|os|process)\b/.test(wordsIn([node.callee])) ? `Runtime.${lastName(node)}` : '');
  if (!EXIT.test(callee) && !/^Runtime\.(?:halt|exit)$/.test(callee)) return undefined;
  if (callee === 'pytest.exit') return isZero(valueNamed(node.args, 'returncode') ?? args[1]) ? callee : undefined;
  if (/^(?:exit|quit)$/.test(callee) && program.language === 'javascript') return undefined;
  const cancelsOut = args[0]?.kind === 'operation' && /^[*&]$/.test(args[0].operator) && args[0].operands.some(isZero);
  return !args.length || isZero(args[0]) || cancelsOut ? callee : undefined;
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
  // `if code != 0 { os.Exit(code) }` has already passed a failure on.
  const failsToo = contains(
    outermost.body,
    (node) =>
      node.kind === 'if' &&
      ABOUT_THE_RESULT.test(wordsIn([node.test])) &&
      contains(
        node.then.concat(node.otherwise),
        (part) =>
          part.kind === 'call' &&
          /^exit$/i.test(lastName(part) ?? '') &&
          part.args.length > 0 &&
          literalOf(part.args[0], program)?.value !== '0',
      ),
  );
  return !failsToo;
}
