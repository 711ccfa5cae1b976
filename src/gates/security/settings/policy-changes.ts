import type { AccessList, Exception } from '../../../generated/policy.ts';
import { matchesWildcard } from '../../../glob.ts';
import { LEVEL_RANK, type Level, presetLevel } from '../../../policy/levels.ts';
import { pathMatcher } from '../../../policy/paths.ts';
import type { Policy } from '../../../policy/policy.ts';
import type { Catalog } from '../../catalog.ts';

/** The keys under which `after` asks less than `before`. Where that cannot be told, the key is listed. */
export function relaxedKeys(before: Policy, after: Policy, catalog: Catalog): string[] {
  const lowered = before.preset === 'strict' && after.preset !== 'strict';
  const checks: Record<keyof Policy, string[]> = {
    preset: lowered ? [''] : [],
    rules: [...catalog.keys()].filter(
      (rule) => rankOf(after, rule, catalog, before) < rankOf(before, rule, catalog, before),
    ),
    overrides: [...catalog.keys()].filter((rule) => overridesRelax(before, after, rule, catalog)),
    limits: Object.entries(before.limits).flatMap(([name, limit]) =>
      (after.limits[name as keyof Policy['limits']] ?? Infinity) > limit ? name : [],
    ),
    require_gates: lost(before.require_gates, after.require_gates),
    tools: accessRelaxed(before.tools, after.tools),
    commands: accessRelaxed(before.commands, after.commands),
    hosts: accessRelaxed(before.hosts, after.hosts),
    protected_paths: lost(before.protected_paths, after.protected_paths, coversPath).length ? [''] : [],
    facts_file: before.facts_file && !after.facts_file ? [''] : [],
    require_run: (['authors', 'branches'] as const).filter(
      (key) => lost(before.require_run?.[key], after.require_run?.[key], coversName).length,
    ),
    waivers: waiversRelaxed(before, after),
    exceptions: lost(after.exceptions, before.exceptions, coversException).length ? [''] : [],
  };
  return Object.entries(checks).flatMap(([key, members]) =>
    members.map((member) => (member ? `${key}.${member}` : key)),
  );
}

/** The entries of `from` that no entry of `to` covers. */
function lost<Entry>(
  from: readonly Entry[] = [],
  to: readonly Entry[] = [],
  covers: (wide: Entry, narrow: Entry) => boolean = Object.is,
): Entry[] {
  const kept = new Set(to.map((entry) => JSON.stringify(entry)));
  return from.filter((entry) => !kept.has(JSON.stringify(entry)) && !to.some((other) => covers(other, entry)));
}

// `?` would match a `*`, which stands for more than it does.
const coversName = (wide: string, narrow: string) => !wide.includes('?') && matchesWildcard(wide, narrow);
const coversPath = (wide: string, narrow: string) =>
  wide === narrow || (!/[*?[{(]/.test(wide.replace(/\/?\*\*$/, '')) && pathMatcher([wide])(narrow));

function coversException(wide: Exception, narrow: Exception): boolean {
  if (wide.finding !== narrow.finding || wide.rule !== narrow.rule) return false;
  return !wide.paths || (narrow.paths !== undefined && !lost(narrow.paths, wide.paths, coversPath).length);
}

function accessRelaxed(before: AccessList = {}, after: AccessList = {}): string[] {
  const covers = (wide: string, narrow: string) => coversName(wide, narrow) || narrow.startsWith(`${wide} `);
  const allowsMore = before.allow && (!after.allow || lost(after.allow, before.allow, covers).length > 0);
  return [...(allowsMore ? ['allow'] : []), ...(lost(before.deny, after.deny, covers).length ? ['deny'] : [])];
}

function waiversRelaxed({ waivers: before = {} }: Policy, { waivers: after = {} }: Policy): string[] {
  const relaxed = {
    allow_author: after.allow_author && !before.allow_author,
    required: (after.required ?? 1) < (before.required ?? 1),
    approvers: before.approvers && (!after.approvers || lost(after.approvers, before.approvers).length > 0),
  };
  return Object.entries(relaxed).flatMap(([key, isRelaxed]) => (isRelaxed ? key : []));
}

/** A level that the policy sets holds for every finding of a rule, where the default lets milder ones warn. */
function rankOf(policy: Policy, id: string, catalog: Catalog, presetOf: Policy): number {
  const [configured, rule] = [policy.rules?.[id], catalog.get(id)];
  const byDefault = rule && presetLevel(presetOf, rule) === 'block' ? LEVEL_RANK.block - 0.5 : LEVEL_RANK.warn;
  return configured ? LEVEL_RANK[configured] : byDefault;
}

/** Globs are not compared with each other: an entry may apply wherever any other does. */
function overridesRelax(before: Policy, after: Policy, rule: string, catalog: Catalog): boolean {
  const [was, now] = [entriesFor(before, rule), entriesFor(after, rule)];
  const highest = [...was.values()].reduce((a, b) => Math.max(a, b), rankOf(before, rule, catalog, before));
  const lowest = [...now.values()].reduce((a, b) => Math.min(a, b), rankOf(after, rule, catalog, before));
  const order = (entries: Map<string, number>, others: Map<string, number>) =>
    [...entries.keys()].filter((glob) => others.has(glob)).join('\n');
  return (
    [...now].some(([glob, rank]) => rank < (was.get(glob) ?? highest)) ||
    [...was].some(([glob, rank]) => !now.has(glob) && rank > lowest) ||
    (new Set(now.values()).size > 1 && order(was, now) !== order(now, was))
  );
}

/** The rank that the overrides give a rule under each glob, in the order in which they win. */
function entriesFor({ overrides = [] }: Policy, rule: string): Map<string, number> {
  const entries = new Map<string, number>();
  for (const { paths, rules } of overrides.toReversed()) {
    const level: Level | undefined = rules[rule];
    for (const glob of level ? paths.toSorted() : [])
      if (level && !entries.has(glob)) entries.set(glob, LEVEL_RANK[level]);
  }
  return entries;
}
