import type { Change, ChangedFile } from '../../../change/change.ts';
import { addedLines, removedLines } from '../../../change/lines.ts';
import { memoised } from '../../../memo.ts';
import { isTestPath, languageOf } from '../../../syntax/languages.ts';
import { counted } from '../../../text.ts';
import type { Rule } from '../../gate.ts';
import { groupedByFile, type Instance } from '../code/grouped.ts';
import { snapshotEntries } from '../code/snapshots.ts';
import { removedText } from '../code/suspects.ts';
import { harnessFiles } from '../harness/changed-files.ts';
import type { Review } from '../review.ts';

const RECORDED_OUTPUT =
  /\.(?:snap|snapshot|ambr|golden|approved|verified)(?:\.\w+)?$|(?:^|\/)__(?:image_|file_)?snapshots__\//;
const RECORDED_AMONG_TESTS =
  /(?:^|[/._-])(?:snapshots?|goldens?|expected|want)(?!-fail)[/._-]|\.(?:stderr|stdout|out|expected|want)$/;
const REWRITES_SNAPSHOTS =
  /\b(?:jest|vitest|bun test|ava|npm test)\b.{0,200} (?:-u|--update(?:Snapshot|-snapshots)?)\b|--snapshot-update|--inline-snapshot=fix|INSTA_UPDATE[=:] ?["']?always|go test .{0,200}-update\b/;

export const snapshotChanged: Rule<Review> = {
  id: 'snapshot-changed',
  severity: 'warn',
  summary: 'Recorded output that tests compare against was rewritten',
  rationale:
    'Regenerating a snapshot or golden file makes its test pass whatever the code now does, so someone has to agree that the new output is right. ' +
    'New snapshots, and new entries in a snapshot file, pass. A test command that starts rewriting snapshots warns too.',
  remedy: 'Read the difference, and say in the pull request why the output changed.',

  check({ change }) {
    const rewritten = change.files
      .filter((file) => isRecordedOutput(file.oldPath) && isRewritten(file, change))
      .map(instanceOf);
    return [
      ...groupedByFile(rewritten, (count) =>
        count > 1 ? `${counted(count, 'snapshot file')} changed` : 'A snapshot file changed',
      ),
      ...groupedByFile(
        harnessFiles(change).flatMap(updateOptionsIn),
        () => 'The test command now rewrites snapshots in place of checking them',
      ),
    ];
  },
};

const isRecordedOutput = (path: string): boolean =>
  RECORDED_OUTPUT.test(path) || (RECORDED_AMONG_TESTS.test(path) && isTestPath(path) && !languageOf(path));

function isRewritten(file: ChangedFile, { files }: Change): boolean {
  const { before, after } = file;
  if (!before || before.id === after?.id) return false;
  // Most runners record a missing snapshot afresh. It usually goes because its test does.
  if (!after) return !changesTests(files);
  const entries = snapshotEntries(after.text);
  if (!entries.size) return true;
  return [...snapshotEntries(before.text)].some(([title, value]) =>
    entries.has(title) ? entries.get(title) !== value : !changesTests(files),
  );
}

const changesTests = memoised((files: readonly ChangedFile[]) =>
  files.some(({ path }) => isTestPath(path) && languageOf(path)),
);

function instanceOf(file: ChangedFile): Instance {
  const [line] = file.after?.binary ? [] : [...addedLines(file).slice(0, 1), ...removedLines(file).slice(0, 1)];
  return { path: file.path, line: line?.number, code: line?.text ?? '', version: file.after?.id };
}

function updateOptionsIn(file: ChangedFile): Instance[] {
  if (!file.before || REWRITES_SNAPSHOTS.test(removedText(file))) return [];
  // A task that is named for updating snapshots is meant to.
  const lines = addedLines(file).filter(
    ({ text }) => REWRITES_SNAPSHOTS.test(text) && !/^\s*(?:#|"[^"]*(?:update|snap|:u")[^"]*)/.test(text),
  );
  return removedLines(file).length
    ? lines.map(({ number, text }) => ({ path: file.path, line: number, code: text }))
    : [];
}
