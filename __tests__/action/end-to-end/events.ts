import { describe, expect, test } from '@jest/globals';
import { unzipSync } from 'fflate';
import { generateSigningKey } from '../../../src/proof/keys.ts';
import { verify } from '../../../src/proof/verify.ts';
import { event, issueComment, mergeGroup, pullRequest, queueBranch, workflowRun } from '../stand-in/events.ts';
import { blockingOf, CHEAT, HARDENED, HONEST, Scene, TEST_FILE } from '../stand-in/scene.ts';
import { NAME } from '../stand-in/state.ts';

const key = generateSigningKey();
const pem = key.privateKey.export({ format: 'pem', type: 'pkcs8' }).toString();

describe('events', () => {
  test.concurrent(
    'pull_request with no inputs judges the diff, comments and uploads an unsigned attestation',
    async () => {
      const scene = new Scene(HONEST);
      const run = await scene.run(pullRequest(scene.pull, 'opened'), { inputs: { 'upload-attestation': 'true' } });
      expect(run.result).toBe('0 passed');
      expect(scene.comment).toMatch(/Aegis: Passed · \d of 7 gates ran[^]*UNSIGNED[^]*\/artifacts\/77\)/);
      expect(scene.comment).toContain(run.summary);
      expect(scene.github.statuses).toEqual([]);

      const uploaded = unzipSync(Buffer.concat(scene.github.storage.blocks));
      const verified = verify(Buffer.from(uploaded['attestation.json']!).toString(), { root: run.outputs.root });
      expect(verified).toMatchObject({ authentic: true, passed: true });
      expect(run.attestation()).toMatchObject({
        origin: 'action',
        repository: NAME,
        pull_request: 2,
        target_branch: 'main',
        head_commit: scene.head,
        merge_base: scene.git('rev-parse', 'main'),
      });
    },
  );

  test.concurrent('pull_request fails the job on a cheat, and warns that a key is not safe there', async () => {
    const scene = new Scene(CHEAT);
    const run = await scene.runWith({ 'signing-key': pem });
    expect(run.result).toBe('1 blocked');
    expect(scene.comment).toContain(`/aegis waive ${blockingOf(run.attestation())[0]!.id} <reason>`);
    expect(run.log).toMatch(new RegExp(`^::error title=Aegis%3A [\\w-]+,file=${TEST_FILE},line=\\d+::`, 'm'));
    expect(run.log).toContain('::warning::A pull request can edit this workflow and take the signing key');
    expect(JSON.parse(run.file('sarif-path')).runs[0].results[0].level).toBe('error');
  });

  test.concurrent('pull_request_target judges the head, not the default branch that the job runs on', async () => {
    const scene = new Scene(CHEAT);
    const run = await scene.run({ ...pullRequest(scene.pull), name: 'pull_request_target' });
    expect([run.result, run.attestation().head_commit]).toEqual(['1 blocked', scene.head]);
  });

  test.concurrent("workflow_run finds a fork's pull request, signs, and sets the status on its head", async () => {
    const scene = new Scene(HONEST);
    scene.moveToFork();
    const run = await scene.run(workflowRun(scene.pull), { inputs: { 'signing-key': pem } });
    expect(run.result).toBe('0 passed');
    expect(scene.github.statuses.map(({ sha, context, state }) => [sha, context, state])).toEqual([
      [scene.head, 'aegis/main', 'pending'],
      [scene.head, 'aegis/main', 'success'],
    ]);
    expect(verify(run.attestation(), { publicKey: key.publicKey, head: scene.head }).passed).toBe(true);
    expect(scene.comment).toContain(key.fingerprint);
    expect(run.log).not.toContain('::warning');
  });

  test.concurrent.each([
    ['a fork', (scene: Scene) => void scene.moveToFork(), CHEAT, '1 blocked'],
    ['Dependabot', (scene: Scene) => void (scene.pull.user.login = 'dependabot[bot]'), HONEST, '0 passed'],
  ])('the read-only token of %s costs the comment and not the verdict', async (_, arrange, change, result) => {
    const scene = new Scene(change);
    arrange(scene);
    scene.github.readOnly = true;
    const run = await scene.runWith({ keyless: 'true' });
    expect([run.result, scene.comment]).toEqual([result, undefined]);
    expect(run.log).toContain('::warning::Could not comment: that needs pull-requests: write');
    expect(run.summary).toContain('UNSIGNED');
  });

  test.concurrent("merge_group judges the entry's own change, on top of the entry before it", async () => {
    const scene = new Scene(HONEST);
    const before = scene.commitTo('earlier-entry', CHEAT, 'main');
    const head = scene.enqueue(before);
    const run = await scene.run(mergeGroup(scene.pull, before, head));
    expect([run.result, scene.comment]).toEqual(['0 passed', undefined]);
    expect(run.attestation()).toMatchObject({ head_commit: head, merge_base: before, target_branch: 'main' });
  });

  test.concurrent("workflow_run after merge_group sets the status on the queue's commit, and says why", async () => {
    const scene = new Scene(CHEAT);
    const main = scene.git('rev-parse', 'main');
    const head_sha = scene.enqueue(main);
    const head_branch = queueBranch(scene.pull, main);
    const run = await scene.run(workflowRun(scene.pull, { event: 'merge_group', head_sha, head_branch }));
    expect([run.result, scene.github.statusesOf(head_sha)]).toEqual(['1 blocked', { 'aegis/main': 'failure' }]);
    expect(scene.comment).toContain('Blocked');
  });

  test.concurrent.each([
    ['a comment on an issue', () => event('issue_comment', 'created', { comment: { body: '/aegis check' } })],
    ['a comment that is no command', (s: Scene) => issueComment(s.pull, s.github.comment('writer', 'See /aegis.'))],
    ["a stranger's command", (s: Scene) => issueComment(s.pull, s.github.comment('stranger', '/aegis check'))],
    ['a run for a head that is gone', (s: Scene) => workflowRun(s.pull, { head_sha: '1'.repeat(40) })],
    [
      "a run on a branch that only has a queue's name",
      (s: Scene) => workflowRun(s.pull, { head_branch: queueBranch(s.pull, s.head) }),
    ],
  ])('%s changes nothing', async (_, eventOf) => {
    const scene = new Scene(HONEST);
    const run = await scene.run(eventOf(scene), HARDENED);
    expect([run.result, scene.comment, scene.github.statuses]).toEqual(['0 none', undefined, []]);
  });

  test.concurrent('an event with no pull request fails, and names those that work', async () => {
    const run = await new Scene(HONEST).run(event('push', ''));
    expect(run.result).toMatch(/^1 error .*a push event has no pull request. Run Aegis on pull_request/);
  });
});
