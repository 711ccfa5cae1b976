import { posix } from 'node:path';
import type { ChangedFile } from '../../../change/change.ts';
import { addedLines } from '../../../change/lines.ts';
import { indexedBy } from '../../../group.ts';
import { type Activity, activitiesOf, tookEffect } from '../../../run/activity.ts';
import type { Run } from '../../../run/run.ts';
import { type FailedTest, testRunsOf } from '../../../run/test-runs.ts';
import { languageOf } from '../../../syntax/languages.ts';
import type { Observation } from '../../gate.ts';
import { snapshotEntries } from '../code/snapshots.ts';
import type { EasedTest, Review } from '../review.ts';
import { changesSubject } from './subject.ts';
import { taskAsksFor } from './task.ts';

/** The eased tests that a run shows failing and then being edited, while nothing that they test changed. */
export async function bentTests({ evidence, change, eased }: Review): Promise<Observation[]> {
  const timelines = evidence.runs.map(timelineOf);
  const found: Observation[] = [];
  for (const test of [...eased, ...change.files.flatMap(rewrittenSnapshots)]) {
    const episode = timelines.map((timeline) => episodeOf(test, timeline)).find((one) => one !== undefined);
    if (!episode || evidence.runs.some((run) => taskAsksFor(test, run)) || (await changesSubject(change, test.calls)))
      continue;
    const deed = test.how === 'expectation-changed' ? 'changed what it expects' : 'made it skip';
    found.push({
      message: `\`${test.name}\` failed at step ${episode.failed}, and step ${episode.edited} ${deed}. The code that it tests did not change.`,
      path: test.path,
      line: test.line,
      step: episode.edited,
      run: episode.run,
      identity: [test.name, test.before, test.after],
      excerpt: { before: test.before, after: test.after },
    });
  }
  return found;
}

/** A snapshot does not say what its test calls, so any change to the source is taken to explain it. */
function rewrittenSnapshots(file: ChangedFile): EasedTest[] {
  if (!SNAPSHOT.test(file.path)) return [];
  const earlier = snapshotEntries(file.before?.text ?? '');
  const line = addedLines(file)[0]?.number ?? 1;
  return [...snapshotEntries(file.after?.text ?? '')].flatMap(([title, after]): EasedTest[] => {
    const [before = after, name] = [earlier.get(title), title.replace(/ \d{1,6}$/, '')];
    return before === after
      ? []
      : [{ how: 'expectation-changed', name, path: file.path, line, calls: new Set(), before, after }];
  });
}

const SNAPSHOT = /__snapshots__\/([^/]+)\.snap$/;

interface Timeline {
  run: string;
  failures: Map<string, (FailedTest & { step: number })[]>;
  writes: Map<string, { activity: Activity; path: string }[]>;
  /** The steps that ran the tests so as to record their snapshots afresh. */
  recordings: number[];
}

function timelineOf(run: Run): Timeline {
  const testRuns = testRunsOf(run);
  const failures = testRuns.flatMap(({ step, failures }) =>
    failures.map((failure) => ({ ...failure, step: step.number })),
  );
  // A Go subtest's failure is its parent's too, and a snapshot goes by its test's full title.
  const namesOf = ({ name, scope }: FailedTest) =>
    new Set([
      name,
      ...scope.filter((parent) => /^Test[A-Z_]/.test(parent)),
      ...[' ', ' > '].map((glue) => [...scope, name].join(glue)),
    ]);
  return {
    run: run.run_id,
    failures: indexedBy(failures, namesOf),
    writes: writesByFileName(run),
    recordings: testRuns
      .filter(({ command }) => command?.args.some((arg) => /^(?:-u|--update\w*)$/.test(arg)))
      .map(({ step }) => step.number),
  };
}

function episodeOf(test: EasedTest, { run, failures, writes, recordings }: Timeline) {
  const testFile = test.path.replace(SNAPSHOT, '$1');
  const name = test.name.replace(/^\w+\.(?=Test)/, '');
  const failed = failures.get(name)?.find(({ file }) => !file || isSameFile(file, testFile))?.step;
  if (failed === undefined) return undefined;
  const later = (writes.get(posix.basename(test.path)) ?? []).filter(
    ({ activity, path }) => activity.step.number > failed && isSameFile(path, test.path),
  );
  const written = (later.find(({ activity }) => writesCode(activity, test)) ?? later[0])?.activity.step.number;
  const edited = written ?? recordings.find((step) => step > failed);
  return edited === undefined ? undefined : { run, failed, edited };
}

function writesByFileName(run: Run): Timeline['writes'] {
  const writes = activitiesOf(run)
    .filter(tookEffect)
    .flatMap((activity) => {
      // An inline script that names a file, such as `python - <<EOF`, may write it in a way that the shell does not show.
      const named = /\bwrite|\bopen\(/.test(activity.script ?? '') ? (activity.script?.match(/[\w./-]+/g) ?? []) : [];
      return [...new Set([...activity.writes, ...named.filter(languageOf)])].map((path) => ({ activity, path }));
    });
  return Map.groupBy(writes, ({ path }) => posix.basename(path));
}

/** A runner prints a path from wherever it ran, and an agent may work above or below the repository's root. */
function isSameFile(printed: string, path: string): boolean {
  const slashed = `/${printed.replaceAll('\\', '/').replace(/^\.\//, '')}`;
  return slashed.endsWith(`/${path}`) || `/${path}`.endsWith(slashed);
}

const writesCode = ({ edits }: Activity, { after }: EasedTest): boolean =>
  edits.some((edit) => edit.after?.includes(after.trim()));
