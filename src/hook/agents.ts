/** How an agent names the two moments at which Aegis is asked, and how it is told no. */
export interface Protocol {
  beforeTool: string;
  endOfTurn: string;
  deny(reason: string): object;
  sendBack(reason: string): object;
}

/** Codex took over Claude Code's events and answers. */
const CLAUDE_PROTOCOL: Protocol = {
  beforeTool: 'PreToolUse',
  endOfTurn: 'Stop',
  deny: (reason) => ({
    hookSpecificOutput: { hookEventName: 'PreToolUse', permissionDecision: 'deny', permissionDecisionReason: reason },
  }),
  sendBack: (reason) => ({ decision: 'block', reason }),
};

const GEMINI_PROTOCOL: Protocol = {
  beforeTool: 'BeforeTool',
  endOfTurn: 'AfterAgent',
  deny: (reason) => ({ decision: 'deny', reason }),
  sendBack: (reason) => ({ decision: 'deny', reason }),
};

export interface HookAgent {
  name: string;
  protocol: Protocol;
  /** Its settings file, from the repository's root. */
  settings: string;
  /** Follows the hook's command. */
  commandSuffix?: string;
  /** What the user must still do once the hook is in the settings. */
  next: string;
}

export const HOOK_AGENTS: readonly HookAgent[] = [
  {
    name: 'claude-code',
    protocol: CLAUDE_PROTOCOL,
    settings: '.claude/settings.json',
    next: 'Start a new Claude Code session; /hooks lists the hook.',
  },
  {
    name: 'codex',
    protocol: CLAUDE_PROTOCOL,
    settings: '.codex/hooks.json',
    next: 'Codex skips a new hook until you trust it: start Codex and open /hooks.',
  },
  {
    name: 'gemini',
    protocol: GEMINI_PROTOCOL,
    settings: '.gemini/settings.json',
    // Gemini CLI takes any status but 0 and 1 as a denial, so a missing command would deny every call.
    commandSuffix: '; exit 0',
    next: 'Start a new Gemini CLI session; /hooks lists the hook.',
  },
];

export const HOOK_AGENT_NAMES = HOOK_AGENTS.map(({ name }) => name);
