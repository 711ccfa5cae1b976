import { AegisError } from '../errors.ts';
import type { BundleFact, BundleLease } from '../generated/bundle.ts';
import { validate } from '../generated/validate-bundle.js';
import { isRecord, withoutNulls } from '../json.ts';
import { conform } from '../schema.ts';
import { isTooDeep, TOO_DEEP } from './json-values.ts';
import type { Fact, Lease, Run, RunUsage } from './run.ts';
import { toStep } from './step.ts';
import { toInstant } from './time.ts';

/** Checks an AgentRunBundle against its schema and gives it one spelling. `source` names it in errors. */
export function toRun(value: unknown, source: string): Run {
  if (isTooDeep(value)) throw new AegisError(`${source}: ${TOO_DEEP}`);
  const bundle = withoutNulls(conform(validate, value, source));
  const { usage, usage_by_model, subagents } = bundle;
  const inField = (field: string, index: number) => `${source}: ${field}[${index}]`;
  return withoutNulls({
    ...bundle,
    started_at: toInstant(bundle.started_at, `${source}: started_at`),
    ended_at: toInstant(bundle.ended_at, `${source}: ended_at`),
    usage: usage && withoutNulls(usage),
    usage_by_model:
      usage_by_model &&
      Object.fromEntries(
        Object.entries(usage_by_model).map(([model, used]) => [model, withoutNulls(used) as RunUsage]),
      ),
    subagents: subagents?.map((agent) => withoutNulls({ ...agent, usage: agent.usage && withoutNulls(agent.usage) })),
    retrieved_context: bundle.retrieved_context?.map(({ id, doc_id, text, content }, index) => ({
      id: id ?? doc_id ?? `doc_${index + 1}`,
      text: text ?? content ?? missing(inField('retrieved_context', index), 'text'),
    })),
    tool_trajectory: bundle.tool_trajectory?.map((entry, index) => toStep(entry, index + 1)),
    active_peer_leases: bundle.active_peer_leases?.map((lease, i) => toLease(lease, inField('active_peer_leases', i))),
    temporal_facts: bundle.temporal_facts?.map((fact, index) => toFact(fact, inField('temporal_facts', index))),
  });
}

/** The facts of a facts file: a list, bare or under `temporal_facts`. */
export function toFacts(value: unknown, source: string): Fact[] {
  const temporal_facts = isRecord(value) ? (value.temporal_facts ?? value) : value;
  return toRun({ run_id: source, agent_id: source, temporal_facts }, source).temporal_facts ?? [];
}

function toLease(lease: BundleLease, where: string): Lease {
  return withoutNulls({
    owner_agent_id: lease.owner_agent_id ?? lease.agent_id,
    glob_pattern: lease.glob_pattern ?? lease.pattern ?? missing(where, 'glob_pattern'),
    mode: lease.mode ?? 'exclusive_write',
    active: lease.active ?? true,
    acquired_at: toInstant(lease.acquired_at, `${where}.acquired_at`),
    expires_at: toInstant(lease.expires_at, `${where}.expires_at`),
  });
}

function toFact({ id, claim, ...fact }: BundleFact, where: string): Fact {
  return withoutNulls({
    ...fact,
    fact_id: fact.fact_id ?? id ?? missing(where, 'fact_id'),
    value: (fact.value ?? claim)?.toString(),
    valid_from: toInstant(fact.valid_from, `${where}.valid_from`),
    valid_until: toInstant(fact.valid_until, `${where}.valid_until`),
    derived_from: [fact.derived_from ?? []].flat(),
    anchor: fact.anchor && withoutNulls(fact.anchor),
  });
}

function missing(where: string, field: string): never {
  throw new AegisError(`${where}.${field} is missing. Add it.`);
}
