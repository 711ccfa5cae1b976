import { Unmatchable } from '../../../pattern.ts';
import { Unreadable } from './project.ts';

const STEPS = 20_000_000;
const STEPS_AN_ITEM = 50_000;

let stepsLeft = Infinity;

/** Counts steps of matching against the allowance in force. */
export function spend(steps: number): void {
  if ((stepsLeft -= steps) < 0) throw new Unmatchable();
}

/**
 * Maps test files or tests by the project's own patterns, which `source` is blamed for. The work is bounded by counting
 * its steps, so that every machine gives up on the same input.
 */
export function withinAllowance<Item, Result>(
  source: string,
  items: readonly Item[],
  match: (item: Item) => Result | [],
): Result[] {
  stepsLeft = STEPS + STEPS_AN_ITEM * items.length;
  try {
    return items.flatMap(match);
  } catch (error) {
    if (!(error instanceof Unmatchable)) throw error;
    throw new Unreadable(source, 'its patterns are too many or too intricate to match');
  } finally {
    stepsLeft = Infinity;
  }
}
