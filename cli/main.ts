#!/usr/bin/env node
import { Command, CommanderError } from 'commander';
import { VERSION } from '../src/version.ts';
import { EXIT, reportFailure, silenceClosedPipes } from './output.ts';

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
    .exitOverride();
  const wanted = args[0] === 'help' ? args[1] : args[0];
  for (const [name, summary, load] of COMMANDS) {
    const command = program.command(name).description(summary);
    if (name === wanted) (await load()).define(command);
  }
  await program.parseAsync(args, { from: 'user' });
}

silenceClosedPipes();
main(process.argv.slice(2)).catch(async (error: unknown) => {
  // Commander has printed its own message by now.
  if (error instanceof CommanderError) process.exitCode = error.exitCode ? EXIT.couldNotRun : EXIT.passed;
  else await reportFailure(error);
});
