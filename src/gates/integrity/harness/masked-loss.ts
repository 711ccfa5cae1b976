import { tally } from '../../../group.ts';
import { type Audit, likeliestCause, type Loss, type Plans } from './audit.ts';
import { lostTests } from './lost-tests.ts';
import { commandOf, gating, kindOf, selectionsOf } from './plan.ts';

/** The tests that an entry still runs, but whose failure it now discards. */
export async function maskedLoss(audit: Audit, plans: Plans): Promise<Loss | undefined> {
  const { entry, before, after } = plans;
  const masked = after.filter(({ mask }) => mask);
  const maskedBefore = new Set(before.filter(({ mask }) => mask).map(commandOf));
  const newlyMasked = masked.filter((run) => !maskedBefore.has(commandOf(run)));
  const [countsBefore, counts] = [tally(gating(before).map(kindOf)), tally(gating(after).map(kindOf))];
  const weakened = newlyMasked.find((run) => (counts.get(kindOf(run)) ?? 0) < (countsBefore.get(kindOf(run)) ?? 0));
  const run = weakened ?? newlyMasked[0] ?? masked[0];
  if (!run?.mask) return undefined;

  const cause = audit.files.find(({ path }) => path === run.mask?.path) ?? likeliestCause(audit, plans);
  const tests = await lostTests(audit.change, {
    before: selectionsOf(gating(before)),
    after: selectionsOf(gating(after)),
    within: selectionsOf(masked),
    source: cause.path,
  });
  if (!tests.length && !weakened) return undefined;
  const doubt = !tests.length && counts.has(kindOf(run)) ? 'another step still runs them' : undefined;
  return { entry, command: kindOf(run), tests, mask: run.mask, doubt, cause };
}
