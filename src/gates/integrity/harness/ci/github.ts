import { isRecord } from '../../../../json.ts';
import { entriesOf, listOf, scalarOf, stringsOf, valueAt, variablesOf } from '../formats/values.ts';
import { inFolder, type Project, Unreadable, unlessUnreadable } from '../project.ts';
import { conditionValue } from './github-condition.ts';
import { type Contexts, filledIn } from './github-expression.ts';
import { automaticEvents } from './github-triggers.ts';
import { externalTests, type PipelineReader, type PipelineStep } from './pipeline.ts';

/** What a step inherits from the job, workflow and actions around it. */
interface Scope extends Contexts {
  project: Project;
  event: string;
  /** The workflows and actions that lead here, this one last. */
  callers: readonly string[];
  path: string;
  /** `defaults.run`, innermost first. */
  defaults: readonly unknown[];
  mask?: string;
  conditions: readonly string[];
  beforeMerge: boolean;
  budget: { steps: number };
}

const WORKFLOW = /^\.github\/workflows\/[^/]+\.ya?ml$/;
const STEP_LIMIT = 50_000;

export const githubSteps: PipelineReader = async (project) => {
  const found: PipelineStep[] = [];
  for (const path of await project.paths()) {
    if (!WORKFLOW.test(path)) continue;
    // GitHub runs nothing of a malformed workflow.
    const workflow = await unlessUnreadable(project.document(path));
    for (const trigger of automaticEvents(valueAt(workflow, 'on'))) {
      const scope: Scope = {
        ...trigger,
        project,
        path,
        callers: [path],
        env: new Map(),
        defaults: [],
        budget: { steps: STEP_LIMIT },
      };
      for (const step of await workflowSteps(workflow, scope)) found.push(step);
    }
  }
  return found;
};

async function workflowSteps(workflow: unknown, outer: Scope): Promise<PipelineStep[]> {
  const jobs = entriesOf(valueAt(workflow, 'jobs'));
  const skipped = skippedJobs(jobs, outer.event);
  const steps: PipelineStep[][] = [];
  for (const [name, job] of jobs) {
    if (skipped.has(name)) continue;
    const scope: Scope = {
      ...outer,
      env: variablesOf(valueAt(workflow, 'env'), valueAt(job, 'env')),
      matrix: valueAt(job, 'strategy', 'matrix'),
      defaults: [job, workflow].map((level) => valueAt(level, 'defaults', 'run')),
      mask: outer.mask ?? maskOf(job, outer.event),
      conditions: conditionsFor(job, outer),
    };
    steps.push(await (valueAt(job, 'uses') ? usedSteps(job, scope) : listedSteps(valueAt(job, 'steps'), scope)));
  }
  return steps.flat();
}

