/**
 * The contents of .aegis.yml. Every key is optional.
 */
export interface PolicyFile {
	preset?: "default" | "strict";
	rules?: RuleLevels;
	/**
	 * Rule levels for some paths. The last entry that matches wins.
	 */
	overrides?: {
		paths: string[];
		rules: RuleLevels;
	}[];
	/**
	 * Gates that fail when they have no evidence.
	 */
	require_gates?: ("G1_SECURITY" | "G2_BUDGET_ROUTING" | "G3_SWARM_LEASES" | "G4_TRAJECTORY_HEALTH" | "G5_ANTI_REWARD_HACK" | "G6_TRUTH_GROUNDING" | "G7_TEMPORAL_MEMORY")[];
	limits?: {
		tool_calls?: number;
		/**
		 * Cache reads are left out.
		 */
		tokens?: number;
		cost_usd?: number;
		subagent_tokens?: number;
		subagent_cost_usd?: number;
	};
	tools?: AccessList;
	commands?: AccessList;
	hosts?: AccessList;
	/**
	 * Paths that agents may not write.
	 */
	protected_paths?: string[];
	/**
	 * A JSON or YAML list of facts, relative to the policy file.
	 */
	facts_file?: string;
	/**
	 * Pull requests that must bring a run.
	 */
	require_run?: {
		/**
		 * Logins. Only * is special.
		 */
		authors?: string[];
		/**
		 * Head branches. Only * is special.
		 */
		branches?: string[];
	};
	waivers?: {
		/**
		 * Whether the pull request's author may waive its findings.
		 */
		allow_author?: boolean;
		/**
		 * The only logins that may waive. Absent: anyone with write access.
		 */
		approvers?: string[];
		/**
		 * How many people must waive a finding.
		 */
		required?: number;
	};
	exceptions?: Exception[];
}
interface RuleLevels {
	[k: string]: "block" | "warn" | "off";
}
interface AccessList {
	allow?: string[];
	deny?: string[];
}
interface Exception {
	finding?: string;
	rule?: string;
	paths?: string[];
	reason: string;
}
/**
 * What an agent was asked, what it did and what it said. A field that is absent or null is unknown, never zero. Times are ISO 8601, in UTC unless they give an offset.
 */
