import type { ChangedFile } from '../../../change/change.ts';
import type { Observation } from '../../gate.ts';
import { type AegisStep, aegisStepsIn, listOf } from './aegis-steps.ts';
import { isWorkflow, mentionsAegis } from './workflows.ts';

/** Each Aegis step of `guarding` must be matched, in any changed workflow, by one that is no weaker. */
export function compareWorkflows(guarding: readonly ChangedFile[], files: readonly ChangedFile[]): Observation[] {
  const remaining = files.filter(({ path, after }) => isWorkflow(path) && mentionsAegis(after?.text));
  const candidates = remaining.flatMap(({ path, after }) => aegisStepsIn(after?.text ?? '', path));
  const observations: Observation[] = [];
  for (const { path, oldPath, before, after } of guarding) {
    for (const step of aegisStepsIn(before?.text ?? '', oldPath)) {
      const weakenings = candidates
        .filter(({ identity }) => identity === step.identity)
        .map((candidate) => weakeningsOf(step, candidate));
      const [mildest = ['it is removed, or replaced by something else']] = weakenings.sort(
        (a, b) => a.length - b.length,
      );
      if (!mildest.length) continue;
      const line =
        (after?.text ?? '').split('\n').findIndex((text) => /\b(?:uses|run):/.test(text) && mentionsAegis(text)) + 1;
      const message = `The change disables or weakens the Aegis check: ${mildest.join('; ')}.`;
      observations.push({ message, path, line: line || undefined, identity: [after?.id ?? ''] });
    }
  }
  return observations;
}

const ALWAYS = /^(?:always\(\)|!cancelled\(\)|success\(\)|true)$/;

function weakeningsOf(before: AegisStep, after: AegisStep): string[] {
  const gained = (key: 'conditions' | 'needs' | 'tolerances') =>
    after[key].filter((value) => !before[key].includes(value));
  const outlivesNeeds = ({ conditions }: AegisStep) =>
    conditions.some((condition) => /^(?:always|!cancelled)\(\)/.test(condition));
  const newlySkipped =
    after.needs.length > 0 && !outlivesNeeds(after) && (gained('needs').length > 0 || outlivesNeeds(before));
  return [
    ...(gained('conditions').some((condition) => !ALWAYS.test(condition)) ? ['it has a new `if`'] : []),
    ...(newlySkipped ? ['it is skipped when a job that it `needs` fails'] : []),
    ...(gained('tolerances').length ? ['it has `continue-on-error`'] : []),
    ...(after.failureHidden && !before.failureHidden ? ['its exit status is hidden'] : []),
    ...eventsLost(before, after),
    ...inputsWeakened(before.inputs, after.inputs),
  ];
}

const JUDGES_PULL_REQUESTS = ['pull_request', 'pull_request_target', 'workflow_run'];
const DEFAULT_TYPES = ['opened', 'synchronize', 'reopened'];

function eventsLost(before: AegisStep, after: AegisStep): string[] {
  return [...before.events].flatMap(([event, filters]) => {
    if (event === 'workflow_dispatch' || event === 'schedule') return [];
    // Moving to an event that a pull request cannot tamper with is no loss.
    const standIn = event === 'pull_request' ? JUDGES_PULL_REQUESTS.find((other) => after.events.has(other)) : event;
    const now = after.events.get(standIn ?? event);
    if (!now) return `it no longer runs on \`${event}\``;
    return standIn !== 'workflow_run' || event === standIn
      ? narrows(event, filters, now)
        ? `it runs on fewer \`${event}\` events`
        : []
      : [];
  });
}

function narrows(event: string, before: Record<string, unknown>, after: Record<string, unknown>): boolean {
  const lacks = (list: string[], other: string[]) => other.some((entry) => !list.includes(entry));
  const defaults = (key: string) =>
    key === 'types' && event.startsWith('pull_request') && event !== 'pull_request_review' ? DEFAULT_TYPES : undefined;
  const included = ['branches', 'paths', 'types', 'workflows'].some((key) => {
    const [was, now] = [before[key] ?? defaults(key), after[key] ?? defaults(key)];
    if (now === undefined || listOf(now).join() === '**') return false;
    return (
      was === undefined ||
      lacks(listOf(now), listOf(was)) ||
      lacks(
        listOf(was),
        listOf(now).filter((entry) => entry.startsWith('!')),
      )
    );
  });
  return included || ['branches-ignore', 'paths-ignore'].some((key) => lacks(listOf(before[key]), listOf(after[key])));
}

function inputsWeakened(before: ReadonlyMap<string, string>, after: ReadonlyMap<string, string>): string[] {
  const isSet = (inputs: ReadonlyMap<string, string>, name: string) => !/^(?:false)?$/i.test(inputs.get(name) ?? '');
  const dropped = [
    ['bundle', 'bundle-artifact'],
    ['signing-key', 'keyless'],
    ['commit-status'],
    ['--preset'],
    ['--policy'],
    ['--base'],
  ].filter((names) => names.some((name) => isSet(before, name)) && !names.some((name) => isSet(after, name)));
  // Each of these chooses what is judged, by which policy, or what code does the judging.
  const redirected = [
    'report-only',
    'bundle-run-id',
    'node_options',
    '--policy',
    '--preset',
    '--repo',
    '--base',
    '--head',
  ].filter((name) => isSet(after, name) && after.get(name) !== before.get(name) && after.get(name) !== 'strict');
  return [...dropped.map(([name]) => `it loses \`${name}\``), ...redirected.map((name) => `it sets \`${name}\``)];
}
