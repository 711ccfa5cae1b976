import { describe, expect, test } from '@jest/globals';
import { zipSync } from 'fflate';
import { aegis, git, saved, scratch, writeFiles } from '../../support/sandbox.ts';
import { issueComment } from '../stand-in/events.ts';
import { json } from '../stand-in/http.ts';
import { blockingOf, HONEST, Scene } from '../stand-in/scene.ts';
import type { Artifact } from '../stand-in/state.ts';

const bundle = (run_id: string, fields = {}) => ({
  run_id,
  agent_id: 'agent',
  tool_trajectory: [{ tool: 'read_file', args: { path: 'calc.py' }, status: 'ok' }],
  ...fields,
});
const OVER_BUDGET = { cost_usd: 9, budget_cap_usd: 1 };
const MUST_BRING_RUN = { '.aegis.yml': 'require_run:\n  branches: [feat*]\n' };

const bytesOf = (value: object) => Buffer.from(JSON.stringify(value));
const zipOf = (files: Record<string, object>) =>
  zipSync(Object.fromEntries(Object.entries(files).map(([name, value]) => [name, bytesOf(value)])));

/** Attaches a run with the real command, from a clone of `dir`. */
function attach(dir: string, head: string, run: object): void {
  const cwd = scratch();
  git(cwd, 'clone', '-q', dir, '.');
  expect(aegis(['attach', saved('run.json', run), '--head', head, '--yes'], { cwd }).status).toBe(0);
}

/** An archive whose directory understates the size of its file. */
function understatedZip(): Buffer {
  const zip = Buffer.from(zipSync({ 'run.json': Buffer.alloc(1_000_000, ' ') }));
  zip.writeUInt32LE(10, zip.lastIndexOf('PK\x01\x02') + 24);
  return zip;
}

describe('runs', () => {
  test.concurrent('come from files, a zipped artifact and a raw one together', async () => {
    const scene = new Scene(HONEST);
    const workspace = scratch();
    writeFiles(workspace, { 'my runs/a.json': `\ufeff${JSON.stringify(bundle('a'))}\r\n` });
    scene.github.artifact('zipped', zipOf({ 'old.json': bundle('earlier-attempt') }));
    scene.github.artifact('zipped', zipOf({ 'b.json': bundle('b'), 'deep/c.json': bundle('c', OVER_BUDGET) }));
    scene.github.artifact('d.json', bytesOf(bundle('d')));
    const inputs = { bundle: 'my runs/a.json', 'bundle-artifact': 'zipped\r\n\r\n d.json' };
    const run = await scene.run(undefined, { inputs, workspace });
    expect([run.result, run.attestation().run_id]).toEqual(['1 blocked', 'a, b, c, d']);
  });

  test.concurrent('come from the workflow run that is named', async () => {
    const scene = new Scene(HONEST);
    scene.github.artifact('run', bytesOf(bundle('here')));
    scene.github.artifact('run', bytesOf(bundle('there')), { runId: 41 });
    const run = await scene.runWith({ 'bundle-artifact': 'run', 'bundle-run-id': '41' });
    expect(run.attestation().run_id).toBe('there');
  });

  test.concurrent("are found again after a comment, among the head's runs and not a stranger's", async () => {
    const scene = new Scene(HONEST);
    const { github } = scene;
    github.artifact('run', bytesOf(bundle('own')), { runId: github.workflowRun(41, scene.head).id });
    const strangers = github.workflowRun(42, scene.head, { head_repository: { id: 9 } });
    github.artifact('run', bytesOf(bundle('planted')), { runId: strangers.id });
    const inputs = { 'bundle-artifact': 'run', 'commit-status': 'true' };
    const run = await scene.run(issueComment(scene.pull, github.comment('agent', '/aegis check')), { inputs });
    expect([run.result, run.attestation().run_id]).toEqual(['0 passed', 'own']);
  });

  test.concurrent.each<[string, Uint8Array, Partial<Artifact>, string]>([
    ['is missing', bytesOf(bundle('a')), { name: 'other' }, 'was not found'],
    ['has expired', bytesOf(bundle('a')), { expired: true }, 'has expired'],
    ['has another digest', bytesOf(bundle('a')), { digest: `sha256:${'0'.repeat(64)}` }, 'does not match its digest'],
    ['has no digest', bytesOf(bundle('a')), { digest: null }, 'does not match its digest'],
    ['is too large', bytesOf(bundle('a')), { size_in_bytes: 2 ** 30 }, 'over the limit of 256 MiB'],
    ['is empty', zipOf({}), {}, 'is empty'],
    ['leads out of its folder', zipOf({ '../../a.json': bundle('a') }), {}, 'invalid relative path'],
    ['unpacks to more than it says', understatedZip(), {}, 'too many bytes'],
    ['holds no run', zipOf({ 'notes.json': { some: 'thing' } }), {}, 'notes.json: is neither'],
  ])('fail the check when the artifact %s', async (_, bytes, fields, cause) => {
    const scene = new Scene(HONEST);
    scene.github.artifact('run', bytes, fields);
    const run = await scene.runWith({ 'bundle-artifact': 'run' });
    expect(run.result).toMatch(new RegExp(`^1 error .*${cause}`));
  });

  test.concurrent('fail the check when the artifact expires on the way', async () => {
    const scene = new Scene(HONEST);
    scene.github.artifact('run', bytesOf(bundle('a')));
    scene.github.on('actions/download-artifact', () => json(410, { message: 'Artifact has expired' }));
    expect((await scene.runWith({ 'bundle-artifact': 'run' })).result).toMatch(/^1 error .*Upload the run again/);
  });

  test.concurrent('fail the check when the file is missing', async () => {
    const run = await new Scene(HONEST).runWith({ bundle: 'absent.json' });
    expect(run.result).toMatch(/^1 error .*absent.json: no such file/);
  });

  test.concurrent("must be brought where policy says so, and are found on the pull request's commits", async () => {
    const scene = new Scene(HONEST, MUST_BRING_RUN);
    attach(scene.origin, scene.git('rev-parse', 'main'), bundle('merged-long-ago'));
    expect(blockingOf((await scene.run()).attestation())).toMatchObject([{ rule: 'evidence-missing' }]);

    attach(scene.origin, scene.head, bundle('first'));
    attach(scene.origin, scene.head, bundle('resumed', OVER_BUDGET));
    scene.push({ 'notes.txt': 'More.\n' });
    attach(scene.origin, scene.head, bundle('resumed'));
    const run = await scene.run();
    expect([run.result, run.attestation().run_id!.split(', ').sort()]).toEqual(['0 passed', ['first', 'resumed']]);
  });

  test.concurrent('are found in the fork that the pull request comes from', async () => {
    const scene = new Scene(HONEST, MUST_BRING_RUN);
    attach(scene.moveToFork(), scene.head, bundle('in-fork', OVER_BUDGET));
    const run = await scene.run();
    expect([run.result, run.attestation().run_id]).toEqual(['1 blocked', 'in-fork']);
  });
});
