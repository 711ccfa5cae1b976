import { REASON_PLACEHOLDER } from '../report/markdown-findings.ts';

export interface WaiverCommand {
  findings: string[];
  /** Empty when none was given. */
  reason: string;
}

const COMMAND = /^\s*\/aegis(?:\s|$)/;
const WAIVE = /^\s*\/aegis\s+waive(?:\s|$)/;
// Backticks and commas come along when ids are copied from the certificate.
const FINDING_ID = /^`?([0-9a-f]{20})`?[,:]?$/;

/** Only a comment that starts with the command is one, so quoting or explaining it does nothing. */
export const isCommand = (body = ''): boolean => COMMAND.test(body);

/** The waivers in a comment. It may hold several, each starting a line, with no other text above them. */
export function parseWaivers(body = ''): WaiverCommand[] {
  const lines = body.trim().split('\n');
  const firstOther = lines.findIndex((line) => line.trim() && !WAIVE.test(line));
  const end = firstOther < 0 ? lines.length : firstOther;
  const commands = lines.slice(0, end).filter((line) => line.trim());
  // What follows the last command continues its reason.
  return commands.map((line, index) =>
    parse(index < commands.length - 1 ? line : [line, ...lines.slice(end)].join(' ')),
  );
}

function parse(command: string): WaiverCommand {
  const words = command.replace(WAIVE, '').trim().split(/\s+/);
  const findings: string[] = [];
  for (const word of words) {
    const id = FINDING_ID.exec(word)?.[1];
    if (!id) break;
    findings.push(id);
  }
  const reason = words.slice(findings.length).filter((word) => word !== REASON_PLACEHOLDER);
  return { findings, reason: reason.join(' ') };
}
