import { isDeepStrictEqual } from 'node:util';
import type { AgentRunBundle } from '../../generated/bundle.ts';
import { withoutNulls } from '../../json.ts';
import { asAmount, asText, asTime, type Entry, sumOf } from './fields.ts';
import { Ledger } from './ledger.ts';
import type { ImportedStep } from './outcome.ts';
import { FEEDBACK_OPENING } from './own-words.ts';

export interface Call {
  /** Joins the call to its result, and tells an echo of the call from a second one. */
  id?: unknown;
  tool: unknown;
  args: Entry;
  at?: unknown;
  agent?: string;
  /** Anything that is the same for the calls of one model response. */
  response?: unknown;
  cwd?: unknown;
}

/** What a secret scrubber leaves of an id. Many calls then share it. */
const SCRUBBED = /redacted/i;

/** What an importer has learnt of a run so far. */
export class Recording {
  runId?: string;
  agentId?: string;
  cwd?: string;
  /** The main agent's latest. */
  model?: string;
  /** Some subagents' steps were added after the main agent's, and belong among them. */
  needsInterleaving = false;
  readonly ledger = new Ledger();
  readonly subagents = new Set<string>();
  /** Writes that the transcript records apart from any call's arguments. */
  readonly writes = new Set<string>();

  readonly #steps: ImportedStep[] = [];
  readonly #prompts: string[] = [];
  readonly #responses = new Map<unknown, number>();
  readonly #calls = new Map<unknown, ImportedStep>();
  readonly #unanswered = new Map<unknown, ImportedStep[]>();
  #reply?: { text: string; after?: ImportedStep };
  #turn = 0;
  #cost?: number;
  #first?: string;
  #last?: string;

  /** Starts a turn. Some formats do not record its prompt. */
  prompt(text?: string): void {
    if (text?.startsWith(FEEDBACK_OPENING)) return;
    if (text?.trim()) this.#prompts.push(text);
    this.#turn++;
  }

  /** What the main agent said. The last is its final response. */
  reply(text: unknown): void {
    if (typeof text === 'string' && text.trim()) this.#reply = { text, after: this.#steps.at(-1) };
  }

  /** Adds a step, whose outcome is unknown until it is settled. */
  call({ id, tool, args, at, agent, response, cwd }: Call): ImportedStep {
    const name = asText(tool) ?? '';
    const earlier = SCRUBBED.test(asText(id) ?? '') ? undefined : this.#calls.get(id);
    if (earlier?.tool === name && isDeepStrictEqual(earlier.args, args)) return earlier;

    if (response !== undefined && !this.#responses.has(response))
      this.#responses.set(response, this.#responses.size + 1);
    this.#turn ||= 1;
    const step: ImportedStep = {
      tool: name,
      args,
      status: 'unknown',
      at: asTime(at),
      agent,
      turn: this.#turn,
      response: this.#responses.get(response),
      cwd: cwd === this.cwd ? undefined : asText(cwd),
    };
    this.#steps.push(step);
    if (agent) this.subagents.add(agent);
    if (id !== undefined) this.#await(id, step);
    return step;
  }

  /** The step that a result with this id is for. Each is given once, in the order of the calls. */
  answered(id: unknown): ImportedStep | undefined {
    return this.#unanswered.get(id)?.shift();
  }

  /** Notes a moment at which the run was under way. */
  saw(time: unknown): void {
    const text = typeof time === 'string' ? time : asTime(time);
    if (!text) return;
    if (!this.#first || text < this.#first) this.#first = text;
    if (!this.#last || text > this.#last) this.#last = text;
  }

  charge(dollars: unknown): void {
    this.#cost = sumOf([this.#cost, asAmount(dollars)]);
  }

  toBundle(format: string, agent: string, unreadable: number[]): AgentRunBundle | undefined {
    if (!this.#steps.length && !this.#prompts.length && !this.#reply) return undefined;
    const steps = this.needsInterleaving ? interleaved(this.#steps) : this.#steps;
    const stepsBeforeReply = this.#reply?.after ? steps.indexOf(this.#reply.after) + 1 : 0;
    const repliedEarly = this.#reply && steps.slice(stepsBeforeReply).some((step) => !step.agent);
    const shares = this.ledger.byAgent();
    for (const id of shares.keys()) if (id) this.subagents.add(id);
    return withoutNulls({
      run_id: this.runId ?? `${format}-run`,
      agent_id: this.agentId ?? agent,
      transcript_format: format,
      model_id: this.model,
      cwd: this.cwd,
      started_at: asTime(this.#first),
      ended_at: asTime(this.#last),
      task_prompt: this.#prompts[0],
      later_prompts: unlessEmpty(this.#prompts.slice(1)),
      tool_trajectory: steps,
      file_writes: unlessEmpty([...this.writes]),
      final_response: this.#reply?.text,
      steps_before_response: repliedEarly ? stepsBeforeReply : undefined,
      usage: this.ledger.total(),
      usage_by_model: this.ledger.byModel(this.model),
      // Agents write 0 for a model that they have no price for.
      cost_usd: this.#cost || undefined,
      subagents: unlessEmpty([...this.subagents].map((id) => withoutNulls({ id, ...shares.get(id) }))),
      unreadable_lines: unlessEmpty(unreadable),
    });
  }

  #await(id: unknown, step: ImportedStep): void {
    this.#calls.set(id, step);
    const waiting = this.#unanswered.get(id);
    // A call of an earlier response that is still waiting never got its result.
    if (waiting?.length && waiting[0]?.response === step.response) waiting.push(step);
    else this.#unanswered.set(id, [step]);
  }
}

const unlessEmpty = <Item>(items: Item[]): Item[] | undefined => (items.length ? items : undefined);

/** Puts each subagent's step where its time falls among the main agent's, and in that turn. */
function interleaved(steps: readonly ImportedStep[]): ImportedStep[] {
  const timeOf = ({ at }: ImportedStep) => (at ? Date.parse(at) : 0);
  const delegated = steps.filter(({ agent }) => agent).sort((a, b) => timeOf(a) - timeOf(b));
  const merged: ImportedStep[] = [];
  let next = 0;
  const addDelegatedBefore = (time: number) => {
    for (let step = delegated[next]; step && timeOf(step) < time; step = delegated[++next]) {
      step.turn = merged.at(-1)?.turn ?? 1;
      merged.push(step);
    }
  };
  for (const step of steps.filter(({ agent }) => !agent)) {
    addDelegatedBefore(timeOf(step));
    merged.push(step);
  }
  addDelegatedBefore(Infinity);
  return merged;
}
