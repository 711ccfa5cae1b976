// A 100 MB transcript, against reading it and parsing each line.
import { CLI, interleaved, rounded, saved, withMemory } from '../measure.mjs';
import { transcriptOf } from '../runs.mjs';

const READ_AND_PARSE = `for (const line of fs.readFileSync(process.argv[1], 'utf8').split('\\n')) if (line) JSON.parse(line);`;

export async function run({ rounds }) {
  const path = saved('session.jsonl', transcriptOf(100e6));
  const tasks = {
    'read and parse': () => withMemory(['-e', READ_AND_PARSE, path]),
    attest: () => withMemory([CLI, 'attest', path]),
    import: () => withMemory([CLI, 'import', path]),
  };
  const results = await interleaved(tasks, Math.min(rounds, 3));
  const row = ({ ms, megabytes }) => ({
    ms: rounded(ms),
    ratio: rounded(ms / results['read and parse'].ms),
    'peak MB': rounded(megabytes),
  });
  return Object.fromEntries(Object.entries(results).map(([name, result]) => [name, row(result)]));
}
