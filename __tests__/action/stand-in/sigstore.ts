import { generateKeyPairSync } from 'node:crypto';
import { createRequire } from 'node:module';
import type * as Mock from '@sigstore/mock';
import { json, serve } from './http.ts';
import { NAME } from './state.ts';

const base64url = (value: object) => Buffer.from(JSON.stringify(value)).toString('base64url');

export const jwt = (claims: object): string => `${base64url({ alg: 'none' })}.${base64url(claims)}.x`;

export const WORKFLOW_REF = `${NAME}/.github/workflows/aegis.yml@refs/heads/main`;

const authority = (...chain: ArrayBufferView[]) => ({
  certChain: { certificates: chain.map(({ buffer }) => ({ rawBytes: Buffer.from(buffer).toString('base64') })) },
  validFor: { start: '2020-01-01T00:00:00Z' },
});

/** Sigstore's own mocks of Fulcio, Rekor and a timestamp authority, with GitHub's identity token, on loopback. */
export async function serveSigstore(faults: string[]) {
  const mock = createRequire(import.meta.url)('@sigstore/mock') as typeof Mock;
  const keys = generateKeyPairSync('ec', { namedCurve: 'prime256v1' });
  const ca = await mock.initializeCA(keys, await mock.initializeCTLog(keys));
  const tsa = await mock.initializeTSA(keys);
  const handlers = [
    mock.fulcioHandler(ca, { subjectClaim: 'identity' }),
    mock.rekorHandler(await mock.initializeTLog('http://127.0.0.1', keys)),
    mock.tsaHandler(tsa),
  ];
  const claims = {
    iss: 'https://token.actions.githubusercontent.com',
    sub: `repo:${NAME}:ref:refs/heads/main`,
    identity: `https://github.com/${WORKFLOW_REF}`,
    job_workflow_ref: WORKFLOW_REF,
    workflow_ref: WORKFLOW_REF,
    repository: NAME,
    repository_owner: NAME.split('/')[0],
    ref: 'refs/heads/main',
  };
  const paths: string[] = [];
  const server = await serve(async ({ url, body }) => {
    paths.push(url.pathname);
    if (url.pathname === '/token') return json(200, { value: jwt(claims) });
    const { statusCode, response, contentType } = await handlers
      .find(({ path }) => path === url.pathname)!
      .fn(`${body}`);
    return { status: statusCode, headers: { 'content-type': contentType ?? 'text/plain' }, body: response as string };
  }, faults);
  const env = {
    SIGSTORE_MOCK_PORT: String(server.port),
    ACTIONS_ID_TOKEN_REQUEST_URL: `${server.url}/token`,
    ACTIONS_ID_TOKEN_REQUEST_TOKEN: 'request',
  };
  const trustedRoot = {
    mediaType: 'application/vnd.dev.sigstore.trustedroot+json;version=0.1',
    certificateAuthorities: [authority(ca.rootCertificate)],
    timestampAuthorities: [authority(tsa.intCertificate, tsa.rootCertificate)],
  };
  return { ...server, env, paths, trustedRoot };
}
