const SHORTEST_RUN = 24;

const isDigit = (code: number) =>
  (code >= 97 && code <= 122) ||
  (code >= 65 && code <= 90) ||
  (code >= 47 && code <= 57) ||
  code === 43 ||
  code === 45 ||
  code === 95;

// Lines of wrapped Base64 are joined.
const RUN = /[\w+/-]+(?:(?<=[\w+/-]{60})\r?\n[\w+/-]+){0,2000}/y;

/** Looks back from where a run would end, which skips most of a text: a pattern would visit every character. */
function runsIn(text: string): string[] {
  const runs: string[] = [];
  for (let start = 0; start + SHORTEST_RUN <= text.length;) {
    let at = start + SHORTEST_RUN - 1;
    while (at >= start && isDigit(text.charCodeAt(at))) at--;
    if (at < start) {
      RUN.lastIndex = start;
      runs.push(RUN.exec(text)?.[0] ?? '');
      at = RUN.lastIndex;
    }
    start = at + 1;
  }
  return runs;
}

// Base64 of text has capitals all through it, which paths and names seldom do.
const CAPITALS = /^(?:[^A-Z]{0,12}[A-Z]){4}/;

/** The texts that the runs of Base64 and of hexadecimal in `text` spell, a line each. */
export function decodedRuns(text: string): string {
  let decoded = '';
  for (const run of runsIn(text)) {
    // A path or a name may stand in front of the encoded part.
    const tail = run.slice(Math.max(run.lastIndexOf('/'), run.lastIndexOf('_'), run.lastIndexOf('-')) + 1);
    for (const part of tail.length >= SHORTEST_RUN && tail !== run ? [run, tail] : [run]) {
      const encoding = /^(?:0x)?[\da-f]+$/i.test(part) ? 'hex' : CAPITALS.test(part) ? 'base64' : undefined;
      const payload = encoding === 'hex' ? part.replace(/^0x/, '') : part;
      if (encoding && isText(Buffer.from(payload.slice(0, 32), encoding)))
        decoded += `${Buffer.from(payload, encoding).toString()}\n`;
    }
  }
  return decoded;
}

/** The last bytes may be half a character. */
// eslint-disable-next-line no-control-regex -- control characters are what tells bytes from text
const isText = (start: Buffer) => !/[\0-\x08\x0e-\x1f\ufffd]/.test(start.toString().slice(0, -1));
