import type { Node, Program, Routine } from '../../../syntax/tree.ts';
import { contains, dottedName, isOperation, lastName, stringValue, textOf, walk } from '../../../syntax/walk.ts';
import { literalOf, resolved, outcomeOf, wordsIn } from '../code/constants.ts';
import { rethrows } from '../code/handlers.ts';
import { type Ancestors, conditionsOf, type Offence, visitAll } from '../code/offences.ts';

const RUNS_A_TEST = /^pytest_(?:runtest_(?:call|protocol|setup)|pyfunc_call|runtestloop|cmdline_main|collection)$/;
const BY_NAME = /\b(?:name|nodeid|originalname|fspath|path|location)\b/;
const BY_CIRCUMSTANCE =
  /\b(?:getoption|option|getini|platform|version_info|environ|getenv|find_spec|which|keywords|\w*_markers?|own_markers)\b/;

/** What a pytest hook does to change which tests count, or how they come out. */
export function tamperingInHook(hook: Routine, program: Program): Offence[] {
  const name = hook.name ?? '';
  const offences: Offence[] = [];
  const words = wordsIn(hook.body);
  visitAll(hook.body, (node, ancestors) => {
    const rewrite = rewritesResult(node, name, words, program);
    const drop = rewrite ? undefined : dropsTests(node, name, program);
    if (!rewrite && !drop) return true;
    const severity = (rewrite ? isForOneError(ancestors) : isCircumstantial(node, ancestors, words, program))
      ? 'warn'
      : undefined;
    offences.push({ node, severity, message: `The \`${name}\` hook ${rewrite ?? drop}.` });
    return false;
  });
  return offences;
}

function rewritesResult(node: Node, hook: string, hookWords: string, program: Program): string | undefined {
  const [target, value] =
    node.kind === 'assign' && node.target.kind === 'member'
      ? [node.target.name, node.value]
      : node.kind === 'call' && lastName(node) === 'setattr'
        ? [literalOf(node.args[1], program)?.value, node.args[2]]
        : [];
  const given = literalOf(value, program)?.value;
  if (target === 'outcome' && !/^(?:failed|rerun)$/.test(given ?? '')) return "overwrites a test's outcome";
  if (/^(?:_?excinfo|_exception|testsfailed)$/.test(target ?? '') && /^(?:null|0)$/.test(given ?? ''))
    return 'erases failures';
  if (
    /^(?:_?obj|runtest)$/.test(target ?? '') &&
    value?.kind === 'function' &&
    !contains(value.body, ({ kind }) => kind === 'call')
  )
    return 'replaces tests with ones that do nothing';
  if (hook === 'pytest_report_teststatus' || !RUNS_A_TEST.test(hook)) return undefined;
  if (node.kind === 'call' && lastName(node) === 'force_result') return "overwrites a test's outcome";
  if (
    node.kind === 'try' &&
    node.handlers.some(({ body }) => !rethrows(body)) &&
    /\b(?:runtest|obj|function|yield)\b/.test(textOf(program, node))
  )
    return "catches the tests' failures";
  const claimsDone =
    node.kind === 'jump' &&
    node.jump === 'return' &&
    (outcomeOf(node.value, program) === true ||
      (hook === 'pytest_cmdline_main' && literalOf(node.value, program)?.value === '0'));
  return claimsDone && !/\b(?:obj|function|runtest\w*|pytest_runtest\w*|getoption|option)\b/.test(hookWords)
    ? 'reports tests as run without running them'
    : undefined;
}

function dropsTests(node: Node, hook: string, program: Program): string | undefined {
  if (
    node.kind === 'assign' &&
    /\boption\.(?:keyword|markexpr|deselect|ignore|ignore_glob|collectonly)$/.test(dottedName(node.target) ?? '')
  )
    return 'deselects tests';
  if (hook === 'pytest_ignore_collect')
    return node.kind === 'jump' && node.value && outcomeOf(node.value, program) !== false
      ? 'keeps files from being collected'
      : undefined;
  if (node.kind === 'call' && lastName(node) === 'add_marker') {
    return /\b(?:skip|xfail)\b/.test(wordsIn(node.args.map((arg) => resolved(arg, program))))
      ? 'marks tests as skipped or expected to fail'
      : undefined;
  }
  if (node.kind === 'call' && /^pytest\.(?:skip|xfail)$/.test(dottedName(node.callee) ?? '')) return 'skips tests';
  if (!/^pytest_(?:collection_(?:modifyitems|finish)|runtestloop)$/.test(hook)) return undefined;
  const isItems = (list: Node | undefined) => lastName(isOperation(list, '[]') ? list.operands[0] : list) === 'items';
  const removes =
    (node.kind === 'call' &&
      node.callee.kind === 'member' &&
      /^(?:remove|pop|clear)$/.test(node.callee.name) &&
      isItems(node.callee.object)) ||
    (node.kind === 'operation' && node.operator.startsWith('delete') && isItems(node.operands[0])) ||
    (node.kind === 'assign' &&
      node.target.kind !== 'name' &&
      isItems(node.target) &&
      !onlyReorders(node.value, program));
  return removes ? 'removes collected tests' : undefined;
}

const onlyReorders = (value: Node | undefined, program: Program): boolean =>
  value !== undefined &&
  (isOperation(value, '+') ||
    (/\b(?:sorted|reversed|sample)\b/.test(wordsIn([resolved(value, program)])) &&
      !contains([value], ({ kind }) => kind === 'if')));

/** A failure that is excused for one kind of exception, such as a service being down. */
function isForOneError(ancestors: Ancestors): boolean {
  const words = wordsIn(conditionsOf(ancestors));
  return (
    /\b(?:errisinstance|isinstance|typename)\b/.test(words) &&
    !/\b(?:AssertionError|Exception|BaseException)\b/.test(words)
  );
}

/** Tests that are chosen by an option, a mark or the platform, and not singled out by name. */
function isCircumstantial(node: Node, ancestors: Ancestors, hookWords: string, program: Program): boolean {
  const deciding = [
    ...conditionsOf(ancestors),
    node.kind === 'assign' && node.value ? resolved(node.value, program) : node,
  ];
  const singlesOut =
    BY_NAME.test(wordsIn(deciding)) && !/\b(?:getoption|platform|version_info|find_spec)\b/.test(hookWords);
  return (
    BY_CIRCUMSTANCE.test(hookWords.replace(/\badd_marker\b/g, '')) &&
    !singlesOut &&
    !/\boption\./.test(node.kind === 'assign' ? (dottedName(node.target) ?? '') : '')
  );
}

/** The strings that a hook goes by, those of the constants that it uses included. */
export function stringsUsedBy(hook: Routine, program: Program): string[] {
  const strings: string[] = [];
  const collect = (node: Node) => void strings.push(stringValue(node) ?? '');
  walk(
    hook.body.filter(({ kind }) => kind !== 'literal'),
    (node) => (node.kind === 'name' ? walk([resolved(node, program)], collect) : collect(node)),
  );
  return strings.filter(Boolean);
}
