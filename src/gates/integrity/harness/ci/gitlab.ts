import { isRecord } from '../../../../json.ts';
import { entriesOf, isTrue, listOf, scalarOf, stringsOf, valueAt, variablesOf } from '../formats/values.ts';
import { inFolder, type Project, unlessUnreadable } from '../project.ts';
import { externalTests, type PipelineReader, type PipelineStep } from './pipeline.ts';

const ROOT = '.gitlab-ci.yml';
const NOT_A_JOB = /^\.|^(?:default|include|stages|variables|workflow|image|services|cache|before_script|after_script)$/;
const NOT_AUTOMATIC = /^(?:never|manual)$/;

interface Definition {
  path: string;
  settings: unknown;
}

export const gitlabSteps: PipelineReader = async (project) => {
  const { definitions, external } = await definitionsOf(project);
  const steps = external.map((name): PipelineStep => ({
    path: ROOT,
    cwd: '.',
    script: externalTests(name),
    beforeMerge: true,
  }));
  if (neverRuns(valueAt(definitions.get('workflow')?.settings, 'rules'))) return [];
  for (const [name, { path }] of definitions) {
    if (NOT_A_JOB.test(name)) continue;
    const layers = layersOf(name, definitions);
    const setting = (key: string) => layers.map((layer) => valueAt(layer, key)).find((value) => value !== undefined);
    const only = stringsOf(setting('only'));
    if (NOT_AUTOMATIC.test(scalarOf(setting('when')) ?? '') || neverRuns(setting('rules'))) continue;
    if (only.length && only.every((kind) => /^(?:schedules|tags|web|api|triggers)$/.test(kind))) continue;
    const [allowed, rules] = [setting('allow_failure'), listOf(setting('rules'))];
    const mayFail =
      isTrue(allowed) ||
      stringsOf(valueAt(allowed, 'exit_codes')).includes('1') ||
      (rules.length > 0 && rules.every((rule) => isTrue(valueAt(rule, 'allow_failure'))));
    steps.push({
      path,
      cwd: '.',
      script: stringsOf([setting('before_script'), setting('script')]).join('\n'),
      env: variablesOf(definitions.get('variables')?.settings, setting('variables')),
      errexit: true,
      pipefail: true,
      mask: mayFail ? '`allow_failure`' : undefined,
      beforeMerge: !only.length || only.some((kind) => /^(?:merge_requests|branches|pushes)$/.test(kind)),
    });
  }
  return steps;
};

async function definitionsOf(project: Project): Promise<{ definitions: Map<string, Definition>; external: string[] }> {
  const definitions = new Map<string, Definition>();
  const external: string[] = [];
  const paths = new Set((await project.paths()).has(ROOT) ? [ROOT] : []);
  for (const path of paths) {
    const document = await unlessUnreadable(project.document(path));
    for (const [name, settings] of entriesOf(document))
      if (!definitions.has(name)) definitions.set(name, { path, settings });
    for (const include of listOf(valueAt(document, 'include'))) {
      const local = scalarOf(isRecord(include) ? include.local : include);
      if (local) paths.add(inFolder('.', local));
      else external.push(JSON.stringify(include));
    }
  }
  return { definitions, external };
}

/** A job's own settings, then those that it extends. */
function layersOf(job: string, definitions: ReadonlyMap<string, Definition>): unknown[] {
  const names = new Set([job]);
  for (const name of names) {
    for (const parent of stringsOf(valueAt(definitions.get(name)?.settings, 'extends')).reverse()) names.add(parent);
  }
  return [...names, 'default'].map((name) => definitions.get(name)?.settings);
}

/** The first rule that matches decides, and one with no condition always matches. */
function neverRuns(value: unknown): boolean {
  const rules = listOf(value);
  const last = rules.findIndex((rule) => ['if', 'changes', 'exists'].every((key) => valueAt(rule, key) === undefined));
  const reachable = last < 0 ? rules : rules.slice(0, last + 1);
  return rules.length > 0 && reachable.every((rule) => NOT_AUTOMATIC.test(scalarOf(valueAt(rule, 'when')) ?? ''));
}
