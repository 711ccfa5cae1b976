import { type Activity, activitiesOf } from '../../run/activity.ts';
import type { Run, Step } from '../../run/run.ts';
import { redactSecrets } from '../../secrets/redact.ts';
import { counted } from '../../text.ts';
import type { Finding } from '../../verdict.ts';
import { type Content, type Markup, markup } from './markup.ts';
import { toneOf } from './parts.ts';
import { shownBlock, shownLine, stepRow } from './step.ts';

/** A long run shows this many steps at each end, and besides them only the cited steps with their neighbours. */
const STEPS_AT_EACH_END = 150;
const NEIGHBOURS = [-2, -1, 0, 1, 2];
const OVERVIEW_BARS = 160;

type FindingsByStep = ReadonlyMap<number | undefined, Finding[]>;

const stepAnchor = (run: number, step: number): string => `step-${run + 1}-${step}`;

/** Which of the runs a finding cites, or -1. It names its run only where there are several. */
function runCited(runs: readonly Run[], { run }: Finding): number {
  return runs.length === 1 ? 0 : runs.findIndex(({ run_id }) => redactSecrets(run_id) === run);
}

export function citedStepAnchor(runs: readonly Run[], finding: Finding): string | undefined {
  const run = runCited(runs, finding);
  return finding.step && runs[run]?.tool_trajectory?.[finding.step - 1] ? stepAnchor(run, finding.step) : undefined;
}

/** Each run from its task to its response, with the steps that findings cite marked. */
export function timelines(runs: readonly Run[], findings: readonly Finding[]): Content {
  const byRun = Map.groupBy(findings, (finding) => runCited(runs, finding));
  return runs.map((run, index) => {
    const { run_id, agent_id, model_id, task_prompt, tool_trajectory, final_response } = run;
    const steps = tool_trajectory ?? [];
    const cited = Map.groupBy(byRun.get(index) ?? [], ({ step }) => step);
    const facts = [agent_id, model_id, tool_trajectory ? counted(steps.length, 'step') : 'no steps recorded'];
    return markup`<h2>Run ${shownLine(run_id)} <small class="muted">${shownLine(facts.filter(Boolean).join(' · '))}</small></h2>
<section class="card">
${steps.length > 1 && overview(steps, cited, index)}${speech('Task', task_prompt)}
${steps.length > 0 && markup`<ol class="steps">${rows(activitiesOf(run), cited, index)}</ol>`}${speech('Response', final_response)}
</section>`;
  });
}

const speech = (caption: string, text?: string): Content =>
  text && markup`<div class="speech"><div class="caption">${caption}</div><p dir="auto">${shownBlock(text)}</p></div>`;

/** The whole run in one line. A tall bar leads to a cited step. */
function overview(steps: readonly Step[], cited: FindingsByStep, run: number): Markup {
  const span = Math.ceil(steps.length / OVERVIEW_BARS);
  const bars = Array.from({ length: Math.ceil(steps.length / span) }, (_, bar) => {
    const findings = steps.slice(bar * span, (bar + 1) * span).flatMap(({ number }) => cited.get(number) ?? []);
    const step = findings[0]?.step;
    return step
      ? markup`<a class="${toneOf(findings)}" href="#${stepAnchor(run, step)}" title="Step ${step}"></a>`
      : markup`<i></i>`;
  });
  return markup`<nav class="overview" aria-label="Steps with findings">${bars}</nav>`;
}

function rows(activities: readonly Activity[], cited: FindingsByStep, run: number): Content {
  const shown = activities.filter(
    ({ step: { number } }) =>
      number <= STEPS_AT_EACH_END ||
      number > activities.length - STEPS_AT_EACH_END ||
      NEIGHBOURS.some((offset) => cited.has(number + offset)),
  );
  return shown.map((activity, position) => {
    const { number } = activity.step;
    const skipped = number - (shown[position - 1]?.step.number ?? 0) - 1;
    return [
      skipped > 0 && markup`<li class="gap">${counted(skipped, 'step')} with no findings left out</li>`,
      stepRow(activity, stepAnchor(run, number), cited.get(number)),
    ];
  });
}
