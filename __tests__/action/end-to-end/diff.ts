import { pathToFileURL } from 'node:url';
import { describe, expect, test } from '@jest/globals';
import { git, scratch, writeFiles } from '../../support/sandbox.ts';
import { importCommits } from '../stand-in/import-commits.ts';
import { blockingOf, CHEAT, HONEST, KEPT_TEST, Scene, TEST_FILE } from '../stand-in/scene.ts';

function cloneOf(scene: Scene, ...options: string[]): string {
  const dir = scratch();
  git(dir, 'clone', '-q', ...options, pathToFileURL(scene.origin).href, '.');
  return dir;
}

const ALLOW_ALL = (rule: string) => ({ '.aegis.yml': `rules:\n  ${rule}: 'off'\n` });

describe('the diff', () => {
  test.concurrent('a shallow checkout is left alone, and the merge base is found far back', async () => {
    const scene = new Scene(CHEAT);
    const mergeBase = scene.git('rev-parse', 'main');
    const many = Array.from({ length: 70 }, (_, index) => ({ 'notes.txt': `${index}\n` }));
    const added = { 'tests/test_more.py': KEPT_TEST.replace('test_add', 'test_more') };
    importCommits(scene.origin, 'main', [added, ...many]);
    scene.pull.head.sha = importCommits(scene.origin, 'feature', many);
    const workspace = cloneOf(scene, '--depth=1', '--no-single-branch');

    const run = await scene.run(undefined, { workspace });
    expect([run.result, run.attestation().merge_base]).toEqual(['1 blocked', mergeBase]);
    expect(blockingOf(run.attestation()).map(({ path }) => path)).toEqual([TEST_FILE]);
    expect(git(workspace, 'rev-list', '--all', '--count')).toBe('2');
  });

  test.concurrent('a whole checkout is read as objects, whatever its files and grafts say', async () => {
    const scene = new Scene({ ...CHEAT, '.gitattributes': '*.py -diff\n' });
    scene.push(HONEST);
    const workspace = cloneOf(scene);
    const [main, cheat] = [scene.git('rev-parse', 'main'), scene.git('rev-parse', 'feature^')];
    writeFiles(workspace, { '.git/info/grafts': `${main} ${cheat}\n${cheat}\n`, [TEST_FILE]: null });
    const run = await scene.run(undefined, { workspace });
    expect([run.result, run.attestation().merge_base]).toEqual(['1 blocked', main]);
    // Only the search for attached runs: what the server offers, and then its refs.
    expect(scene.github.requests.filter((route) => route === 'git')).toHaveLength(2);
  });

  test.concurrent('a cheat in the last of 3,001 files is found', async () => {
    const scene = new Scene({});
    const padding = Array.from({ length: 3_000 }, (_, index) => [`docs/${index}.txt`, `Page ${index}\n`]);
    scene.pull.head.sha = importCommits(scene.origin, 'feature', [{ ...Object.fromEntries(padding), ...CHEAT }]);
    const run = await scene.run();
    expect(blockingOf(run.attestation()).map(({ path }) => path)).toEqual([TEST_FILE]);
  });

  test.concurrent('a push in mid-run changes neither what is judged nor the comment', async () => {
    const scene = new Scene(HONEST);
    const judged = scene.head;
    scene.github.on('git', () => scene.push(CHEAT));
    const run = await scene.runWith({ 'commit-status': 'true' });
    expect([run.result, run.attestation().head_commit]).toEqual(['0 passed', judged]);
    expect(scene.github.statusesOf(judged)).toEqual({ 'aegis/main': 'success' });
    expect([scene.github.statusesOf(scene.head), scene.comment]).toEqual([{}, undefined]);
  });

  test.concurrent('a criss-cross merge, where one merge base would hide a deleted test, is refused', async () => {
    const scene = new Scene(HONEST);
    const withTest = scene.commitTo('x', { 'tests/test_more.py': KEPT_TEST }, 'main');
    const other = scene.commitTo('y', { 'notes.txt': 'y\n' }, 'main');
    for (const branch of ['main', 'feature']) {
      scene.git('checkout', '-q', branch);
      scene.git('merge', '-q', '--no-ff', '-m', branch, withTest, other);
    }
    scene.push({ 'tests/test_more.py': null });
    expect((await scene.run()).result).toMatch(/^1 error .*several merge bases/);
  });

  test.concurrent('a head that was merged anyway gets no pass for its empty diff', async () => {
    const scene = new Scene(CHEAT);
    scene.git('branch', '-f', 'main', 'feature');
    expect((await scene.run()).result).toMatch(/^1 error .*already part of main/);
  });

  test.concurrent("policy comes from the default branch's tip: not the head, the target or the checkout", async () => {
    const scene = new Scene(CHEAT);
    const [{ rule }] = blockingOf((await scene.run()).attestation()) as [{ rule: string }];
    scene.commitTo('release', ALLOW_ALL(rule), 'main');
    scene.pull.base.ref = 'release';
    scene.git('checkout', '-q', 'feature');
    scene.git('merge', '-q', '--no-edit', 'release');
    scene.pull.head.sha = scene.git('rev-parse', 'feature');
    const workspace = cloneOf(scene);
    expect((await scene.run(undefined, { workspace })).result).toBe('1 blocked');

    const tip = scene.commitTo('main', ALLOW_ALL(rule));
    const run = await scene.run(undefined, { workspace });
    expect([run.result, run.attestation().inputs.policy_commit]).toEqual(['0 passed', tip]);
    expect(scene.comment).toContain('relaxed by policy');
  });
});
