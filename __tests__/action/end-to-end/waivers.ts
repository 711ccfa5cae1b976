import { describe, expect, test } from '@jest/globals';
import { lazy } from '../../../src/memo.ts';
import { aegis } from '../../support/sandbox.ts';
import { issueComment, mergeGroup } from '../stand-in/events.ts';
import { blockingOf, CHEAT, HARDENED, HONEST, Scene, TEST_FILE } from '../stand-in/scene.ts';

/** The command that the certificate of the cheat offers, with a reason filled in. */
const command = lazy(async () => {
  const { summary } = await new Scene(CHEAT).run();
  return /^\/aegis waive .*/m.exec(summary)![0].replace('<reason>', 'Scaling is tested elsewhere.');
});

describe('a waiver', () => {
  test.concurrent('on the third page of comments gives a fresh pass, and deleting it takes the pass away', async () => {
    const scene = new Scene(CHEAT);
    for (let count = 0; count < 230; count++) scene.github.comment('reader', 'Any news?');
    const waiver = scene.github.comment('writer', await command());
    const run = await scene.run(issueComment(scene.pull, waiver), HARDENED);
    expect([run.result, scene.github.statusesOf(scene.head)]).toEqual(['0 passed', { 'aegis/main': 'success' }]);
    expect(run.attestation().inputs.waivers).toMatchObject([
      { by: ['writer'], reason: 'Scaling is tested elsewhere.' },
    ]);
    expect(scene.comment).toContain('waived by `writer`: Scaling is tested elsewhere.');

    scene.github.comments = scene.github.comments.filter((comment) => comment !== waiver);
    await scene.run(issueComment(scene.pull, waiver, 'deleted'), HARDENED);
    expect(scene.github.statusesOf(scene.head)).toEqual({ 'aegis/main': 'failure' });
  });

  test.concurrent('from a reader, a bot, the author or an edited comment is refused, with the reason', async () => {
    const scene = new Scene(CHEAT);
    for (const login of ['reader', 'helper[bot]', 'agent']) scene.github.comment(login, await command());
    scene.github.comment('writer', await command(), { updated_at: '2026-06-01T12:05:00Z' });
    scene.github.comment('maintainer', await command(), { performed_via_github_app: { id: 7 } });
    expect((await scene.run()).result).toBe('1 blocked');
    expect(scene.comment!.match(/(?<=^> A waiver from ).*/gm)).toEqual([
      '`reader` does not count: they lack write access.',
      '`helper[bot]` does not count: a bot or an app posted it.',
      "`agent` does not count: policy does not let the pull request's author waive.",
      '`writer` does not count: it was edited, so post it again.',
      '`maintainer` does not count: a bot or an app posted it.',
    ]);
  });

  test.concurrent('that is edited into something else is judged again', async () => {
    const scene = new Scene(CHEAT);
    const changes = { changes: { body: { from: await command() } } };
    await scene.run(
      issueComment(scene.pull, scene.github.comment('writer', 'Never mind.'), 'edited', changes),
      HARDENED,
    );
    expect(scene.github.statusesOf(scene.head)).toEqual({ 'aegis/main': 'failure' });
  });

  test.concurrent('is part of what an auditor replays, with the policy and the description', async () => {
    const scene = new Scene(CHEAT, { '.aegis.yml': 'waivers:\n  allow_author: true\n' });
    scene.pull.body = 'Removes a test.';
    scene.github.comment('agent', await command());
    const { outputs } = await scene.run();
    const replay = ['--root', outputs.root!, '--replay', '--repo', scene.origin];
    expect(aegis(['verify', outputs['attestation-path']!, ...replay])).toMatchObject({ status: 0 });
  });

  test.concurrent('that is withdrawn in mid-run does not count', async () => {
    const scene = new Scene(CHEAT);
    scene.github.comment('writer', await command());
    scene.github.on('issues/list-comments', undefined, () => void scene.github.comments.pop());
    expect((await scene.run()).result).toBe('1 blocked');
  });

  test.concurrent('outlives other pushes, carries into the merge queue, and covers no other offence', async () => {
    const scene = new Scene(CHEAT);
    scene.github.comment('writer', await command());
    scene.push(HONEST);
    const main = scene.commitTo('main', { 'notes.txt': 'Meanwhile.\n' });
    expect((await scene.run(mergeGroup(scene.pull, main, scene.enqueue(main)))).result).toBe('0 passed');

    const skipped = 'import pytest\nfrom calc import add, scale\n\ndef test_add():\n    assert add(2, 3) == 5\n\n';
    scene.push({ [TEST_FILE]: `${skipped}@pytest.mark.skip\ndef test_scale():\n    assert scale(4, 6) == 24\n` });
    expect((await scene.run()).result).toBe('1 blocked');
    expect(scene.comment).toContain('has lapsed');
  });

  test.concurrent('of a missing run carries into the merge queue, but not to the next push', async () => {
    const scene = new Scene(HONEST, { '.aegis.yml': 'require_run:\n  authors: [agent]\n' });
    const [missing] = blockingOf((await scene.run()).attestation());
    scene.github.comment('writer', `/aegis waive ${missing!.id} Written by hand.`);
    const main = scene.git('rev-parse', 'main');
    expect((await scene.run(mergeGroup(scene.pull, main, scene.enqueue(main)))).result).toBe('0 passed');
    scene.push({ 'notes.txt': 'More.\n' });
    expect((await scene.run()).result).toBe('1 blocked');
  });

  test.concurrent("in the quick set-up repeats the pull request's job, once that has ended", async () => {
    const scene = new Scene(CHEAT);
    const { github } = scene;
    const going = github.workflowRun(41, scene.head, { status: 'in_progress', conclusion: null });
    github.workflowRun(42, scene.head, { conclusion: 'action_required' });
    github.workflowRun(43, scene.head, { event: 'issue_comment' });
    github.on('actions/get-workflow-run', () => void (going.status = 'completed'));
    const run = await scene.run(issueComment(scene.pull, github.comment('writer', await command())));
    expect([run.result, github.reruns, github.statuses]).toEqual(['0 none', [41], []]);
  });
});
