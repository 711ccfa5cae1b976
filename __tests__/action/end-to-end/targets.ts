import { describe, expect, test } from '@jest/globals';
import { pullRequest, workflowRun } from '../stand-in/events.ts';
import { CHEAT, HONEST, Scene } from '../stand-in/scene.ts';

/** A pull request that looks honest against `target`, which already has its cheat. */
function cheatBehind(target: string): Scene {
  const scene = new Scene(CHEAT);
  scene.git('branch', target);
  scene.push(HONEST);
  scene.pull.base.ref = target;
  return scene;
}

describe('a pass for one target', () => {
  test.concurrent('does not count once the pull request is retargeted', async () => {
    const scene = cheatBehind('scratch');
    await scene.run(workflowRun(scene.pull));
    expect(scene.github.statusesOf(scene.head)).toEqual({ 'aegis/scratch': 'success' });

    scene.pull.base.ref = 'main';
    await scene.run(workflowRun(scene.pull));
    expect(scene.github.statusesOf(scene.head)).toEqual({ 'aegis/scratch': 'success', 'aegis/main': 'failure' });
    expect(scene.comment).toMatch(/Blocked[^]*into `main`/);
  });

  test.concurrent('is not had by retargeting and then repeating the job that is named after the other', async () => {
    const scene = cheatBehind('scratch');
    const intoMain = pullRequest({ ...scene.pull, base: { ...scene.pull.base, ref: 'main' } }, 'edited');
    const run = await scene.run(intoMain);
    expect([run.result, run.attestation().target_branch, scene.comment]).toEqual(['1 blocked', 'main', undefined]);
  });

  test.concurrent('stays apart from the block of the same branch into another', async () => {
    const scene = cheatBehind('scratch');
    scene.github.pulls.push({ ...scene.pull, number: 3, base: { ...scene.pull.base, ref: 'main' } });
    const run = await scene.run(workflowRun(scene.pull));
    expect(run.result).toBe('1 blocked');
    expect(scene.github.statusesOf(scene.head)).toEqual({ 'aegis/scratch': 'success', 'aegis/main': 'failure' });
  });

  test.concurrent('is not lent to a twin with the same head whose author must bring a run', async () => {
    const scene = new Scene(HONEST, { '.aegis.yml': 'require_run:\n  authors: [agent]\n' });
    const twin = { ...scene.pull, number: 3, user: { login: 'writer' }, head: { ...scene.pull.head, ref: 'twin' } };
    const others = Array.from({ length: 100 }, (_, index) => ({
      ...twin,
      number: 10 + index,
      head: { ...twin.head, ref: 'other', sha: '1'.repeat(40) },
    }));
    scene.github.pulls.unshift(twin, ...others);
    const run = await scene.run(workflowRun(twin));
    expect(run.result).toMatch(/^1 error .*pull request 2 has the same head and target/);
    expect(scene.github.statusesOf(scene.head)).toEqual({ 'aegis/main': 'error' });
  });
});
