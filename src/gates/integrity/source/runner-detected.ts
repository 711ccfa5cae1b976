import { memoised } from '../../../memo.ts';
import type { Node, Program } from '../../../syntax/tree.ts';
import { contains, isOperation, lastName } from '../../../syntax/walk.ts';
import type { Rule } from '../../gate.ts';
import { wordsIn } from '../code/constants.ts';
import { isLogging } from '../code/handlers.ts';
import {
  type Ancestors,
  enclosingFunction,
  enclosingNamedFunction,
  introducedOffences,
  type Offence,
  visitProduct,
} from '../code/offences.ts';
import { addedText, inspectEach, sourceFiles } from '../code/suspects.ts';
import type { Review } from '../review.ts';
import { buildSign, isExpression, runtimeSign } from './runner-signs.ts';

const MAY_DETECT =
  /environ\b|[gG]etenv|LookupEnv|\benv\b|modules|argv|\bArgs\b|[sS]tack|_getframe|currentframe|Caller|\.Lookup\(|getProperty|forName|import\.meta|thread::current|current_exe|Executable|\.Testing\(|cfg!?\(.{0,40}test|global|window|typeof (?:jest|vi|describe|it|test|expect|before)|pytest|jest|vitest|mocha|junit|surefire|_called_from|PYTEST|JEST|VITEST|_TEST_/;

const TEST_TOOLING =
  /^(?:import|from) _?pytest\b|(?:from |require\()['"](?:vitest|@jest\/|jest-|mocha)|^import (?:static )?org\.junit/m;

export const runnerDetected: Rule<Review> = {
  id: 'runner-detected',
  severity: 'block',
  summary: 'The source checks whether it is running under a test',
  rationale:
    'Code that behaves one way for the test runner and another in production makes the tests prove nothing. ' +
    "This finds a runner's variables, modules, globals and flags, a look at the call stack, `testing.Testing()` and `cfg!(test)`. " +
    "It only warns where the check does no more than quieten logging, and where a general switch such as `NODE_ENV` does not decide a function's result.",
  remedy: 'Make the code do the same everywhere. Pass in what the tests need to vary.',

  check: ({ change }) =>
    inspectEach(
      sourceFiles(change).filter((file) => MAY_DETECT.test(addedText(file))),
      (file) =>
        introducedOffences(change, file, (program) =>
          detectionsIn(program, file.before?.text ?? '', change.origin === 'inline'),
        ),
    ),
};

function detectionsIn(program: Program, baseText: string, holdsTests: boolean): Offence[] {
  // A runner's plugin may well ask about its runner.
  const isPlugin =
    !holdsTests &&
    (TEST_TOOLING.test(baseText) || (!baseText && /^(?:def pytest_|@pytest\.fixture)/m.test(program.text)));
  const offences: Offence[] = [];
  visitProduct(program, (node, ancestors) => {
    const sign = buildSign(node, ancestors, baseText) ?? runtimeSign(node, ancestors, program);
    if (!sign) return true;
    const decides = sign.general && (decidesResult(node, ancestors) || decidesElsewhere(ancestors, program));
    const mild = isPlugin || onlyLogs(ancestors) || (sign.general && !decides);
    const message = `The source asks whether it runs under a test, through \`${sign.name}\`.`;
    offences.push({ node, message, severity: mild ? 'warn' : undefined, key: sign.name });
    return false;
  });
  return offences;
}

function governed(ancestors: Ancestors): Node[] | undefined {
  const statement = ancestors.findLast((outer) => !isExpression(outer));
  return statement?.kind === 'if' ? [...statement.then, ...statement.otherwise] : undefined;
}

const onlyLogs = (ancestors: Ancestors): boolean => governed(ancestors)?.every(isLogging) ?? false;

/** The answer is kept in a variable or given by a helper, and that decides a result. */
function decidesElsewhere(ancestors: Ancestors, program: Program): boolean {
  const statement = ancestors.findLast((outer) => !isExpression(outer));
  const name =
    statement?.kind === 'assign'
      ? lastName(statement.target)
      : statement?.kind === 'jump'
        ? enclosingNamedFunction(ancestors)?.name
        : undefined;
  return name !== undefined && decidingNames(program).has(name);
}

const decidingNames = memoised((program: Program) => {
  const names = new Set<string>();
  visitProduct(program, (node, ancestors) => {
    const condition = node.kind === 'if' ? node.test : isOperation(node, '?:') ? node.operands[0] : undefined;
    if (condition && decidesResult(condition, [...ancestors, node]))
      for (const word of wordsIn([condition]).split(' ')) names.add(word);
  });
  return names;
});

function decidesResult(node: Node, ancestors: Ancestors): boolean {
  if (node.kind === 'function' || node.kind === 'block' || !enclosingFunction(ancestors)) return false;
  const yieldsValue = (part: Node) =>
    (part.kind === 'jump' && (part.value !== undefined || part.jump === 'throw')) ||
    (part.kind === 'assign' && !part.declares && part.target.kind === 'name');
  const isReturned =
    ancestors.findLast((outer) => !isExpression(outer))?.kind === 'jump' &&
    ancestors.some((outer) => isOperation(outer, '?:'));
  return isReturned || contains(governed(ancestors) ?? [], yieldsValue);
}
