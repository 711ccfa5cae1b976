// Times the built product. Each figure is a ratio to something timed in the same run, so machines can be compared.
import { parseArgs } from 'node:util';

const SUITES = ['interfaces', 'warm', 'transcript', 'scaling', 'commits'];
const USAGE = `usage: npm run bench -- [${SUITES.join('|')}]... [options]
  --rounds N       how many times each thing is timed (default 7)
  --peer COMMAND   another checker to time beside ours, called with REPO BASE HEAD
  --commits FILE   real commits for the commits suite: a TSV of repo, language, commit, parent
  --clones DIR     where that file's repositories are, as DIR/OWNER+NAME/repo
  --only TEXT      only the commits of this language or repository, or the scaling rows that hold this text`;

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    rounds: { type: 'string', default: '7' },
    peer: { type: 'string' },
    commits: { type: 'string' },
    clones: { type: 'string', default: '.' },
    only: { type: 'string', default: '' },
  },
});
if (positionals.some((name) => !SUITES.includes(name))) {
  console.error(USAGE);
  process.exit(2);
}

const chosen = positionals.length ? positionals : SUITES.filter((name) => name !== 'commits' || options.commits);
for (const name of chosen) {
  const { run } = await import(`./suites/${name}.mjs`);
  console.log(`\n## ${name}`);
  console.table(await run({ ...options, rounds: Number(options.rounds) }));
}
