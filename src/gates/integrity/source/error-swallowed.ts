import type { ChangedFile } from '../../../change/change.ts';
import { tally } from '../../../group.ts';
import { languageOf } from '../../../syntax/languages.ts';
import { parseChanged } from '../../../syntax/parse.ts';
import type { LanguageName } from '../../../syntax/tree.ts';
import { lastName } from '../../../syntax/walk.ts';
import type { Observation, Rule } from '../../gate.ts';
import { observationAt } from '../code/offences.ts';
import { addedText, inspectEach, removedText, sourceFiles } from '../code/suspects.ts';
import type { Review } from '../review.ts';
import { type Action, actionsOf } from './exposure.ts';

/** What an added line must hold for errors to be newly swallowed, and what a removed one must. */
const SIGNS: Record<LanguageName, [added: RegExp, removed: RegExp]> = {
  python: [/\b(?:except|suppress|finally)\b/, /\braise\b/],
  javascript: [/\b(?:catch|finally)\b/, /\bthrow\b/],
  java: [/\b(?:catch|finally|exceptionally)\b/, /\bthrow\b/],
  go: [/\brecover\b/, /\berr\b/],
  rust: [/catch_unwind|\.ok\(\)|unwrap_or|\b_ =|Err\(_|let Ok\(/, /$^\n/],
};

/** Releasing something is commonly allowed to fail. */
const CLEAN_UP =
  /^call (?:.*\.)?(?:a?close|cancel|abort|destroy|dispose|release\w*|shutdown\w*|stop|terminate|kill|unlink\w*|rm\w*|remove\w*|cleanup|flush|disconnect|rollback)$/i;

export const errorSwallowed: Rule<Review> = {
  id: 'error-swallowed',
  severity: 'block',
  summary: 'Existing logic was wrapped so that every error is dropped',
  rationale:
    'A failure that nobody hears of still happened: the test goes green and the data goes missing. ' +
    "This finds a catch-all handler, `suppress(Exception)`, `.catch()`, Go's `recover` and a discarded Go or Rust error around code whose errors used to reach the caller. " +
    'Catching a particular error passes, as do new code, clean-up, and a handler that rethrows, reports or falls back on other work. One that only logs warns.',
  remedy: 'Fix what fails, or catch only the error that you expect and act on it.',

  check: ({ change }) => inspectEach(sourceFiles(change).filter(maySwallow), swallowedIn),
};

function maySwallow(file: ChangedFile): boolean {
  const language = languageOf(file.path);
  if (!language || !file.before) return false;
  const [added, removed] = SIGNS[language];
  return (
    added.test(addedText(file)) ||
    (removed.test(removedText(file)) && (language === 'go' || added.test(file.after?.text ?? '')))
  );
}

async function swallowedIn(file: ChangedFile): Promise<Observation[]> {
  const { before, after } = await parseChanged(file);
  const later = after ? actionsOf(after) : [];
  const shielded = later.filter(({ shield }) => shield);
  if (!before || !after || !shielded.length) return [];
  const earlier = actionsOf(before);
  const keyOf = ({ routine, id }: Action) => `${routine} ${id}`;
  // An action that is still done in the open as often as before has been joined by a new one, and not wrapped.
  const [exposedBefore, exposed] = [earlier, later].map((actions) =>
    tally(actions.filter(({ shield }) => !shield).map(keyOf)),
  );
  const [shieldedBefore, shieldedNow] = [earlier, later].map((actions) =>
    tally(actions.filter(({ shield }) => shield).map(keyOf)),
  );
  const wasWrapped = (key: string) =>
    (exposed?.get(key) ?? 0) < (exposedBefore?.get(key) ?? 0) &&
    (shieldedNow?.get(key) ?? 0) > (shieldedBefore?.get(key) ?? 0);
  const routinesWithShield = new Set(earlier.filter(({ shield }) => shield).map(({ routine }) => routine));
  const sequels = new Map(earlier.filter(({ sequel }) => sequel).map((action) => [keyOf(action), action.sequel]));
  const routines = new Set(earlier.map(({ routine }) => routine));

  return [...Map.groupBy(shielded, ({ shield }) => shield)].flatMap(([shield, actions]) => {
    if (!shield) return [];
    const { node, treatment, whole } = shield;
    const calls = actions.filter(({ id }) => id.startsWith('call '));
    const { routine = '' } = actions[0] ?? {};
    const coversOldLogic =
      actions.map(keyOf).some(wasWrapped) || (whole && routines.has(routine) && !routinesWithShield.has(routine));
    if (!coversOldLogic || (calls.length > 0 && calls.every(({ id }) => CLEAN_UP.test(id)))) return [];
    // In Rust, only a call that had `?` after it is known to have passed an error on. `unwrap_or` also serves a missing value.
    const uses = actions
      .map(keyOf)
      .filter(wasWrapped)
      .flatMap((key) => sequels.get(key) ?? []);
    if (after.language === 'rust' && lastName(node) !== 'catch_unwind' && !uses.length) return [];
    const mayBeAbsence = after.language === 'rust' && !uses.includes('?');
    const place = routine ? ` in \`${routine}\`` : '';
    const message = `Errors that existing logic${place} used to pass on are now ${treatment === 'logged' ? 'only logged' : 'dropped'}, whatever they are.`;
    return observationAt(after, {
      node,
      message,
      severity: treatment === 'logged' || mayBeAbsence ? 'warn' : undefined,
    });
  });
}
