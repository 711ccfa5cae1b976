import { lstat, mkdir } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { type Command, Option } from 'commander';
import { defaultBranchName } from '../src/change/git/range.ts';
import { Repository, withRepository } from '../src/change/git/repository.ts';
import { AegisError } from '../src/errors.ts';
import { fileError, writeWhole } from '../src/files.ts';
import { HOOK_AGENT_NAMES } from '../src/hook/agents.ts';
import { installHook } from '../src/hook/install.ts';
import { filesOf, remainingSteps } from '../src/init/set-up.ts';
import { ACTION_PLACEHOLDER } from '../src/init/workflows.ts';
import { POLICY_PATH } from '../src/policy/policy.ts';
import { inertLine } from '../src/report/inert.ts';
import { canAsk, confirm } from './ask.ts';
import { note, print } from './output.ts';

interface Flags {
  repo: string;
  action?: string;
  hardened?: boolean;
  reportOnly?: boolean;
  authorsMayWaive?: boolean;
  hook?: string;
}

const ACTION_REFERENCE = /^[\w.-]+\/[\w./-]+@[\w./-]+$/;

export function define(command: Command): void {
  command
    .option('--repo <dir>', 'the repository', '.')
    .option('--action <owner/repository@commit>', 'where your copy of the Action is (default: a placeholder)')
    .option('--hardened', 'judge from the default branch, with a signing key and a commit status')
    .option('--report-only', 'report findings without failing the check')
    .option('--authors-may-waive', "let a pull request's author waive its findings, as a lone maintainer must")
    .option('--no-authors-may-waive', 'take waivers only from other people')
    .addOption(
      new Option('--hook <agent>', "add Aegis to an agent's hooks, and leave the Action alone")
        .choices(HOOK_AGENT_NAMES)
        .conflicts(['action', 'hardened', 'reportOnly', 'authorsMayWaive']),
    )
    .action(run);
}

async function run(flags: Flags): Promise<void> {
  const root = (await new Repository(flags.repo).run(['rev-parse', '--show-toplevel'])).trimEnd();
  const lines = flags.hook
    ? await setUpHook(root, flags.hook)
    : await setUpAction(root, await withRepository(root, defaultBranchName), flags);
  print(lines.map(inertLine).join('\n'));
}

async function setUpHook(root: string, agent: string): Promise<string[]> {
  const { path, changed, next } = await installHook(agent, root);
  return [changed ? `Added the hook to ${path}` : `${path} already has the hook.`, ...(next ? [next] : [])];
}

async function setUpAction(root: string, branch: string, flags: Flags): Promise<string[]> {
  if (flags.action !== undefined && !ACTION_REFERENCE.test(flags.action)) {
    throw new AegisError('--action must have the form owner/repository@commit.');
  }
  const hasPolicy = await exists(join(root, POLICY_PATH));
  const authorsMayWaive = flags.authorsMayWaive ?? (!hasPolicy && (await askAboutWaivers()));
  const setUp = { ...flags, action: flags.action ?? ACTION_PLACEHOLDER, authorsMayWaive };
  const lines: string[] = [];
  for (const [path, content] of filesOf(setUp)) {
    const written = await writeNew(join(root, path), content);
    lines.push(written ? `Wrote ${path}` : `Kept ${path} as it was. To have it written anew, move it away first.`);
  }
  return [...lines, '', 'What is left to do:', ...remainingSteps(setUp, branch).map((step, i) => `${i + 1}. ${step}`)];
}

async function askAboutWaivers(): Promise<boolean> {
  if (canAsk()) return confirm("May a pull request's author waive its findings? A lone maintainer needs this.");
  note(
    `authors may not waive their own findings. A lone maintainer should set waivers.allow_author in ${POLICY_PATH}.`,
  );
  return false;
}

const exists = async (path: string): Promise<boolean> => (await lstat(path).catch(() => undefined)) !== undefined;

async function writeNew(path: string, content: string): Promise<boolean> {
  if (await exists(path)) return false;
  await mkdir(dirname(path), { recursive: true }).catch((error: unknown) => {
    throw fileError(dirname(path), error);
  });
  await writeWhole(path, content);
  return true;
}