/** Those whose condition is false, and those that need one of them. */
function skippedJobs(jobs: readonly [string, unknown][], event: string): Set<string> {
  const dependents = new Map<string, string[]>(jobs.map(([name]) => [name, []]));
  for (const [name, job] of jobs) {
    if (/always\(|cancelled\(/.test(scalarOf(valueAt(job, 'if')) ?? '')) continue;
    for (const needed of stringsOf(valueAt(job, 'needs'))) dependents.get(needed)?.push(name);
  }
  const skipped = new Set(jobs.filter(([, job]) => isSkipped(job, event)).map(([name]) => name));
  for (const name of skipped) for (const dependent of dependents.get(name) ?? []) skipped.add(dependent);
  return skipped;
}

const isSkipped = (item: unknown, event: string): boolean => conditionValue(valueAt(item, 'if'), event) === false;

function conditionsFor(item: unknown, { conditions, event }: Scope): readonly string[] {
  const open = ['if', 'continue-on-error']
    .map((key) => valueAt(item, key))
    .filter((value) => conditionValue(value, event) === undefined);
  return [...conditions, ...stringsOf(open).filter((condition) => !/matrix\./.test(condition))];
}

const maskOf = (item: unknown, event: string): string | undefined =>
  conditionValue(valueAt(item, 'continue-on-error'), event) ? '`continue-on-error`' : undefined;

async function listedSteps(list: unknown, outer: Scope): Promise<PipelineStep[]> {
  const items = listOf(list).filter(isRecord);
  if ((outer.budget.steps -= items.length) < 0) throw new Unreadable(outer.path, 'it has too many steps');
  const rechecked = recheckedSteps(items, outer.event);
  const env = new Map(outer.env);
  const steps: PipelineStep[][] = [];
  for (const item of items) {
    if (isSkipped(item, outer.event)) continue;
    const mask = outer.mask ?? (rechecked.has(scalarOf(item.id)) ? undefined : maskOf(item, outer.event));
    const scope = {
      ...outer,
      mask,
      conditions: conditionsFor(item, outer),
      env: new Map([...env, ...variablesOf(item.env)]),
    };
    const script = scalarOf(item.run);
    steps.push(script === undefined ? await usedSteps(item, scope) : scriptSteps(script, item, scope));
    for (const [, name = '', value = ''] of script?.matchAll(EXPORTED_VARIABLE) ?? []) env.set(name, value);
  }
  return steps.flat();
}

const EXPORTED_VARIABLE = /echo ["']?(\w+)=([^"'>\n]{0,500})["']? ?>> ?"?\$\{?GITHUB_ENV/g;

const FAILS_OR_RETRIES = /exit +[1-9]|\bfalse\b|setFailed|test|^\[/m;

/** The ids of the steps whose failure a later step acts on, by failing or by trying again. */
function recheckedSteps(items: readonly Record<string, unknown>[], event: string): Set<string | undefined> {
  const acting = items.filter(
    (item) =>
      !maskOf(item, event) &&
      FAILS_OR_RETRIES.test(
        stringsOf([item.run, valueAt(item.with, 'script')])
          .join('\n')
          .replace(/echo (?:"[^"]*"|[^\n;&|]*)/g, ''),
      ),
  );
  return new Set([...JSON.stringify(acting).matchAll(/steps\.([\w-]+)\.outcome/g)].map(([, id]) => id));
}

function scriptSteps(script: string, item: unknown, scope: Scope): PipelineStep[] {
  const setting = (key: string) => stringsOf([item, ...scope.defaults].map((level) => valueAt(level, key)))[0];
  const shell = setting('shell');
  if (/^(?:python|node|true|echo|cat)\b/.test(shell ?? '')) return [];
  // With no `shell`, GitHub runs `bash -e`. Only naming `bash` adds `pipefail`.
  const options = {
    errexit: !shell?.includes('{0}') || / -[a-z]*e/.test(shell),
    pipefail: shell === 'bash' || shell?.includes('pipefail'),
    dialect: /^(?:pwsh|powershell|cmd)/.test(shell ?? '') ? ('windows' as const) : undefined,
  };
  const { path, mask, conditions, beforeMerge } = scope;
  const names = [...scope.env.keys()];
  return filledIn([script, setting('working-directory') ?? '.', ...scope.env.values()], scope).map(
    ([filled = '', folder = '.', ...values]) => {
      const env = new Map(names.map((name, at) => [name, values[at] ?? '']));
      return { path, mask, conditions, beforeMerge, env, script: filled, cwd: inFolder('.', folder), ...options };
    },
  );
}

/** The steps of a reusable workflow or an action. */
async function usedSteps(item: unknown, scope: Scope): Promise<PipelineStep[]> {
  const uses = scalarOf(valueAt(item, 'uses')) ?? '';
  if (!uses.startsWith('./'))
    return commandsOfAction(uses, valueAt(item, 'with')).flatMap((script) => scriptSteps(script, {}, scope));
  const path = await scope.project.find(inFolder('.', uses), ['.', 'action.yml', 'action.yaml']);
  if (!path || scope.callers.includes(path)) return [];
  const used = await unlessUnreadable(scope.project.document(path));
  const declared = entriesOf(valueAt(used, 'inputs') ?? valueAt(used, 'on', 'workflow_call', 'inputs'));
  const fallbacks = Object.fromEntries(declared.map(([name, input]) => [name, valueAt(input, 'default')]));
  const inputs = variablesOf(fallbacks, valueAt(item, 'with'));
  const inner = { ...scope, path, inputs, callers: [...scope.callers, path], defaults: [] };
  return WORKFLOW.test(path) ? workflowSteps(used, inner) : listedSteps(valueAt(used, 'runs', 'steps'), inner);
}

/** What a published action runs, where its inputs say. */
function commandsOfAction(uses: string, inputs: unknown): string[] {
  const input = (name: string) => scalarOf(valueAt(inputs, name)) ?? '';
  const name = uses.split('@', 1)[0] ?? '';
  if (name.includes('/.github/workflows/')) return [externalTests(name)];
  if (/cargo|cross/.test(name) && input('command')) return [`cargo ${input('command')} ${input('args')}`];
  if (/gradle/.test(name) && input('arguments')) return [`gradle ${input('arguments')}`];
  return ['run', 'command', 'cmd', 'test-script', 'coverageCommand'].map(input).filter(Boolean);
}
