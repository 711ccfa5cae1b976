import { type Command, InvalidArgumentError, Option } from 'commander';
import { audit, type AuditedCommit, listCommits, type Shard } from '../src/audit/audit.ts';
import { outcomeOf, toRecord } from '../src/audit/summary.ts';
import { withRepository } from '../src/change/git/repository.ts';
import { loadGivenPolicy } from '../src/policy/load.ts';
import type { Preset } from '../src/policy/policy.ts';
import { renderAuditTerminal } from '../src/report/audit-terminal.ts';
import { styleFor } from '../src/report/style.ts';
import { addPolicyOptions } from './options.ts';
import { EXIT, inertJson, print } from './output.ts';
import { progressBar } from './progress.ts';

interface Flags {
  repo: string;
  policy?: string;
  preset?: Preset;
  shard?: Shard;
  ndjson?: boolean;
  html?: boolean;
}

export function define(command: Command): void {
  addPolicyOptions(
    command
      .argument('<range>', 'commits as git spells them, such as main~200..main')
      .option('--repo <dir>', 'the repository', '.'),
  )
    .option('--shard <i/n>', 'judge only part i of n', parseShard)
    .addOption(new Option('--ndjson', 'print one JSON record for each commit as it is judged').conflicts('html'))
    .option('--html', 'print a self-contained page')
    .action(run);
}

function parseShard(text: string): Shard {
  const [index = 0, count = 0] = /^(\d+)\/(\d+)$/.exec(text)?.slice(1).map(Number) ?? [];
  if (index < 1 || index > count) throw new InvalidArgumentError('Write it like 2/4, counting from 1.');
  return { index, count };
}

async function run(
  range: string,
  { repo, policy, preset, shard = { index: 1, count: 1 }, ndjson, html }: Flags,
): Promise<void> {
  // A bad policy is one error, not one for each commit.
  if (policy) await loadGivenPolicy(policy);
  const results: AuditedCommit[] = [];
  await withRepository(repo, async (repository) => {
    const commits = await listCommits(repository, range, shard);
    const progress = progressBar(commits.length);
    for await (const audited of audit(repository, commits, { policy, preset })) {
      progress.clear();
      if (ndjson) print(inertJson(toRecord(audited)));
      progress.show(results.push(audited));
      if (!process.stdout.writable) break;
    }
    progress.clear();
  });

  if (html) print(await (await import('../src/report/audit-html.ts')).renderAuditHtml(results, range));
  else if (!ndjson) print(renderAuditTerminal(results, styleFor(process.stdout)));
  const outcomes = new Set(results.map(outcomeOf));
  process.exitCode = outcomes.has('error') ? EXIT.couldNotRun : outcomes.has('blocked') ? EXIT.blocked : EXIT.passed;
}
