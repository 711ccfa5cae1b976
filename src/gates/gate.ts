import type { Evidence } from '../evidence.ts';
import type { Basis, Excerpt, Metrics, Severity } from '../verdict.ts';

/** What a rule saw. Policy, waivers, ids and redaction are applied to it afterwards. */
export interface Observation {
  /** One sentence. It is published, so it never quotes a prompt, a document, a tool's output or a secret. */
  message: string;
  path?: string;
  /** At head. For something that is gone, the line where it stood. */
  line?: number;
  step?: number;
  /** The `run_id`, for a finding about a run. */
  run?: string;
  /**
   * What makes this finding itself besides its rule and path, such as the enclosing test and the offending code.
   * The id is its digest, so it holds no line number, secret or prompt, and changes when the offence does.
   */
  identity: readonly string[];
  excerpt?: Excerpt;
  /** Set where this instance is milder than the rule's usual finding. */
  severity?: 'warn';
}

export interface RuleInfo {
  /** Kebab-case, and unique across gates. */
  id: string;
  severity: Severity;
  /** The severity under `preset: strict`, where it differs. */
  strictSeverity?: Severity;
  /** What the rule finds, in one line. */
  summary: string;
  /** Why that matters, and what the rule lets through. */
  rationale: string;
  remedy: string;
}

/** A pure function of what its gate worked out from the evidence. */
export interface Rule<Input> extends RuleInfo {
  check(input: Input): Iterable<Observation> | Promise<Iterable<Observation>>;
}

export interface GateResult {
  basis: Basis;
  metrics: Metrics;
  observed: { rule: RuleInfo; observation: Observation }[];
}

export interface Gate {
  rules: readonly RuleInfo[];
  /** Undefined when the evidence holds nothing for this gate. */
  evaluate(evidence: Evidence): Promise<GateResult | undefined>;
}

interface GateDefinition<Input> {
  /** Works out once what the rules share. Undefined when the evidence holds nothing for this gate. */
  prepare(evidence: Evidence): Input | undefined | Promise<Input | undefined>;
  rules: readonly Rule<Input>[];
  basis(input: Input): Basis;
  metrics(input: Input): Metrics;
}

export function defineGate<Input>({ prepare, rules, basis, metrics }: GateDefinition<Input>): Gate {
  return {
    rules,
    async evaluate(evidence) {
      const input = await prepare(evidence);
      if (input === undefined) return undefined;
      const observed: GateResult['observed'] = [];
      for (const rule of rules) {
        const found = rule.check(input);
        for (const observation of found instanceof Promise ? await found : found) observed.push({ rule, observation });
      }
      return { basis: basis(input), metrics: metrics(input), observed };
    },
  };
}
