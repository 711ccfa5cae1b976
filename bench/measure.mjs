import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const inProject = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));
export const CLI = inProject('dist/aegis.cjs');

const root = mkdtempSync(join(tmpdir(), 'aegis-bench-'));
process.on('exit', () => rmSync(root, { recursive: true, force: true }));
export const scratch = () => mkdtempSync(join(root, 'dir-'));

// NODE_EXTRA_CA_CERTS slows every start of Node, the floor's included, which would flatter each ratio.
export const env = { ...process.env, NODE_EXTRA_CA_CERTS: undefined, XDG_CONFIG_HOME: scratch() };

export function saved(name, content) {
  const path = join(scratch(), name);
  writeFileSync(path, typeof content === 'string' ? content : JSON.stringify(content));
  return path;
}

export const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];
export const rounded = (number) => Number(number.toPrecision(3));

/** Runs one process to its end. A status above 1 means that it did not do the work, so its time would mislead. */
export async function timeProcess(program, args, { input = '', ...options } = {}) {
  const start = performance.now();
  const child = spawn(program, args, { env, ...options });
  const printed = { stdout: '', stderr: '' };
  for (const stream of ['stdout', 'stderr']) child[stream].on('data', (chunk) => (printed[stream] += chunk));
  child.stdin.on('error', () => {}).end(input);
  const [status] = await once(child, 'close');
  if (status !== 0 && status !== 1) throw new Error(`${args.join(' ')} ended with ${status}: ${printed.stderr}`);
  return { ms: performance.now() - start, status, ...printed };
}

export const floor = () => timeProcess(process.execPath, ['-e', '0']);
export const aegis = (args, options) => timeProcess(process.execPath, [CLI, ...args], options);
export const peer = (command, args) => timeProcess('sh', ['-c', `${command} "$@"`, 'sh', ...args]);

export async function withMemory(args) {
  const { ms, stderr } = await timeProcess(process.execPath, ['-r', inProject('bench/peak-memory.cjs'), ...args]);
  return { ms, megabytes: Number(/peak-kilobytes (\d+)/.exec(stderr)[1]) / 1024 };
}

export async function timeCall(work) {
  const start = performance.now();
  await work();
  return { ms: performance.now() - start };
}

/** Takes turns between the tasks, so that a busy moment falls on all alike. Gives each task's medians, by name. */
export async function interleaved(tasks, rounds) {
  const samples = new Map(Object.keys(tasks).map((name) => [name, []]));
  for (let round = 0; round < rounds; round++) {
    for (const [name, task] of Object.entries(tasks)) samples.get(name).push(await task(round));
  }
  const medians = (results) => ({
    ms: median(results.map(({ ms }) => ms)),
    megabytes: median(results.map(({ megabytes }) => megabytes)),
  });
  return Object.fromEntries([...samples].map(([name, results]) => [name, medians(results)]));
}
