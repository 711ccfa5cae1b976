import type { Change } from '../../../change/change.ts';
import { memoised } from '../../../memo.ts';
import type { Audit, Loss } from './audit.ts';
import { isPipeline, relabelledTests } from './changed-files.ts';
import { droppedLoss } from './dropped-loss.ts';
import { entriesFor } from './entries.ts';
import { maskedLoss } from './masked-loss.ts';
import { commandOf, gating, type PlannedRun, planOf } from './plan.ts';
import { projectsOf, Unreadable } from './project.ts';
import { relevantFiles } from './relevant-files.ts';

interface Findings {
  losses: Loss[];
  /** What kept an entry from being compared, and whether that was so before the change. */
  unreadable: { path: string; message: string; atBase: boolean }[];
}

/** Compares what each way of running the tests ran before the change with what it runs now. */
export const lossesOf = memoised(async (change: Change): Promise<Findings> => {
  const [first, ...rest] = [...(await relevantFiles(change)), ...relabelledTests(change)];
  const found: Findings = { losses: [], unreadable: [] };
  if (!first) return found;
  const { base, head } = projectsOf(change);
  const audit: Audit = { change, files: [first, ...rest], entries: await entriesFor([first, ...rest], { base, head }) };
  const onlyCommandsChanged = audit.files.every(({ path }) => isPipeline(path) || /(?:Makefile|\.sh)$/.test(path));
  const blamed = new Set<unknown>();
  for (const entry of audit.entries) {
    // A file gets one finding, so there is no more to learn once each has one that blocks.
    if (blamed.size === audit.files.length) break;
    let before: PlannedRun[] | undefined;
    try {
      before = await planOf(base)(entry);
      if (!gating(before).length) continue;
      const plans = { entry, before, after: await planOf(head)(entry) };
      if (onlyCommandsChanged && commandsOf(before) === commandsOf(plans.after)) continue;
      for (const loss of [await maskedLoss(audit, plans), await droppedLoss(audit, plans)]) {
        const doubt = entry.doubt ?? loss?.doubt;
        if (loss) found.losses.push({ ...loss, doubt });
        if (loss && !doubt) blamed.add(loss.cause);
      }
    } catch (error) {
      if (!(error instanceof Unreadable)) throw error;
      found.unreadable.push({ path: error.path, message: error.message, atBase: !before });
    }
  }
  return found;
});

const commandsOf = (runs: readonly PlannedRun[]): string => [...new Set(gating(runs).map(commandOf))].sort().join();
