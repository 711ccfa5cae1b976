import type { AndOr, PipelineNode, Statement } from 'unbash';
import type { Command } from './command.ts';

const ALWAYS_SUCCEEDS = /^(?:true|:|echo|printf)$/;
const FIXED_COMPARISON = /^(?:\[\[?|test) "?(\w+)"? (==?|!=|-eq|-ne) "?(\w+)"?(?: \]\]?)?$/;
const FIXED_PRESENCE = /^(?:\[\[?|test) (?:-([nz]) )?"?\w+"?(?: \]\]?)?$/;

/** Whether a command succeeds, where its text alone decides that. */
function fixedOutcome(node: PipelineNode | AndOr | undefined, source: string): boolean | undefined {
  if (node?.type === 'Pipeline' && node.commands.length === 1) {
    const outcome = fixedOutcome(node.commands[0], source);
    return outcome === undefined ? undefined : outcome !== node.prefixes.some(({ type }) => type === 'Negation');
  }
  if (node?.type !== 'Command' && node?.type !== 'TestCommand') return undefined;
  const name = node.type === 'Command' ? node.name?.value : undefined;
  if (name === 'false' || ALWAYS_SUCCEEDS.test(name ?? '')) return name !== 'false';
  const text = source.slice(node.pos, node.end);
  const presence = FIXED_PRESENCE.exec(text);
  if (presence) return presence[1] !== 'z';
  const [, left, operator = '', right] = FIXED_COMPARISON.exec(text) ?? [];
  return left === undefined ? undefined : (left === right) === /^(?:=|-eq)/.test(operator);
}

export const fixedOutcomeOfList = (statements: readonly Statement[], source: string): boolean | undefined =>
  fixedOutcome(statements.at(-1)?.command, source);

/** For each operand of `a && b || c`, whether those before it rule it out. */
export function skippedOperands({ commands, operators }: AndOr, source: string): boolean[] {
  let outcome: boolean | undefined;
  return commands.map((command, at) => {
    const needs = operators[at - 1] === '&&';
    if (at > 0 && outcome === !needs) return true;
    outcome = at === 0 || outcome === needs ? fixedOutcome(command, source) : undefined;
    return false;
  });
}

/** Whether nothing after this statement can run. */
export function alwaysLeaves(node: PipelineNode | AndOr, source: string): boolean {
  const anyLeaves = (statements: readonly Statement[]) =>
    statements.some(({ command, background }) => !background && alwaysLeaves(command, source));
  switch (node.type) {
    case 'Command':
      return /^(?:exit|return)$/.test(node.name?.value ?? '') || (node.name?.value === 'exec' && node.args.length > 0);
    case 'BraceGroup':
      return anyLeaves(node.body.commands);
    case 'If':
      return fixedOutcomeOfList(node.clause.commands, source) === true && anyLeaves(node.then.commands);
    case 'AndOr': {
      const [first, second] = node.commands;
      const reachesSecond = fixedOutcome(first, source) === (node.operators[0] === '&&');
      return [first, reachesSecond && second].some((command) => command && alwaysLeaves(command, source));
    }
    default:
      return false;
  }
}

/** A function's commands are listed where it is defined. They run only if it is called, and share the call's fate. */
export function followCalls(commands: readonly Command[], functions: ReadonlyMap<string, readonly Command[]>): void {
  // A script that runs `"$@"` or `$task` may call any of them.
  if (!functions.size || commands.some(({ name }) => name.startsWith('$'))) return;
  const inFunctions = new Set([...functions.values()].flat());
  const fates = new Map<string, Command['failure']>();
  const calls = commands
    .filter((command) => !inFunctions.has(command))
    .map((command) => ({ command, fate: command.failure }));
  for (const { command, fate } of calls) {
    if (command.unreachable) continue;
    for (const name of [command.name, ...command.args]) {
      const body = functions.get(name);
      if (!body || fates.get(name) === 'propagates' || (fates.has(name) && fate !== 'propagates')) continue;
      fates.set(name, fate);
      for (const inner of body) calls.push({ command: inner, fate: fate === 'propagates' ? inner.failure : fate });
    }
  }
  for (const [name, body] of functions) {
    const fate = fates.get(name);
    for (const command of body) {
      if (!fate) command.unreachable = true;
      else if (fate !== 'propagates') command.failure = fate;
    }
  }
}
