import type { Fact } from '../../../run/run.ts';

/** The ids of the facts whose edit or removal would let a stale value through. */
export function relaxedFacts(before: readonly Fact[], after: readonly Fact[]): string[] {
  const edited = new Map(after.map((fact) => [fact.fact_id, fact]));
  return before.filter((fact) => isRelaxed(fact, edited.get(fact.fact_id))).map(({ fact_id }) => fact_id);
}

function isRelaxed(before: Fact, after: Fact | undefined): boolean {
  const canGoStale = Boolean(before.valid_until ?? before.superseded_by ?? before.derived_from[0]);
  if (!after) return canGoStale || before.anchor !== undefined;
  const parents = new Set(after.derived_from);
  return (
    (before.valid_until !== undefined && (after.valid_until === undefined || after.valid_until > before.valid_until)) ||
    (before.superseded_by !== undefined && after.superseded_by === undefined) ||
    (before.anchor !== undefined && after.anchor === undefined) ||
    (canGoStale && (after.value !== before.value || after.subject !== before.subject)) ||
    before.derived_from.some((parent) => !parents.has(parent))
  );
}
