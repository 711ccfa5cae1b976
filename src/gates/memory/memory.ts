import type { Change } from '../../change/change.ts';
import type { Evidence } from '../../evidence.ts';
import type { Fact, Run } from '../../run/run.ts';
import { timeOf } from '../time-of-run.ts';
import { inCalls, inFile, inProse, type Sighting, TOPIC_LENGTH } from './sightings.ts';
import { type Standing, standingAt } from './standing.ts';

/** The facts as they stood for one run, or for the change and its description, and where they were relied on. */
export interface Reliance extends Standing {
  run?: Run;
  sightings: Sighting[];
  /** Declared with `used_by_agent`, or seen. */
  used: ReadonlySet<Fact>;
}

/** What G7's rules share. */
export interface Memory {
  reliances: readonly Reliance[];
  hasRun: boolean;
  change?: Change;
}

export function memoryOf(evidence: Evidence): Memory | undefined {
  const { runs, facts, change, pullRequest, now } = evidence;
  const reported = runs.flatMap((run) => run.temporal_facts ?? []);
  if (!facts.length && !reported.length) return undefined;

  const reliances = runs
    .filter((run) => run.temporal_facts?.length || (facts.length && (run.final_response ?? run.tool_trajectory)))
    .map((run) => ofRun(run, standingAt(timeOf(run, now), facts, run.temporal_facts ?? [])));
  if (change ?? pullRequest?.description) {
    const time =
      runs
        .map((run) => timeOf(run, now))
        .sort()
        .at(-1) ?? now;
    reliances.push(ofChange(evidence, standingAt(time, facts, reported)));
  }
  return reliances.length ? { reliances, hasRun: runs.length > 0, change } : undefined;
}

function ofRun(run: Run, standing: Standing): Reliance {
  const { task_prompt = '', final_response = '', temporal_facts = [] } = run;
  const topic = task_prompt.length <= TOPIC_LENGTH ? task_prompt : '';
  const sightings = inProse(final_response, 'response', topic, standing).concat(inCalls(run, standing));
  const declared = temporal_facts.filter((fact) => fact.used_by_agent);
  return { ...standing, run, sightings, used: new Set(declared.concat(sightings.map(({ fact }) => fact))) };
}

function ofChange({ change, pullRequest, policy: { facts_file } }: Evidence, standing: Standing): Reliance {
  const isFactsFile = (path: string) =>
    facts_file !== undefined && `/${path}`.endsWith(`/${facts_file.replace(/^[./]*\//, '')}`);
  const files = change?.files.filter(({ path, after }) => after && !isFactsFile(path)) ?? [];
  const sightings = files
    .flatMap((file) => inFile(file, standing))
    .concat(inProse(pullRequest?.description ?? '', 'description', '', standing));
  return { ...standing, sightings, used: new Set(sightings.map(({ fact }) => fact)) };
}

/** The facts that were relied on and are not stale, each once. */
export const soundFactsUsed = ({ reliances }: Memory): Set<Fact> =>
  new Set(reliances.flatMap(({ used, stale }) => [...used].filter((fact) => !stale.has(fact))));
