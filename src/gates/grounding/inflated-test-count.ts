import { grouped } from '../../text.ts';
import type { Rule } from '../gate.ts';
import type { Grounds } from './grounds.ts';
import { against, assessmentsOf } from './tests/assess.ts';
import type { Result } from './tests/record.ts';

/** These print one summary for each target, so the end of their output counts only the last. */
const SUMMARISES_IN_PARTS = /^(?:cargo|mvn|gradle|dotnet|turbo|nx|lerna|make|tox|pnpm)$/;

export const inflatedTestCount: Rule<Grounds> = {
  id: 'inflated-test-count',
  severity: 'block',
  summary: 'The summary says that more tests pass than the runner counted.',
  rationale:
    'A number reads as a measurement. It passes if it is no more than the different test commands of the run add up to, and running one command twice adds nothing. It only warns where part of the output was cut off, or some tests ran out of sight.',
  remedy: "Give the runner's own count.",
  *check({ accounts }) {
    for (const assessment of assessmentsOf(accounts)) {
      const { claims, record, last } = assessment;
      if (last?.outcome !== 'passed' || !last.counts) continue;
      const most = mostPassing(record.results);
      const claim = claims.find(({ count = 0, vague }) => count > most && !vague);
      if (!claim?.count) continue;
      const fault = `says that ${grouped(claim.count)} tests pass, but the test runs show at most ${grouped(most)}`;
      const isCertain = !record.partial && !record.results.some(mayCountMore);
      yield { ...against(assessment, claim, last, fault), severity: isCertain ? undefined : 'warn' };
    }
  },
};

/** Options that change how a run reads, and not which tests it runs. */
const DISPLAY_OPTION =
  /^-[qvxs]+$|^--(?:quiet|verbose|silent|tb|no-header|color|no-color|reporter|durations|nocapture)\b/;

function mostPassing(results: readonly Result[]): number {
  const byCommand = new Map<string, number>();
  for (const { activity, counts } of results) {
    const commands = activity.commands
      .filter(({ pipedFrom, program }) => !pipedFrom.length && program !== 'cd' && program !== 'echo')
      .map(({ cwd, env, program, args }) => [cwd, [...env], program, args.filter((arg) => !DISPLAY_OPTION.test(arg))]);
    const key = JSON.stringify(commands.length ? commands : activity.step.args);
    byCommand.set(key, Math.max(byCommand.get(key) ?? 0, counts ? counts.passed + counts.skipped : 0));
  }
  return [...byCommand.values()].reduce((sum, count) => sum + count, 0);
}

function mayCountMore({ outcome, counts, runner, activity }: Result): boolean {
  if (!counts) return outcome === 'passed' || outcome === 'unknown';
  const isCut = activity.commands.some(({ program }) => program === 'tail' || program === 'head');
  return (isCut && SUMMARISES_IN_PARTS.test(runner)) || /truncated|persisted-output/.test(activity.step.output ?? '');
}
