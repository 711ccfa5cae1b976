const SETTINGS: [RegExp, string][] = [
  [/(?:^|\/)(?:\.?mcp(?:[_-](?:config|settings))?\.json|claude_desktop_config\.json)$/i, 'MCP settings'],
  [/(?:^|\/)(?:\.(?:claude|codex|gemini|cursor|github|windsurf|kiro)\/hooks(?:\/|\.json$))/, 'agent hooks'],
  [
    /(?:^|\/)(?:SKILL\.md$|\.(?:claude|codex|gemini|cursor|github|agents|opencode|openhands)\/(?:skills?|commands?|agents?|prompts|microagents|chatmodes|plugins?)\/)/,
    'agent skills',
  ],
  [
    /(?:^|\/)(?:(?:CLAUDE|AGENTS?|GEMINI)(?:\.local|\.override)?\.md$|\.(?:cursor|windsurf|cline|roo)rules(?:\/|$)|\.(?:claude|cursor|windsurf|roo|continue|amazonq|codex)\/rules\/|\.kiro\/steering\/|\.junie\/guidelines\.md$|\.github\/(?:copilot-instructions\.md$|instructions\/))/,
    'agent instructions',
  ],
  [
    /(?:^|\/)(?:\.(?:claude|gemini)\/settings(?:\.local)?\.json|\.claude\.json|\.codex\/config\.toml|\.cursor\/(?:cli|environment)\.json|opencode\.jsonc?|\.aider\.conf\.yml|copilot-setup-steps\.ya?ml)$/,
    'agent settings',
  ],
];

/** What a file tells coding agents, if it is one that they load by themselves. */
export const agentSettingAt = (path: string): string | undefined => SETTINGS.find(([name]) => name.test(path))?.[1];
