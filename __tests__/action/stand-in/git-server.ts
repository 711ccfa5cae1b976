import { spawn } from 'node:child_process';
import { buffer } from 'node:stream/consumers';
import { cleanEnv } from '../../support/sandbox.ts';
import type { Reply, Request } from './http.ts';
import { type State, TOKEN } from './state.ts';

export const GIT_PATH = /^\/([^/]+\/[^/]+)(\/info\/refs|\/git-upload-pack)$/;
export const GIT_CREDENTIALS = Buffer.from(`x-access-token:${TOKEN}`).toString('base64');

/** Git's own HTTP server, allowing what GitHub allows: filters, and commits by id. */
export async function serveGit({ repositories }: State, { method, url, headers, body }: Request): Promise<Reply> {
  if (headers.authorization !== `Basic ${GIT_CREDENTIALS}`) throw new Error('git sent no token');
  const [, name = '', path] = GIT_PATH.exec(url.pathname)!;
  if (!repositories.has(name)) return { status: 404 };
  const settings = ['-c', 'uploadpack.allowFilter=true', '-c', 'uploadpack.allowAnySHA1InWant=true'];
  const backend = spawn('git', [...settings, 'http-backend'], {
    stdio: ['pipe', 'pipe', 'ignore'],
    env: {
      ...cleanEnv,
      GIT_PROJECT_ROOT: repositories.get(name),
      GIT_HTTP_EXPORT_ALL: '1',
      GIT_PROTOCOL: headers['git-protocol'] as string,
      PATH_INFO: `/.git${path}`,
      QUERY_STRING: url.search.slice(1),
      REQUEST_METHOD: method,
      CONTENT_TYPE: headers['content-type'],
      HTTP_CONTENT_ENCODING: headers['content-encoding'],
    },
  });
  backend.stdin.on('error', () => undefined).end(body);
  const output = await buffer(backend.stdout);
  const end = output.indexOf('\r\n\r\n');
  const type = /^content-type: (.*)$/im.exec(output.toString('latin1', 0, end))![1]!;
  return { status: 200, headers: { 'content-type': type }, body: output.subarray(end + 4) };
}