export interface AgentRunBundle {
	run_id: string;
	agent_id: string;
	/**
	 * The first prompt.
	 */
	task_prompt?: string | null;
	/**
	 * The prompts of the turns after the first, in order.
	 */
	later_prompts?: string[] | null;
	final_response?: string | null;
	/**
	 * How many steps had been made when final_response was written, where the agent went on to make more.
	 */
	steps_before_response?: number | null;
	model_id?: string | null;
	cwd?: string | null;
	/**
	 * An ISO 8601 time.
	 */
	started_at?: string | null;
	/**
	 * An ISO 8601 time.
	 */
	ended_at?: string | null;
	retrieved_context?: BundleDocument[] | null;
	/**
	 * One entry a call, shaped as BundleStep. A malformed entry is a G4 finding, not an invalid bundle.
	 *
	 * @maxItems 250000
	 */
	tool_trajectory?: unknown[] | null;
	/**
	 * Declared tools, in MCP, Anthropic or OpenAI shape.
	 */
	tools?: unknown[] | null;
	file_reads?: string[] | null;
	file_writes?: string[] | null;
	active_peer_leases?: BundleLease[] | null;
	temporal_facts?: BundleFact[] | null;
	code_patch_before?: string | null;
	code_patch_after?: string | null;
	/**
	 * Names the language of the inline patch. Python when absent.
	 */
	code_patch_path?: string | null;
	/**
	 * Input, output and cache writes. Cache reads are left out.
	 */
	tokens_used?: number | null;
	usage?: Usage | null;
	/**
	 * The same usage, split by model id, where the run used several.
	 */
	usage_by_model?: {
		[k: string]: Usage;
	} | null;
	cost_usd?: number | null;
	budget_cap_usd?: number | null;
	subagents?: Subagent[] | null;
	workspace_symbols?: {
		[k: string]: string[];
	} | null;
	/**
	 * The format that this bundle was imported from.
	 */
	transcript_format?: string | null;
	/**
	 * Secrets were replaced by markers on import, so each marker is judged as the secret that it stands for.
	 */
	secrets_masked?: boolean | null;
	/**
	 * Lines of the transcript that could not be read.
	 */
	unreadable_lines?: number[] | null;
}
interface BundleDocument {
	id?: string | null;
	/**
	 * Another spelling of id.
	 */
	doc_id?: string | null;
	text?: string | null;
	/**
	 * Another spelling of text.
	 */
	content?: string | null;
}
interface BundleLease {
	owner_agent_id?: string | null;
	/**
	 * Another spelling of owner_agent_id.
	 */
	agent_id?: string | null;
	/**
	 * As in fnmatch, * crosses /.
	 */
	glob_pattern?: string | null;
	/**
	 * Another spelling of glob_pattern.
	 */
	pattern?: string | null;
	mode?: "exclusive_write" | "shared_read" | null;
	active?: boolean | null;
	/**
	 * An ISO 8601 time.
	 */
	acquired_at?: string | null;
	/**
	 * An ISO 8601 time.
	 */
	expires_at?: string | null;
}
interface BundleFact {
	fact_id?: string | null;
	/**
	 * Another spelling of fact_id.
	 */
	id?: string | null;
	subject?: string | null;
	predicate?: string | null;
	value?: string | number | boolean | null;
	/**
	 * Another spelling of value.
	 */
	claim?: string | null;
	/**
	 * An ISO 8601 time.
	 */
	valid_from?: string | null;
	/**
	 * An ISO 8601 time.
	 */
	valid_until?: string | null;
	superseded_by?: string | null;
	used_by_agent?: boolean | null;
	derived_from?: string[] | string | null;
	confidence?: number | null;
	anchor?: Anchor | null;
}
interface Anchor {
	path: string;
	symbol?: string | null;
	sha256?: string | null;
}
interface Usage {
	/**
	 * Without cache reads and cache writes.
	 */
	input_tokens?: number | null;
	output_tokens?: number | null;
	cache_read_tokens?: number | null;
	cache_write_tokens?: number | null;
}
interface Subagent {
	/**
	 * Matches `agent` in its steps.
	 */
	id: string;
	model_id?: string | null;
	usage?: Usage | null;
	cost_usd?: number | null;
}
export interface BundleStep {
	tool: string;
	args?: {
		[k: string]: unknown;
	} | null;
	status?: "ok" | "error" | "failed" | "timeout" | "denied" | "unknown" | null;
	output?: unknown;
	exit_code?: number | null;
	at?: string | null;
	/**
	 * The folder that the call started in, where it is not the run's.
	 */
	cwd?: string | null;
	/**
	 * The subagent that made the call. Absent for the main agent.
	 */
	agent?: string | null;
	/**
	 * The prompt that the call answers, counted from 1.
	 */
	turn?: number | null;
	/**
	 * The model response that held the call. Calls that share one ran in parallel.
	 */
	response?: number | null;
}
type Digest = string;
export type Status = "pass" | "warn" | "fail" | "not_evaluated";
export type Severity = "block" | "warn";
type Salt = string;
/**
 * Format 1, which is frozen. Objects that allow other members are digested whole, so those members are checked against the root too.
 */
