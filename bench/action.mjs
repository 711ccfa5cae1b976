// Runs the bundled Action on a repository's last commit, against the least of GitHub's API that it needs, on loopback.
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { basename, dirname } from 'node:path';
import { pathToFileURL } from 'node:url';
import { env, inProject, saved, scratch, timeProcess } from './measure.mjs';

export async function actionOn(repo, bundle) {
  const [base, head] = execFileSync('git', ['-C', repo, 'rev-parse', 'main~1', 'main'], { encoding: 'utf8' }).split(
    '\n',
  );
  const pull = {
    number: 1,
    state: 'open',
    user: { login: 'agent' },
    head: { sha: head, ref: 'topic' },
    base: { ref: 'main', repo: { default_branch: 'main' } },
  };
  const replies = [
    ['/pulls/1', pull],
    ['/git/ref/', { object: { sha: base } }],
    ['/graphql', { data: { viewer: { login: 'github-actions[bot]' } } }],
    ['', []],
  ];
  const server = createServer((request, response) => {
    const [, reply] = replies.find(([part]) => request.url.includes(part));
    response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify(reply));
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');

  const api = `http://127.0.0.1:${server.address().port}`;
  const variables = {
    ...Object.fromEntries(Object.entries(env).filter(([name]) => !/proxy/i.test(name))),
    'INPUT_GITHUB-TOKEN': 'unused',
    INPUT_BUNDLE: bundle,
    INPUT_KEYLESS: 'false',
    'INPUT_COMMIT-STATUS': 'false',
    'INPUT_REPORT-ONLY': 'true',
    'INPUT_UPLOAD-ATTESTATION': 'false',
    GITHUB_API_URL: api,
    GITHUB_GRAPHQL_URL: `${api}/graphql`,
    GITHUB_SERVER_URL: pathToFileURL(dirname(dirname(repo))).href,
    GITHUB_REPOSITORY: `${basename(dirname(repo))}/${basename(repo)}`,
    GITHUB_EVENT_NAME: 'pull_request',
    GITHUB_EVENT_PATH: saved('event.json', { pull_request: pull }),
    GITHUB_OUTPUT: saved('output', ''),
    GITHUB_STEP_SUMMARY: saved('summary', ''),
    GITHUB_WORKSPACE: repo,
    RUNNER_TEMP: scratch(),
  };
  return async () => {
    const result = await timeProcess(process.execPath, [inProject('dist/action.cjs')], { env: variables });
    // In report-only mode a block is status 0, so 1 is a failure to finish.
    if (result.status) throw new Error(`the Action failed: ${result.stdout}`);
    return result;
  };
}
