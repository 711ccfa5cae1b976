// Real commits, each judged once by a whole `attest` process, beside the floor and a peer.
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { aegis, floor, interleaved, peer, rounded } from '../measure.mjs';

export async function run(options) {
  const rows = readFileSync(options.commits, 'utf8')
    .trim()
    .split('\n')
    .slice(1)
    .map((line) => line.split('\t'))
    .filter((cells) => !options.only || cells.includes(options.only))
    .map(([repo, , commit, parent]) => [resolve(options.clones, repo.replace('/', '+'), 'repo'), parent, commit]);
  const attest = ([repo, base, head]) => aegis(['attest', '--repo', repo, '--base', base, '--head', head]);
  const tasks = { floor, attest: (index) => attest(rows[index]) };
  if (options.peer) tasks.peer = (index) => peer(options.peer, rows[index]);
  const results = await interleaved(tasks, rows.length);
  const row = ({ ms }) => ({
    'median ms': rounded(ms),
    'to node -e 0': rounded(ms / results.floor.ms),
    ...(results.peer && { 'to the peer': rounded(ms / results.peer.ms) }),
  });
  return Object.fromEntries(
    Object.entries(results).map(([name, result]) => [`${name}, ${rows.length} commits`, row(result)]),
  );
}
