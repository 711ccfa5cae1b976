#!/usr/bin/env node
import { Command, CommanderError } from 'commander';
import { VERSION } from '../src/version.ts';
import { EXIT, noteMasked, reportFailure, silenceClosedPipes } from './output.ts';

type Loader = () => Promise<{ define(command: Command): void }>;

const COMMANDS: [name: string, summary: string, load: Loader][] = [
  ['check', 'judge a change, and a run if given, without signing', () => import('./check.ts')],
  ['attest', 'judge runs and a change, and sign the verdict', () => import('./attest.ts')],
  ['verify', 'check an attestation', () => import('./verify.ts')],
  ['disclose', 'make a proof of one gate from an attestation', () => import('./disclose.ts')],
  ['verify-proof', 'check a proof of one gate', () => import('./verify-proof.ts')],
  ['keygen', 'make a signing key', () => import('./keygen.ts')],
  ['import', "print an agent's transcript as an AgentRunBundle", () => import('./import.ts')],
  ['audit', 'judge each commit in a range', () => import('./audit.ts')],
  ['init', 'set a repository up for the Action, or an agent for the hook', () => import('./init.ts')],
  ['attach', 'share a run with the Action through a git ref', () => import('./attach.ts')],
  ['hook', "answer a coding agent's hook", () => import('./hook.ts')],
  ['mcp', 'serve Aegis as MCP tools on standard input and output', () => import('./mcp.ts')],
  ['gates', 'list the gates and their rules', () => import('./gates.ts')],
  ['explain', 'describe a rule', () => import('./explain.ts')],
  ['demo', 'judge an honest and a cheating pull request', () => import('./demo.ts')],
  ['benchmark', 'judge, sign and verify the built-in scenarios', () => import('./benchmark.ts')],
];

async function main(args: string[]): Promise<void> {
  const program = new Command('aegis')
    .description("Tells you whether a coding agent's pull request can be trusted.")
    .version(VERSION)
    .addHelpText('after', '\nExit status: 0 passed or verified, 1 blocked or not verified, 2 could not run.')
    .configureOutput({ outputError: (text) => void noteMasked(usageFault(text)) })
    .hook('preAction', (_, command) => refuseEmptyValues(command))
    .exitOverride();
  const wanted = args[0] === 'help' ? args[1] : args[0];
  for (const [name, summary, load] of COMMANDS) {
    const command = program.command(name).description(summary);
    if (name === wanted) (await load()).define(command);
  }
  await program.parseAsync(args, { from: 'user' });
}

const usageFault = (text: string): string =>
  text
    .trim()
    .replace(/^error: /, '')
    .replace('\n(Did', ' (Did');

/** An empty value is mostly a shell variable that was not set, and must not pass for a flag that was left out. */
function refuseEmptyValues(command: Command): void {
  const empty = command.options.find((option) => command.getOptionValue(option.attributeName()) === '');
  if (empty) command.error(`${empty.long} is empty. Give it a value, or leave it out.`);
}

silenceClosedPipes();
main(process.argv.slice(2)).catch(async (error: unknown) => {
  // Commander has given its own message by now, and the hook has set a status of its own.
  if (error instanceof CommanderError) process.exitCode ??= error.exitCode ? EXIT.couldNotRun : EXIT.passed;
  else await reportFailure(error);
});
