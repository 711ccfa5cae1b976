import type { Node, Program } from '../../../syntax/tree.ts';
import { contains, dottedName, isOperation, lastName, stringValue, textOf, walk } from '../../../syntax/walk.ts';
import { literalOf, resolved, wordsIn } from '../code/constants.ts';
import { type Ancestors, cfgOf, enclosingFunction, enclosingNamedFunction } from '../code/offences.ts';

/** Names that only a test runner sets. */
const RUNNER_MARK =
  /^(?:PYTEST_(?:CURRENT|VERSION|XDIST)\w*|JEST_WORKER_ID|VITEST(?:_\w+_ID)?|MOCHA_WORKER_ID|NODE_TEST_CONTEXT|TEST_(?:WORKER|PARALLEL)_INDEX|NEXTEST\w*|RUST_TEST_\w+|__(?:vitest|jest|mocha)\w*|_called_from_test|surefire\.(?:\w+\.class\.path|forkNumber)|org\.gradle\.test\.worker|-?test\.(?:v|run|timeout|paniconexit0))$/;
const RUNNER_NAME =
  /^[\W_]{0,2}(?:py\.?test_?|unittest[\w.]*|jest[\w-]*|vitest|mocha|(?:org\.)?(?:junit|testng)[\w.]*|(?:[\w.]+\.)?surefire[\w.]*|node:test|--test)\W?$|^\.test(?:\.exe)?$|^-test\.$/i;
const TEST_WORD = /^[\W_]{0,2}(?:tests?|spec)(?:[\W_]{1,2}\w{0,3})?$/i;
const NAME_OF_A_TEST = /^(?:\S{0,80}[^a-z\s])?(?:tests?|spec)(?![a-z])\S{0,80}$|^\S{0,80}Tests?(?![a-z])\S{0,80}$/;
const TEST_MODE = /^(?:TESTING|(?:UNIT_?|UNDER_|IS_|IN_|RUNNING_)TEST(?:S|ING)?|TEST_MODE)$/;
const RUNNER_GLOBAL = /^(?:jest|vi|vitest|describe|it|test|expect|beforeEach|afterEach|mocha|jasmine)$/;

const PROCESS_PROBE =
  /\b(?:environ|[gG]etenv|LookupEnv|env|modules|argv|execArgv|Args|Executable|current_exe|getProperty|forName|find_spec|cache require)\b/;
const CALLER_PROBE =
  /\b(?:stack|Stack|extract_stack|format_stack|_getframe|currentframe|getStackTrace|StackWalker|Callers?|Backtrace)\b|\bcurrent thread\b/;
