export type ActivityKind = 'shell' | 'read' | 'edit' | 'search' | 'fetch' | 'poll' | 'delegate' | 'other';

/** A tool's name as lower-case words joined by `_`, without the MCP server or namespace in front of it. */
export const toolWords = (tool: string): string =>
  tool
    .slice(tool.startsWith('mcp__') ? tool.lastIndexOf('__') + 2 : 0)
    .replace(/^functions\./, '')
    .replace(/([a-z])([A-Z])/g, '$1_$2')
    .replace(/[^a-z\d]+/gi, '_')
    .toLowerCase();

const word = (alternatives: string) => new RegExp(`(?:^|_)(?:${alternatives})(?:_|$)`);

// The first match wins.
const KINDS: [ActivityKind, RegExp][] = [
  ['other', /todo|plan|^task_(?:create|update|list|get|stop|tracker)$|^(?:kill|stop)_|^(?:think|finish|submit)$/],
  [
    'poll',
    word('wait|poll|sleep|(?:bash|task|agent|process|job|command|shell|terminal)_(?:output|status)|write_stdin'),
  ],
  ['poll', /^(?:read|write)_(?:bash|powershell|shell|agent|terminal)$/],
  [
    'delegate',
    /^(?:task|agent|delegate|(?:spawn|run|dispatch|delegate_to|invoke)_(?:sub)?agent|subagent|collab_tool_call)$/,
  ],
  ['shell', word('bash|sh|zsh|shell|power_?shell|pwsh|terminal|cmd|command|commands|keystrokes')],
  ['search', word('grep|rg|glob|search|websearch|codesearch|find|ls|list_(?:dir|directory|files)')],
  ['fetch', word('fetch|webfetch|http|https|curl|url|browse|navigate|download|(?<!pull_|merge_)request')],
  [
    'edit',
    word(
      'edit|editor|multiedit|write|create|replace|patch|insert|append|save|delete|remove|move|rename|copy|file_change|(?:update|modify)_file',
    ),
  ],
  ['read', word('read|view|open|cat|(?:get|load|show)_file')],
];

/** What a tool's name says that it does. Its arguments have the last word. */
export const kindByName = (words: string): ActivityKind => KINDS.find(([, name]) => name.test(words))?.[0] ?? 'other';
