import { activitiesOf, tookEffect } from '../../../run/activity.ts';
import type { Run } from '../../../run/run.ts';
import { holdsWord } from '../../../text.ts';

// Up to this many names, searching for each is faster than cutting the text into words.
const FEW = 40;

/** Those of `names` that occur in `texts` as whole words. */
export function foundAmong(names: readonly string[], texts: Iterable<string | undefined>): Set<string> {
  const missing = new Set(names);
  for (const text of names.length ? texts : []) {
    if (!text) continue;
    if (missing.size > FEW) for (const [word] of text.matchAll(/[\w./-]+/g)) forget(missing, word);
    else for (const name of missing) if (holdsWord(text, name)) missing.delete(name);
    if (!missing.size) break;
  }
  return new Set(names.filter((name) => !missing.has(name)));
}

function forget(missing: Set<string>, word: string): void {
  for (const part of [word, ...word.split(/[./]/), ...word.split(/\W/)]) missing.delete(part);
}

/** Those of `names` that the runs show: in what they retrieved, what their tools returned, or what they wrote. */
export const shownAmong = (names: readonly string[], runs: readonly Run[]): Set<string> =>
  foundAmong(names, textsOf(runs));

const searches = ({ program }: { program: string }) => /^(?:[ef]?grep|rg|ag|find|echo)$/.test(program);

function* textsOf(runs: readonly Run[]): Generator<string | undefined> {
  for (const run of runs) {
    for (const { text } of run.retrieved_context ?? []) yield text;
    for (const activity of activitiesOf(run)) {
      if (!tookEffect(activity)) continue;
      yield activity.step.output;
      for (const { before, after } of activity.edits) yield* [before, after];
      // A name that a command only searched for is not shown to exist.
      if (activity.step.status !== 'error' && !activity.commands.some(searches)) yield activity.script;
    }
  }
}
