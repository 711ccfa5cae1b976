import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { expect } from '@jest/globals';
import { parse } from 'yaml';
import type { Attestation } from '../../../src/generated/attestation.ts';
import { cleanEnv, PROJECT_ROOT, scratch, writeFiles } from '../../support/sandbox.ts';
import type { Event } from './events.ts';
import { GIT_CREDENTIALS } from './git-server.ts';
import { jwt, WORKFLOW_REF } from './sigstore.ts';
import type { StandIn } from './stand-in.ts';
import { NAME, RUN_ID, TOKEN } from './state.ts';

export interface RunOptions {
  inputs?: Record<string, string>;
  workspace?: string;
  env?: NodeJS.ProcessEnv;
}

const manifest = parse(readFileSync(join(PROJECT_ROOT, 'action.yml'), 'utf8')) as {
  inputs: Record<string, { default?: string }>;
  outputs: Record<string, unknown>;
  runs: { main: string };
};

// A copy with no node_modules above it, as on a runner.
const installed = scratch();
cpSync(join(PROJECT_ROOT, 'dist'), join(installed, 'dist'), { recursive: true });

// GitHub runs an Action on its own Node, which is older than the project's.
const ACTION_NODE = process.env.ACTION_NODE ?? process.execPath;
const GUARD = new URL('loopback-only.mjs', import.meta.url).href;
const withoutProxies = Object.fromEntries(Object.entries(cleanEnv).filter(([name]) => !/proxy|^SIGSTORE_/i.test(name)));

/** Runs the bundled Action as the runner does. Fails if it broke a rule of GitHub's or showed its token. */
export async function runAction(github: StandIn, event: Event, { inputs, workspace, env }: RunOptions = {}) {
  const faults: string[] = [];
  const { api, storage } = await github.listen(faults);
  const [dir, temp] = [scratch(), scratch()];
  // The artifact library takes any host outside *.localhost for Enterprise Server. Git is told where this one is.
  const gitconfig = `[http]\ncurloptResolve = github.localhost:${api.port}:127.0.0.1\n`;
  writeFiles(dir, { 'event.json': JSON.stringify(event.payload), output: '', summary: '', gitconfig });
  const child = spawn(ACTION_NODE, ['--import', GUARD, join(installed, manifest.runs.main)], {
    cwd: dir,
    env: {
      ...withoutProxies,
      ...inputVariables({ 'github-token': TOKEN, 'upload-attestation': 'false', ...inputs }),
      GIT_CONFIG_GLOBAL: join(dir, 'gitconfig'),
      GITHUB_API_URL: api.url,
      GITHUB_GRAPHQL_URL: `${api.url}/graphql`,
      GITHUB_SERVER_URL: `http://github.localhost:${api.port}`,
      GITHUB_EVENT_NAME: event.name,
      GITHUB_EVENT_PATH: join(dir, 'event.json'),
      GITHUB_OUTPUT: join(dir, 'output'),
      GITHUB_STEP_SUMMARY: join(dir, 'summary'),
      GITHUB_REF: 'refs/heads/main',
      GITHUB_REPOSITORY: NAME,
      GITHUB_RUN_ID: String(RUN_ID),
      GITHUB_WORKFLOW_REF: WORKFLOW_REF,
      GITHUB_WORKSPACE: workspace ?? scratch(),
      RUNNER_TEMP: temp,
      ACTIONS_RESULTS_URL: storage.url,
      ACTIONS_RUNTIME_TOKEN: jwt({ scp: 'Actions.Results:run:job' }),
      ...env,
    },
  });
  const [stdout, stderr, [status]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);
  api.close();
  storage.close();

  const log = stdout + stderr;
  const outputs = readOutputs(join(dir, 'output'));
  expect(faults).toEqual([]);
  for (const secret of [TOKEN, GIT_CREDENTIALS]) expect(log).not.toContain(secret);
  expect(readdirSync(temp).filter((name) => name.startsWith('aegis-work'))).toEqual([]);
  const file = (output: string) => readFileSync(outputs[output]!, 'utf8');
  return {
    status: status as number,
    log,
    outputs,
    file,
    summary: readFileSync(join(dir, 'summary'), 'utf8'),
    /** The exit status and the verdict, or the log if there was an error. For one telling assertion. */
    result: `${status} ${outputs.verdict}${outputs.verdict === 'error' ? ` ${log}` : ''}`,
    attestation: () => JSON.parse(file('attestation-path')) as Attestation,
  };
}

function inputVariables(given: Record<string, string>): NodeJS.ProcessEnv {
  expect(Object.keys(manifest.inputs)).toEqual(expect.arrayContaining(Object.keys(given)));
  return Object.fromEntries(
    Object.entries(manifest.inputs).map(([name, input]) => [
      `INPUT_${name.toUpperCase()}`,
      given[name] ?? input.default ?? '',
    ]),
  );
}

function readOutputs(path: string): Record<string, string | undefined> {
  const found = readFileSync(path, 'utf8').matchAll(/^(.+)<<.+\r?\n(.*)/gm);
  const outputs = Object.fromEntries(Array.from(found, ([, name, value]) => [name, value]));
  expect(Object.keys(manifest.outputs)).toEqual(expect.arrayContaining(Object.keys(outputs)));
  return outputs;
}
