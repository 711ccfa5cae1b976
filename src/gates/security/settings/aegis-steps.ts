import { AegisError } from '../../../errors.ts';
import { isRecord } from '../../../json.ts';
import { type Command, parseShell } from '../../../syntax/shell/index.ts';
import { parseYaml } from '../../../yaml.ts';
import { mentionsAegis } from './workflows.ts';

type Mapping = Record<string, unknown>;

/** A workflow step that runs Aegis, with all around it that decides whether it runs and whether its failure counts. */
export interface AegisStep {
  /** The action without its version, or the command. A workflow that only sets off the one with Aegis gives its name. */
  identity: string;
  /** Each event with its filters. */
  events: Map<string, Mapping>;
  conditions: string[];
  needs: string[];
  /** The values of `continue-on-error` that are not `false`. */
  tolerances: string[];
  /** The action's inputs, or the command's options. */
  inputs: Map<string, string>;
  failureHidden: boolean;
}

const mapping = (value: unknown): Mapping => (isRecord(value) ? value : {});
const textOf = (value: unknown): string => (typeof value === 'string' ? value : (JSON.stringify(value) ?? ''));
export const listOf = (value: unknown): string[] => [value ?? []].flat().map(textOf);
const expressionsIn = (...values: unknown[]) =>
  values.flatMap((value) => (value === undefined ? [] : textOf(value).replace(/\$\{\{|\}\}|\s/g, '')));

/** A workflow that GitHub cannot parse runs nothing. */
function parseWorkflow(text: string, path: string): Mapping {
  try {
    return mapping(parseYaml(text, path));
  } catch (error) {
    if (error instanceof AegisError) return {};
    throw error;
  }
}

export function aegisStepsIn(text: string, path: string): AegisStep[] {
  const workflow = parseWorkflow(text, path);
  const events = new Map(
    isRecord(workflow.on)
      ? Object.entries(workflow.on).map(([event, filters]) => [event, mapping(filters)])
      : listOf(workflow.on).map((event): [string, Mapping] => [event, {}]),
  );
  const steps = Object.entries(mapping(workflow.jobs)).flatMap(([id, value]) => {
    const job = mapping(value);
    // A job that calls a reusable workflow is its own step.
    return (Array.isArray(job.steps) ? job.steps.map(mapping) : [{ uses: job.uses, with: job.with }]).flatMap((step) =>
      callsIn(step, mentionsAegis(textOf([workflow.name, id, job.name, step.name]))).map((call): AegisStep => ({
        ...call,
        events,
        conditions: expressionsIn(job.if, step.if),
        needs: listOf(job.needs),
        tolerances: expressionsIn(job['continue-on-error'], step['continue-on-error']).filter(
          (value) => value !== 'false',
        ),
      })),
    );
  });
  if (steps.length || !/aegis.*trigger/i.test(textOf(workflow.name).slice(0, 100))) return steps;
  return [
    {
      identity: textOf(workflow.name),
      events,
      conditions: [],
      needs: [],
      tolerances: [],
      inputs: new Map(),
      failureHidden: false,
    },
  ];
}

type Call = Pick<AegisStep, 'identity' | 'inputs' | 'failureHidden'>;

function callsIn(step: Mapping, namedAegis: boolean): Call[] {
  const [action = ''] = textOf(step.uses).toLowerCase().split('@');
  if (/\/aegis(?:-action)?(?:\.ya?ml)?(?:\/|$)/.test(action) || (namedAegis && /^\.\/?$/.test(action))) {
    const inputs = Object.entries({ ...mapping(step.env), ...mapping(step.with) });
    return [
      {
        identity: action,
        inputs: new Map(inputs.map(([name, value]) => [name.toLowerCase(), textOf(value)])),
        failureHidden: false,
      },
    ];
  }
  if (!mentionsAegis(textOf(step.run))) return [];
  const script = textOf(step.run).replace(/\$\{\{([^{}]*)\}\}/g, (_, expression: string) =>
    expression.replace(/\W/g, '_'),
  );
  const { commands } = parseShell(script, {
    errexit: !textOf(step.shell).includes('{0}'),
    pipefail: step.shell === 'bash',
  });
  return commands.flatMap(asCall);
}

function asCall({ name, program, args, failure, unreachable }: Command): Call[] {
  const words = [name, ...args];
  const verb = words.findIndex((word, at) => /^(?:attest|check)$/.test(word) && mentionsAegis(words[at - 1]));
  if (verb < 0 || program === 'echo') return [];
  const inputs = new Map<string, string>();
  const rest = words.slice(verb + 1).flatMap((word) => (word.startsWith('--') ? word.split('=', 2) : word));
  rest.forEach((word, at) => {
    if (word.startsWith('--')) inputs.set(word, rest[at + 1] ?? '');
    else if (!/^--(?:repo|base|head|policy|preset|key|out|disclose-gate)$/.test(rest[at - 1] ?? ''))
      inputs.set('bundle', word);
  });
  return [{ identity: 'the command', inputs, failureHidden: unreachable || failure !== 'propagates' }];
}
