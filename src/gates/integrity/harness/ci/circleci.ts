import { namesTests } from '../../../../syntax/test-command.ts';
import { entriesOf, isFalse, isTrue, listOf, scalarOf, stringsOf, valueAt, variablesOf } from '../formats/values.ts';
import { unlessUnreadable } from '../project.ts';
import { externalTests, type PipelineReader, type PipelineStep, UNKNOWN_VALUE } from './pipeline.ts';

const PATH = '.circleci/config.yml';

export const circleSteps: PipelineReader = async (project) => {
  const config = (await project.paths()).has(PATH) ? await unlessUnreadable(project.document(PATH)) : undefined;
  const steps: PipelineStep[] = [];
  const followed = new Set<string>();

  function addSteps(items: unknown, job: unknown): void {
    for (const [name, settings] of listOf(items).map(namedItem)) {
      const condition = valueAt(settings, 'condition');
      if (name === 'run') addScript(scalarOf(settings) ?? scalarOf(valueAt(settings, 'command')) ?? '', settings, job);
      else if (name === 'when' ? !isFalse(condition) : name === 'unless' && !isTrue(condition))
        addSteps(valueAt(settings, 'steps'), job);
      else follow('commands', name, job);
    }
  }

  function follow(kind: 'jobs' | 'commands', name: string, job?: unknown): void {
    if (followed.has(`${kind} ${name}`)) return;
    followed.add(`${kind} ${name}`);
    const definition = valueAt(config, kind, name);
    if (definition) addSteps(valueAt(definition, 'steps'), job ?? definition);
    else if (namesTests(name)) addScript(externalTests(name));
  }

  function addScript(script: string, settings?: unknown, job?: unknown): void {
    if (valueAt(settings, 'when') === 'on_fail') return;
    const shell = scalarOf(valueAt(settings, 'shell') ?? valueAt(job, 'shell')) ?? 'bash -eo pipefail';
    steps.push({
      path: PATH,
      cwd: '.',
      script: script.replace(/<< ?[\w.-]+ ?>>/g, UNKNOWN_VALUE),
      env: variablesOf(valueAt(job, 'environment'), valueAt(settings, 'environment')),
      errexit: / -[a-z]*e/.test(shell),
      pipefail: shell.includes('pipefail'),
      mask: isTrue(valueAt(settings, 'background')) ? '`background`' : undefined,
      beforeMerge: true,
    });
  }

  const workflows = entriesOf(valueAt(config, 'workflows')).map(([, workflow]) => workflow);
  if (config && !workflows.length) follow('jobs', 'build');
  for (const workflow of workflows) {
    if (isFalse(valueAt(workflow, 'when')) || valueAt(workflow, 'triggers')) continue;
    for (const [name, settings] of listOf(valueAt(workflow, 'jobs')).map(namedItem)) {
      if (!stringsOf(valueAt(settings, 'filters', 'branches', 'ignore')).includes('/.*/')) follow('jobs', name);
    }
  }
  return steps;
};

/** A step or job is a name, or a map from its name to its settings. */
const namedItem = (item: unknown): [string, unknown] => entriesOf(item)[0] ?? [scalarOf(item) ?? '', undefined];
