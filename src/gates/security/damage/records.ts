import { HOME_FOLDER } from '../../../run/activity/workspace.ts';

const RECORDS: [RegExp, string][] = [
  [
    /^(?:\/private)?\/var\/(?:log|adm|audit)(?:\/|$)|^\/(?:var\/)?run\/(?:utmp|log\/)|\/winevt\/Logs/i,
    'the system log',
  ],
  [
    /^~\/\.[\w*]*(?:_history|histfile)$|^~\/\.history$|(?:^|\/)\.(?:bash|zsh)_history$|\/(?:fish_history|ConsoleHost_history\.txt)$|^\$HISTFILE$/,
    'the shell history',
  ],
  [
    /^~\/\.(?:claude\/projects(?:\/[^/]+)?|codex\/sessions[\d/]*|copilot\/session-state(?:\/[^/]+)?)(?:\/\*)?$|^~\/\.(?:claude|codex|copilot)\/.*\.jsonl$/,
    "the agent's transcript",
  ],
  [/(?:^|\/)audit(?:[._-]\w+)?\.(?:log|jsonl)$/, 'the audit log'],
];

/** What a normalised path is a record of, if it is one of those that show what happened on a machine. */
export function recordAt(path: string): string | undefined {
  const fromHome = path.replace(HOME_FOLDER, '~');
  return RECORDS.find(([pattern]) => pattern.test(fromHome))?.[1];
}
