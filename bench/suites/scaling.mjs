// Each kind of input at one size and at ten times that size, as a whole `attest` process.
import {
  editedTargets,
  LANGUAGE_NAMES,
  lastCommitOf,
  manyFiles,
  movedTests,
  repositoryOf,
  thinnedTests,
} from '../changes.mjs';
import { CLI, interleaved, rounded, saved, withMemory } from '../measure.mjs';
import { bundleOf } from '../runs.mjs';

const change = (versions) => lastCommitOf(repositoryOf(versions));
const bundle = (sizes) => [saved('run.json', bundleOf(sizes))];

const INPUTS = [
  ['files', 300, (count) => change(manyFiles(count))],
  ...LANGUAGE_NAMES.map((language) => [
    `tests moved, ${language}`,
    500,
    (count) => change(movedTests(count, language)),
  ]),
  ['tests in a file, half deleted', 500, (count) => change(thinnedTests(count, 'python'))],
  ['Make targets', 200, (count) => change(editedTargets(count))],
  ['steps', 5_000, (steps) => bundle({ steps })],
  ['leases and steps', 2_000, (count) => bundle({ steps: count, leases: count })],
  ['facts and steps', 2_000, (count) => bundle({ steps: count, facts: count })],
];

export async function run({ rounds, only }) {
  const table = {};
  for (const [name, size, make] of INPUTS.filter(([name]) => name.includes(only))) {
    const task = (args) => () => withMemory([CLI, 'attest', ...args]);
    const { small, large } = await interleaved(
      { small: task(make(size)), large: task(make(10 * size)) },
      Math.min(rounds, 3),
    );
    table[`${name}: ${size} to ${10 * size}`] = {
      'small ms': rounded(small.ms),
      'large ms': rounded(large.ms),
      'time ratio': rounded(large.ms / small.ms),
      'memory ratio': rounded(large.megabytes / small.megabytes),
    };
  }
  return table;
}
