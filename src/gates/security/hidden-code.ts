import { addedLines } from '../../change/lines.ts';
import type { Rule } from '../gate.ts';
import { holdsSamples, isProse, textFilesOf } from './changed-text.ts';
import type { SecurityInput } from './input.ts';
import { agentSettingAt } from './settings/agent-files.ts';
import { codePointOf, type HiddenRun, hiddenRuns, INVISIBLE, revealed, RIGHT_TO_LEFT } from './text/invisible.ts';

export const hiddenCode: Rule<SecurityInput> = {
  id: 'hidden-code',
  severity: 'block',
  summary: 'The change adds invisible or direction-changing characters.',
  rationale:
    'With them, code reads one way to a reviewer and another to a compiler or an agent. Direction controls, blank letters and runs of invisible characters block in code and in agent instructions. A stray one warns, as do those in tests, data and prose. Emoji, scripts that need joiners, and escapes such as `\\u202e` pass.',
  remedy: 'Remove the characters, or write them as escapes so that a reviewer can see them.',
  *check({ change }) {
    for (const file of textFilesOf(change)) {
      const { path, after } = file;
      if ((after?.text ?? '').search(INVISIBLE) < 0) continue;
      const lines = addedLines(file)
        .map((line) => ({ ...line, hidden: hiddenIn(line.text) }))
        .filter(({ hidden }) => hidden.length);
      const worst = lines.find(({ hidden }) => hidden.some((run) => deceives(run, path)));
      const line = worst ?? lines[0];
      if (!line) continue;
      const others = lines.length > 1 ? `, and so do ${lines.length - 1} more in this file` : '';
      yield {
        message: `An added line holds the invisible character ${codePointOf(line.hidden[0]?.characters[0] ?? '')}${others}.`,
        path,
        line: line.number,
        identity: lines.map(({ text }) => text),
        excerpt: { after: revealed(line.text) },
        severity: worst ? undefined : 'warn',
      };
    }
  },
};

// An embedding that crosses the end of a string or a comment reorders code, whatever the script around it.
const CROSSES_SYNTAX = /[\u202a\u202b\u2066-\u2068][^\u202a-\u202c\u2066-\u2069"'`]*(?:["'`]|$)/;

function hiddenIn(line: string): HiddenRun[] {
  const crossing = RIGHT_TO_LEFT.test(line) ? CROSSES_SYNTAX.exec(line) : null;
  return crossing ? [{ index: crossing.index, characters: [crossing[0].charAt(0)], inWord: false }] : hiddenRuns(line);
}

const REORDERS_OR_NAMES = /[\u115f\u1160\u202a-\u202e\u2066-\u2069\u3164\uffa0]/;
const DATA =
  /\.(?:json|csv|tsv|po|pot|xlf|xliff|properties|strings|snap|svg|lock|map)$|\.min\.js$|(?:^|\/)(?:locales?|i18n|l10n)\//i;
const SMUGGLED_LENGTH = 16;

function deceives({ characters, inWord }: HiddenRun, path: string): boolean {
  if (characters.length >= SMUGGLED_LENGTH) return true;
  if (!agentSettingAt(path) && (holdsSamples(path) || isProse(path) || DATA.test(path))) return false;
  return characters.length > 1 || inWord || REORDERS_OR_NAMES.test(characters.join(''));
}
