import { stripVTControlCharacters } from 'node:util';

// No runner's summary is longer, and it bounds what any pattern can spend on a line.
const LINE_LENGTH = 300;

/** What a monorepo tool, a container, Maven or `grep -n` puts before each line. */
const PREFIX =
  /^(?:\S+[: ]test[\w:-]*:(?= |$)|[\w-]+ +\||\[(?:INFO|WARNING|ERROR|[\w/-]*test[\w:-]*) *\](?: +\|)?|\d+[:-](?=\D)) */;
/** Escaped too, for output that a tool wrapped in JSON. */
const LINE_BREAK = /[\r\n]+|\\n(?![a-z_]{2,}[\\.])/;
const OWN_PREFIX = /^(?:ok|FAILED) \|/;

/** The lines of a runner's output, without colours, indentation or prefixes. */
export function outputLines(output: string): string[] {
  return output.split(LINE_BREAK).map((raw) => {
    const start = raw.trimStart().slice(0, LINE_LENGTH);
    const line = (start.includes('\u001b') ? stripVTControlCharacters(start) : start).trim();
    return OWN_PREFIX.test(line) ? line : line.replace(PREFIX, '');
  });
}
