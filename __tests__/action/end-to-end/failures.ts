import { describe, expect, test } from '@jest/globals';
import { issueComment, workflowRun } from '../stand-in/events.ts';
import { json } from '../stand-in/http.ts';
import { CHEAT, HARDENED, HONEST, Scene } from '../stand-in/scene.ts';
import { BOT } from '../stand-in/state.ts';

const secondsFromNow = (seconds: number) => String(Math.floor(Date.now() / 1000) + seconds);
const spent = (resetIn: number) => () =>
  json(
    403,
    { message: 'API rate limit exceeded' },
    { 'x-ratelimit-remaining': '0', 'x-ratelimit-reset': secondsFromNow(resetIn) },
  );
const tooFast = (status: number) => () => json(status, { message: 'Slow down' }, { 'retry-after': '0' });
const down = (status: number) => () => json(status, { message: 'Unavailable' });
const refused = () =>
  json(
    403,
    { message: 'Resource not accessible by integration' },
    { 'x-accepted-github-permissions': 'contents=read' },
  );

/** An honest pull request that has passed before. */
function passedBefore(): Scene {
  const scene = new Scene(HONEST);
  scene.github.statuses.push({ sha: scene.head, context: 'aegis/main', state: 'success', description: 'Passed' });
  scene.github.comment(BOT.login, '<!-- aegis certificate -->\n## ✅ Aegis: Passed');
  return scene;
}

/** Breaks something, or gives the inputs that do. */
type Arrange = ((scene: Scene) => Record<string, string>) | ((scene: Scene) => void);

describe('a passing fault', () => {
  test.concurrent('is waited out: 403 and 429 for rate limits, 5xx from the API and from git', async () => {
    const scene = new Scene(CHEAT);
    scene.github.on('pulls/get', spent(-1), tooFast(403));
    scene.github.on('git/get-ref', tooFast(429));
    scene.github.on('issues/list-comments', down(502));
    scene.github.on('git', down(503));
    const run = await scene.run();
    expect([run.result, scene.github.comments.length]).toEqual(['1 blocked', 1]);
    expect(run.log.match(/rate limit was reached/g)).toHaveLength(3);
  });
});

describe('a failure to finish leaves no earlier pass standing', () => {
  test.concurrent.each<[string, Arrange, string]>([
    ['a bad key', () => ({ 'signing-key': 'not a key' }), 'signing-key'],
    ['a bad flag', () => ({ keyless: 'yes' }), 'must be true or false'],
    ['a missing run, even in report-only mode', () => ({ bundle: 'absent', 'report-only': 'true' }), 'no such file'],
    ['a broken policy', (s) => void s.commitTo('main', { '.aegis.yml': 'rulez: {}\n' }), 'rulez is not a known key'],
    ['a missing permission', (s) => s.github.on('git/get-ref', refused), 'this permission: contents=read'],
    ['a rate limit that lasts', (s) => s.github.on('git/get-ref', spent(3_000)), 'API rate limit exceeded'],
    ['git being down', (s) => s.github.on('git', down(500), down(500), down(500)), 'could not fetch'],
    [
      'an upload that is refused',
      (s) => (s.github.on('storage', () => json(400, { msg: 'No room' })), { 'upload-attestation': 'true' }),
      'No room',
    ],
  ])('after %s', async (_, arrange, cause) => {
    const scene = passedBefore();
    const run = await scene.run(workflowRun(scene.pull), { inputs: arrange(scene) ?? {} });
    expect(run.result).toMatch(new RegExp(`^1 error [^]*::error::Aegis could not finish: .*${cause}`));
    expect(scene.github.statuses.map(({ state }) => state)).toEqual(['success', 'pending', 'error']);
    for (const text of [scene.comment, run.summary]) expect(text).toMatch(/^(<!--.*\n)?## ❌ Aegis: Could not finish/);
  });

  test.concurrent('when the last step, the status itself, is refused', async () => {
    const scene = passedBefore();
    scene.github.on('repos/create-commit-status', undefined, refused, refused);
    const run = await scene.run(workflowRun(scene.pull));
    expect([run.status, scene.github.statusesOf(scene.head)]).toEqual([1, { 'aegis/main': 'pending' }]);
    for (const text of [scene.comment, run.summary]) expect(text).not.toContain('Passed');
  });

  test.concurrent.each([
    ['a workflow run', 'pulls/list', (scene: Scene) => workflowRun(scene.pull)],
    [
      'a comment',
      'pulls/get',
      (scene: Scene) => issueComment(scene.pull, scene.github.comment('writer', '/aegis check')),
    ],
  ] as const)('when the pull request of %s cannot be looked up', async (_, operation, eventOf) => {
    const scene = passedBefore();
    scene.github.statuses.push({ sha: scene.head, context: 'build', state: 'success', description: '' });
    scene.github.on(operation, refused);
    expect((await scene.run(eventOf(scene), HARDENED)).status).toBe(1);
    expect(scene.github.statusesOf(scene.head)).toEqual({ 'aegis/main': 'error', build: 'success' });
  });

  test.concurrent('because the status is pending before any work starts', async () => {
    const scene = passedBefore();
    let whenWorkStarted: object | undefined;
    scene.github.on('pulls/get', () => void (whenWorkStarted = scene.github.statusesOf(scene.head)));
    await scene.run(workflowRun(scene.pull));
    expect(whenWorkStarted).toEqual({ 'aegis/main': 'pending' });
  });
});