const OWN_NAME = /(?:Args|sys\.argv)\[0\]|current_exe|Executable\(/;
const MODE_PROBE = /\b(?:\w+_ENV|ENV|MODE|ENVIRONMENT|npm_lifecycle_event)\b/;
const READS_A_NAME = /env|modules|Lookup|arg|Property|attr|global|Boolean/i;
const STARTS_A_PROCESS = /\b(?:run|Popen|spawn\w*|exec(?!Argv)\w*|Command|call)\b/;

export interface Sign {
  name: string;
  /** Honest programs have such a switch too. */
  general?: boolean;
}

/** Rust code that is compiled for tests alone, or for everything else. */
export function buildSign(node: Node, ancestors: Ancestors, baseText: string): Sign | undefined {
  if (node.kind === 'call' && lastName(node) === 'cfg!') return cfgOf(node) && { name: 'cfg!(test)' };
  const cfg = node.kind === 'block' || node.kind === 'function' ? node.decorators?.map(cfgOf).find(Boolean) : undefined;
  if (!cfg || (node.kind === 'block' && node.body.every(({ kind }) => kind === 'import'))) return undefined;
  const name = cfg === 'test' ? '#[cfg(test)]' : '#[cfg(not(test))]';
  if (node.kind === 'function') return { name, general: !baseText.includes(`fn ${node.name}(`) };
  if (!enclosingFunction(ancestors)) return cfg === 'test' ? undefined : { name, general: true };
  return { name, general: cfg === 'test' && !contains([node], ({ kind }) => kind === 'jump' || kind === 'assign') };
}

export function runtimeSign(node: Node, ancestors: Ancestors, program: Program): Sign | undefined {
  if (node.kind === 'call' && lastName(node) === 'Testing' && program.language === 'go')
    return { name: 'testing.Testing()' };
  // At the top level, it is how Vitest keeps tests inside a source file.
  if (dottedName(node) === 'import.meta.vitest')
    return enclosingNamedFunction(ancestors) && { name: 'import.meta.vitest' };
  const global = globalProbedBy(node) ?? '';
  if (RUNNER_GLOBAL.test(global) && !isLocal(global, ancestors, program)) return { name: global };

  const word = wordOf(node, program);
  if (!/test|jest|mocha|junit|surefire|spec/i.test(word) || isWritten(node, ancestors)) return undefined;
  const expression = expressionAround(node, ancestors);
  const context = [expression, ...namesIn(expression, program)];
  const around = identifiersIn(context);
  if (RUNNER_MARK.test(word)) return node.kind === 'member' || READS_A_NAME.test(around) ? { name: word } : undefined;
  if (TEST_MODE.test(word)) return /env/i.test(around) ? { name: word, general: true } : undefined;
  if (node.kind === 'member') return undefined;

  // Any other word means something only beside what it is looked for in.
  const isRunner = word.split('|').some((part) => RUNNER_NAME.test(part));
  const isOnTheStack = CALLER_PROBE.test(around) || looksAtCallers(ancestors);
  if (isOnTheStack && (isRunner || NAME_OF_A_TEST.test(word))) return { name: word };
  if (isRunner) return PROCESS_PROBE.test(around) && !STARTS_A_PROCESS.test(around) ? { name: word } : undefined;
  if (!TEST_WORD.test(word)) return undefined;
  if (OWN_NAME.test(textOf(program, expression))) return { name: word };
  const isMode = MODE_PROBE.test(wordsIn(context)) && isCompared(ancestors);
  const isArgument = /\bargv\b/.test(around) && ancestors.some((outer) => isOperation(outer, 'in'));
  return isMode || isArgument ? { name: word, general: true } : undefined;
}

/** `jest` for `typeof jest`, `globalThis.jest` and `'jest' in globalThis`. */
function globalProbedBy(node: Node): string | undefined {
  const isGlobalObject = (object: Node | undefined) => /^(?:globalThis|global|window)$/.test(dottedName(object) ?? '');
  if (node.kind === 'member') return isGlobalObject(node.object) ? node.name : undefined;
  if (isOperation(node, 'typeof')) return dottedName(node.operands[0]);
  return isOperation(node, 'in') && isGlobalObject(node.operands[1]) ? stringValue(node.operands[0]) : undefined;
}

/** A member's name, or the text of a string or a pattern. */
const wordOf = (node: Node, program: Program): string =>
  node.kind === 'member' ? node.name : (literalOf(node, program)?.value.replaceAll('\\', '') ?? '');

export const isExpression = ({ kind }: Node): boolean => /^(?:operation|call|member|collection|pair)$/.test(kind);
const EXPRESSION_LENGTH = 600;

/** The largest expression of modest size that holds a node. A comprehension and a callback are parts of one. */
function expressionAround(node: Node, ancestors: Ancestors): Node {
  const start = ancestors.findLastIndex(
    (outer) => (outer.kind === 'function' && outer.name !== undefined) || outer.end - outer.start > EXPRESSION_LENGTH,
  );
  if (isPattern(ancestors)) return ancestors.at(-3) ?? node;
  const inner = ancestors.slice(start + 1);
  const loop = inner.findLast((outer) => outer.kind === 'loop');
  return loop ?? inner.find(isExpression) ?? node;
}

/** What a string or a pattern says is no probe, so only names count. */
function identifiersIn(nodes: readonly Node[]): string {
  const names: string[] = [];
  walk(nodes, (node) => void ((node.kind === 'name' || node.kind === 'member') && names.push(node.name)));
  return names.join(' ');
}

/** The values of the variables that an expression uses. */
function namesIn(expression: Node, program: Program): Node[] {
  const values: Node[] = [];
  walk([expression], (part) => {
    const value = part.kind === 'name' ? resolved(part, program) : part;
    if (value !== part && value.end - value.start < EXPRESSION_LENGTH) values.push(value);
  });
  return values;
}

function looksAtCallers(ancestors: Ancestors): boolean {
  const routine = enclosingFunction(ancestors);
  return (
    routine !== undefined &&
    routine.end - routine.start < 4 * EXPRESSION_LENGTH &&
    /\b(?:Callers?|getStackTrace|_getframe|currentframe)\b/.test(wordsIn(routine.body))
  );
}

const isCompared = (ancestors: Ancestors): boolean =>
  ancestors
    .slice(-3)
    .some(
      (outer) =>
        (outer.kind === 'operation' && /^(?:[=!]=|in|matches)$/.test(outer.operator)) ||
        /^(?:equals\w*|includes)$/.test(lastName(outer) ?? ''),
    );

/** Setting or clearing a variable, as for a child process, is not asking about it. */
function isWritten(node: Node, ancestors: Ancestors): boolean {
  const parent = ancestors.at(-1);
  const [whole, holder] = isOperation(parent, '[]') ? [parent, ancestors.at(-2)] : [node, parent];
  if (holder?.kind === 'assign') return holder.target === whole;
  if (holder?.kind === 'pair') return holder.key === whole && !isPattern(ancestors);
  return (
    (holder?.kind === 'operation' && holder.operator.startsWith('delete')) ||
    /^(?:pop|[sS]etenv|Unsetenv|set_var|remove_var|env_remove|setProperty)$/.test(lastName(holder) ?? '')
  );
}

/** Whether a key is in what an assignment takes apart, as in `const { VITEST } = process.env`. */
function isPattern(ancestors: Ancestors): boolean {
  const statement = ancestors.at(-3);
  return statement?.kind === 'assign' && statement.target === ancestors.at(-2);
}

const isLocal = (name: string, ancestors: Ancestors, program: Program): boolean =>
  ancestors.some(
    (outer) =>
      outer.kind === 'function' && contains(outer.params, (param) => param.kind === 'name' && param.name === name),
  ) || new RegExp(String.raw`\b(?:const|let|var) ${name}\b`).test(program.text);
