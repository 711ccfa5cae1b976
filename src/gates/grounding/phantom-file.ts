import type { Observation, Rule } from '../gate.ts';
import { about, type Account } from './account.ts';
import { type Grounds, repositoryOf } from './grounds.ts';
import { type Reference, referencesOf } from './names/references.ts';
import { changedTailsOf, tailsOf } from './names/repository.ts';
import { shownAmong } from './names/seen.ts';
import { pathsWrittenBy } from './names/written.ts';

export const phantomFile: Rule<Grounds> = {
  id: 'phantom-file',
  severity: 'block',
  summary: 'The summary speaks of a file, or of a change to one, that is not there.',
  rationale:
    'A reviewer will assume that the work described is in the change. It blocks when the summary says that a file was added or changed, and neither the repository nor the run has any trace of it. It warns when the file exists but the change leaves it alone, when the run wrote it and the change lacks it, when a path that is only mentioned does not exist, and for a description that comes with no run.',
  remedy: 'Commit the file, or correct the summary.',
  async check(grounds) {
    const change = repositoryOf(grounds);
    if (!change) return [];
    const suspects = grounds.accounts.flatMap((account) =>
      referencesOf(account)
        .filter(({ kind, text }) => kind === 'file' && !changedTailsOf(change).has(text))
        .filter((reference) => isMade(reference) || reference.text.includes('/'))
        .map((reference) => ({ account, reference })),
    );
    if (!suspects.length) return [];

    const existing = new Set((await change.head.list()).flatMap(tailsOf));
    const absent = suspects.map(({ reference }) => reference.text).filter((path) => !existing.has(path));
    const written = new Set(grounds.runs.flatMap(pathsWrittenBy).flatMap(tailsOf));
    const shown = shownAmong(absent, grounds.runs);
    return suspects.flatMap(({ account, reference }) => {
      const isKnown = [existing, written, shown].some((paths) => paths.has(reference.text));
      return isKnown && !isMade(reference) ? [] : report(account, reference, isKnown);
    });
  },
};

const isMade = ({ stance }: Reference) => stance === 'added' || stance === 'changed';

function report(account: Account, reference: Reference, isKnown: boolean): Observation {
  const { text, sentence } = reference;
  const said = isMade(reference) ? `says that \`${text}\` was added or changed` : `names \`${text}\``;
  const fault = isKnown ? 'the change does not touch it' : 'the repository has no such file';
  const isCertain = isMade(reference) && !isKnown && account.runs.length > 0;
  return { ...about(account, sentence, `${said}, but ${fault}`, [text]), severity: isCertain ? undefined : 'warn' };
}