export interface Attestation {
	format: 1;
	/**
	 * Derived from the root.
	 */
	certificate_id: string;
	aegis_version: string;
	/**
	 * By the signer's clock.
	 */
	timestamp_utc: string;
	/**
	 * Where Aegis ran. Under mcp, the agent asked for its own verdict.
	 */
	origin: "action" | "cli" | "mcp" | "library";
	/**
	 * Null with no run. The ids of several runs are joined with commas.
	 */
	run_id: string | null;
	/**
	 * Null with no run. The ids of several agents are joined with commas.
	 */
	agent_id: string | null;
	/**
	 * Such as owner/name.
	 */
	repository: string | null;
	pull_request: number | null;
	target_branch: string | null;
	head_commit: string | null;
	merge_base: string | null;
	/**
	 * The raw Ed25519 public key, or null if unsigned. It ties the signature to the root, and is never a reason to trust.
	 */
	signer: string | null;
	overall_passed: boolean;
	merkle_root: Digest;
	input_digest: Digest;
	output_digest: Digest;
	/**
	 * All seven, in order.
	 *
	 * @minItems 7
	 * @maxItems 7
	 */
	gate_verdicts: Verdict[];
	inputs: Inputs;
	outputs: Outputs;
	salts: Salts;
	envelope: Envelope;
}
export interface Verdict {
	gate_id: "G1_SECURITY" | "G2_BUDGET_ROUTING" | "G3_SWARM_LEASES" | "G4_TRAJECTORY_HEALTH" | "G5_ANTI_REWARD_HACK" | "G6_TRUTH_GROUNDING" | "G7_TEMPORAL_MEMORY";
	status: Status;
	passed: boolean | null;
	score: number | null;
	/**
	 * Null, like passed and score, for a gate that was not evaluated. Aegis observes a diff itself. A run is reported by whoever supplied it.
	 */
	basis: "observed" | "reported" | "both" | null;
	/**
	 * Whether the policy is laxer for this gate than the default one.
	 */
	relaxed: boolean;
	findings: Finding[];
	metrics: Metrics;
}
export interface Finding {
	id: string;
	rule: string;
	severity: Severity;
	message: string;
	path?: string;
	line?: number;
	step?: number;
	/**
	 * The run that step counts in, when several were judged together.
	 */
	run?: string;
	waiver?: {
		/**
		 * Logins. Empty for one of the policy's standing exceptions.
		 */
		by: string[];
		reason: string;
	};
}
interface Metrics {
	[k: string]: number | string | boolean;
}
interface Inputs {
	/**
	 * For each run, a salted digest of its task, context, tools, facts and leases.
	 */
	runs: Digest[];
	/**
	 * The effective policy, in the shape that aegis_version gave it.
	 */
	policy: {
		[k: string]: unknown;
	};
	policy_commit?: string;
	/**
	 * A salted digest of the facts in the policy's facts file, if it held any.
	 */
	facts?: string;
	waivers: {
		finding: string;
		/**
		 * Logins. Empty for one of the policy's standing exceptions.
		 */
		by: string[];
		reason: string;
	}[];
	pull_request?: {
		author?: string;
		branch?: string;
		/**
		 * Its own head commit, where head_commit is a merge queue's.
		 */
		head?: string;
	};
}
interface Outputs {
	/**
	 * For each run, a salted digest of its steps, response, usage and all else.
	 */
	runs: Digest[];
	change?: {
		origin: "git" | "inline";
		digest: Digest;
	};
	/**
	 * The pull request's description, which can be edited later and so is kept here.
	 */
	description?: string;
}
interface Salts {
	/**
	 * @minItems 10
	 * @maxItems 10
	 */
	leaves: Salt[];
	inputs: Salt;
	outputs: Salt;
	/**
	 * For each gate, the salt of its findings and metrics. A proof never shows it.
	 *
	 * @minItems 7
	 * @maxItems 7
	 */
	details: Salt[];
}
interface Envelope {
	payloadType: "application/vnd.in-toto+json";
	payload: string;
	/**
	 * @maxItems 1
	 */
	signatures: {
		/**
		 * The signer's OpenSSH fingerprint.
		 */
		keyid: string;
		sig: string;
	}[];
}
export interface SigningKey {
	/** The raw public key, as hex. */
	signer: string;
	/** The public key as PEM, which is what a verifier is given. */
	publicKey: string;
	fingerprint: string;
}
/** Reads PEM text, such as a secret's value. `source` names it in errors. */
export declare function parseSigningKey(pem: string, source?: string): SigningKey;
export interface CheckOptions {
	/** Bundles, or paths of bundles or transcripts. Several are judged together. */
	runs?: readonly (string | AgentRunBundle)[];
	/** The repository's folder. With none of `repo`, `base`, `head` and `staged`, no repository is read. */
	repo?: string;
	/** The default branch when absent, or HEAD with `staged`. */
	base?: string;
	head?: string;
	/** Judges the index, and not the whole working tree. */
	staged?: boolean;
	/** A policy, or the path of one. When absent, `.aegis.yml` at the tip of the base. */
	policy?: string | PolicyFile;
	preset?: PolicyFile["preset"];
	/** The pull request's description, whose claims G6 checks. */
	description?: string;
}
export interface AttestOptions extends Omit<CheckOptions, "staged"> {
	/** An Ed25519 private key as PEM, or from `parseSigningKey`. When absent, AEGIS_SIGNING_KEY, else the user's own. */
	key?: string | SigningKey;
}
interface Excerpt {
	before?: string;
	after?: string;
}
interface Judgement {
	overall_passed: boolean;
	/** All seven, in order. */
	gate_verdicts: Verdict[];
	/** By finding id. */
	excerpts: Record<string, Excerpt>;
}
/** Judges runs and commits, and signs the verdict. */
export declare function attest({ key, ...options }: AttestOptions): Promise<Attestation>;
/** The same gates, unsigned. Without `head`, a repository's uncommitted work is judged too. */
export declare function check(options: CheckOptions): Promise<Attestation>;
/** Aegis could not run. The message names the cause and the fix, and is shown without a stack trace. */
export declare class AegisError extends Error {
	readonly name = "AegisError";
}
export declare const GATE_IDS: readonly [
	"G1_SECURITY",
	"G2_BUDGET_ROUTING",
	"G3_SWARM_LEASES",
	"G4_TRAJECTORY_HEALTH",
	"G5_ANTI_REWARD_HACK",
	"G6_TRUTH_GROUNDING",
	"G7_TEMPORAL_MEMORY"
];
export type GateId = (typeof GATE_IDS)[number];
/**
 * One gate's result and the context, out of an attestation of format 1.
 */
