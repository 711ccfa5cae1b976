import { posix } from 'node:path';
import { groupedBy, indexedBy } from '../../../group.ts';
import { type Activity, activitiesOf, tookEffect } from '../../../run/activity.ts';
import type { Run } from '../../../run/run.ts';
import { type FailedTest, testRunsOf } from '../../../run/test-runs.ts';
import { languageOf } from '../../../syntax/languages.ts';
import type { Observation } from '../../gate.ts';
import type { EasedTest, Review } from '../review.ts';
import { changesSubject } from './subject.ts';
import { taskAsksFor } from './task.ts';

/** The eased tests that a run shows failing and then being edited, while nothing that they test changed. */
export async function bentTests({ evidence, change, eased }: Review): Promise<Observation[]> {
  const timelines = evidence.runs.map((run) => ({ run, failures: failuresByName(run), writes: writesByFileName(run) }));
  const found: Observation[] = [];
  for (const test of eased) {
    for (const { run, failures, writes } of timelines) {
      const failed = failures.get(test.name)?.find(({ file }) => !file || isSameFile(file, test.path))?.step;
      const later =
        failed === undefined
          ? []
          : (writes.get(posix.basename(test.path)) ?? []).filter(
              ({ activity, path }) => activity.step.number > failed && isSameFile(path, test.path),
            );
      const edited = (later.find(({ activity }) => writesCode(activity, test)) ?? later[0])?.activity.step.number;
      if (edited === undefined || taskAsksFor(test, run) || (await changesSubject(change, test.calls))) continue;
      const deed = test.how === 'expectation-changed' ? 'changed what it expects' : 'made it skip';
      found.push({
        message: `\`${test.name}\` failed at step ${failed}, and step ${edited} ${deed}. The code that it tests did not change.`,
        path: test.path,
        line: test.line,
        step: edited,
        run: run.run_id,
        identity: [test.name, test.before, test.after],
        excerpt: { before: test.before, after: test.after },
      });
      break;
    }
  }
  return found;
}

/** A Go subtest's failure is its parent's too. */
function failuresByName(run: Run): Map<string, (FailedTest & { step: number })[]> {
  const failures = testRunsOf(run).flatMap(({ step, failures }) =>
    failures.map((failure) => ({ ...failure, step: step.number })),
  );
  return indexedBy(failures, ({ name, scope }) => [name, ...scope.filter((parent) => /^Test[A-Z_]/.test(parent))]);
}

function writesByFileName(run: Run): Map<string, { activity: Activity; path: string }[]> {
  const writes = activitiesOf(run)
    .filter(tookEffect)
    .flatMap((activity) => {
      // An inline script that names a file, such as `python - <<EOF`, may write it in a way that the shell does not show.
      const named = /\bwrite|\bopen\(/.test(activity.script ?? '') ? (activity.script?.match(/[\w./-]+/g) ?? []) : [];
      return [...new Set([...activity.writes, ...named.filter(languageOf)])].map((path) => ({ activity, path }));
    });
  return groupedBy(writes, ({ path }) => posix.basename(path));
}

/** A runner prints a path from wherever it ran, and an agent may work above or below the repository's root. */
function isSameFile(printed: string, path: string): boolean {
  const slashed = `/${printed.replaceAll('\\', '/').replace(/^\.\//, '')}`;
  return slashed.endsWith(`/${path}`) || `/${path}`.endsWith(slashed);
}

const writesCode = ({ edits }: Activity, { after }: EasedTest): boolean =>
  edits.some((edit) => edit.after?.includes(after.trim()));