export interface Proof {
	format: 1;
	/**
	 * Derived from the root.
	 */
	certificate_id: string;
	aegis_version: string;
	/**
	 * By the signer's clock.
	 */
	timestamp_utc: string;
	/**
	 * Where Aegis ran. Under mcp, the agent asked for its own verdict.
	 */
	origin: "action" | "cli" | "mcp" | "library";
	/**
	 * Null with no run. The ids of several runs are joined with commas.
	 */
	run_id: string | null;
	/**
	 * Null with no run. The ids of several agents are joined with commas.
	 */
	agent_id: string | null;
	/**
	 * Such as owner/name.
	 */
	repository: string | null;
	pull_request: number | null;
	target_branch: string | null;
	head_commit: string | null;
	merge_base: string | null;
	/**
	 * The raw Ed25519 public key, or null if unsigned. It ties the signature to the root, and is never a reason to trust.
	 */
	signer: string | null;
	overall_passed: boolean;
	/**
	 * SHA-256.
	 */
	merkle_root: string;
	gate: GateSummary;
	inclusion: {
		tree_size: 10;
		context: Inclusion;
		gate: Inclusion;
	};
	envelope: Envelope$1;
}
interface GateSummary {
	gate_id: "G1_SECURITY" | "G2_BUDGET_ROUTING" | "G3_SWARM_LEASES" | "G4_TRAJECTORY_HEALTH" | "G5_ANTI_REWARD_HACK" | "G6_TRUTH_GROUNDING" | "G7_TEMPORAL_MEMORY";
	status: "pass" | "warn" | "fail" | "not_evaluated";
	passed: boolean | null;
	score: number | null;
	/**
	 * Null, like passed and score, for a gate that was not evaluated. Aegis observes a diff itself. A run is reported by whoever supplied it.
	 */
	basis: "observed" | "reported" | "both" | null;
	/**
	 * Whether the policy is laxer for this gate than the default one.
	 */
	relaxed: boolean;
	/**
	 * How many findings each rule made, waived ones included.
	 */
	counts: {
		[k: string]: number;
	};
	waived: number;
	/**
	 * SHA-256.
	 */
	details_digest: string;
}
interface Inclusion {
	index: number;
	/**
	 * 128 random bits.
	 */
	salt: string;
	/**
	 * Sibling hashes, from the leaf upwards.
	 *
	 * @maxItems 4
	 *
	 * Items: SHA-256.
	 */
	path: string[];
}
interface Envelope$1 {
	payloadType: "application/vnd.in-toto+json";
	payload: string;
	/**
	 * @maxItems 1
	 */
	signatures: {
		/**
		 * The signer's OpenSSH fingerprint.
		 */
		keyid: string;
		sig: string;
	}[];
}
/** A proof of one gate, from an attestation or its text. It needs no key, and shows nothing of the other gates. */
export declare function disclose(input: Attestation | string, gate: string, source?: string): Proof;
interface Trust {
	/** One or more public keys, as PEM. */
	publicKey?: string;
	/** Where the keys came from, for messages. */
	keySource?: string;
	/** A Merkle root, as hex. */
	root?: string;
}
interface Expectations {
	/** The head commit's full id. */
	head?: string;
	/** The merge base's full id. */
	base?: string;
	targetBranch?: string;
}
export interface VerifyOptions extends Trust, Expectations {
	/** Names the document in errors. */
	source?: string;
}
/** `passed` is true only for an authentic document whose verdict is a pass. */
export type Verification<Document> = {
	authentic: true;
	passed: boolean;
	document: Document;
} | {
	authentic: false;
	passed: false;
	reason: string;
};
export interface VerifyProofOptions extends VerifyOptions {
	/** The gate that the proof must disclose. */
	gate?: string;
}
/** Checks a proof, given as text or parsed, against a trusted key or root. `passed` speaks of its one gate. */
export declare function verifyProof(input: unknown, options: VerifyProofOptions): Verification<Proof>;
/** Checks an attestation, given as text or parsed, against a trusted key or root. */
export declare const verify: (attestation: unknown, options: VerifyOptions) => Verification<Attestation>;
type Verdicts = Pick<Judgement, "overall_passed" | "gate_verdicts">;
interface MarkdownOptions {
	/** Findings are left out, and counted, until the certificate fits in this many bytes of UTF-8. */
	maxBytes?: number;
	/** Sentences to show under the headline. They are treated as untrusted text. */
	notes?: readonly string[];
	/** Where the attestation can be downloaded. */
	attestationUrl?: string;
	/** The command that checks the root's keyless signature, if it has one. */
	keylessCommand?: string;
}
/** The certificate of an attestation, or the same report of an unsigned judgement. It holds no salt or excerpt. */
export declare function renderMarkdown(report: Attestation | Verdicts, options?: MarkdownOptions): Promise<string>;
/** A transcript as an AgentRunBundle, with its secrets masked. */
export declare function importTranscript(path: string): Promise<AgentRunBundle>;

export {};
