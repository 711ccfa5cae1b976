import { execFile, spawnSync } from 'node:child_process';
import { createHash, verify, X509Certificate } from 'node:crypto';
import { dirname } from 'node:path';
import { promisify } from 'node:util';
import { describe, expect, test } from '@jest/globals';
import { disclose } from '../../../src/proof/disclose.ts';
import { signedBytes } from '../../../src/proof/envelope.ts';
import { verifyProof } from '../../../src/proof/verify-proof.ts';
import { cleanEnv, saved, scratch } from '../../support/sandbox.ts';
import { workflowRun } from '../stand-in/events.ts';
import { serve } from '../stand-in/http.ts';
import { HONEST, Scene } from '../stand-in/scene.ts';
import { serveSigstore, WORKFLOW_REF } from '../stand-in/sigstore.ts';

const OFFLINE = {
  ...cleanEnv,
  GH_CONFIG_DIR: scratch(),
  GH_NO_UPDATE_NOTIFIER: '1',
  GH_TELEMETRY: 'false',
  DO_NOT_TRACK: '1',
};

async function signed(visibility: string) {
  const scene = new Scene(HONEST);
  const faults: string[] = [];
  const sigstore = await serveSigstore(faults);
  const { name, payload } = workflowRun(scene.pull);
  const event = { name, payload: { ...payload, repository: { visibility } } };
  const run = await scene.run(event, { inputs: { keyless: 'true' }, env: sigstore.env }).finally(sigstore.close);
  expect([run.result, faults]).toEqual(['0 passed', []]);
  return { scene, run, sigstore };
}

const hasGh = spawnSync('gh', ['attestation', 'verify', '--help'], { env: OFFLINE }).stdout?.includes('--source-ref');

describe('keyless signing', () => {
  test.concurrent.each([
    ['public', '/api/v1/log/entries'],
    ['private', '/api/v1/timestamp'],
  ])('of a %s repository signs the root, through which a disclosure verifies', async (visibility, witness) => {
    const { scene, run, sigstore } = await signed(visibility);
    expect(sigstore.paths).toEqual(['/token', '/api/v2/signingCert', witness]);

    const bundle = JSON.parse(run.file('sigstore-bundle-path'));
    const certificate = new X509Certificate(Buffer.from(bundle.verificationMaterial.certificate.rawBytes, 'base64'));
    const statement = Buffer.from(bundle.dsseEnvelope.payload, 'base64');
    const signature = Buffer.from(bundle.dsseEnvelope.signatures[0].sig, 'base64');
    expect(verify('sha256', signedBytes(statement), certificate.publicKey, signature)).toBe(true);
    expect(certificate.subjectAltName).toContain(WORKFLOW_REF);
    expect(scene.github.storedBundles).toEqual([bundle]);

    const rootFile = run.file('root-path');
    expect(JSON.parse(statement.toString()).subject.map(({ digest }: { digest: object }) => digest)).toEqual([
      { gitCommit: scene.head },
      { sha256: createHash('sha256').update(rootFile).digest('hex') },
    ]);
    expect(verifyProof(disclose(run.attestation(), 'G5'), { root: rootFile.trim() }).passed).toBe(true);
    expect(scene.comment).toMatch(/signed without a key[^]*gh attestation verify aegis-root.txt/);
  });

  (hasGh ? test.concurrent : test.skip)(
    "is accepted by the certificate's gh command, for that root and ref only",
    async () => {
      const { scene, run, sigstore } = await signed('private');
      const [, ...command] = /^gh attestation verify .*/m.exec(scene.comment!)![0].split(' ');
      const files = [
        '--bundle',
        run.outputs['sigstore-bundle-path']!,
        '--custom-trusted-root',
        saved('root.jsonl', `${JSON.stringify(sigstore.trustedRoot)}\n`),
      ];
      // gh needs no network for this. If it did, it would get no further than this proxy.
      const proxy = await serve(() => ({ status: 403 }), []);
      const env = { ...OFFLINE, HTTPS_PROXY: proxy.url, HTTP_PROXY: proxy.url, NO_PROXY: '', no_proxy: '' };
      const gh = (rootPath: string, ...flags: string[]) =>
        promisify(execFile)('gh', [...command, ...files, ...flags], { cwd: dirname(rootPath), env });
      try {
        await gh(run.outputs['root-path']!);
        await expect(gh(saved('aegis-root.txt', `${'0'.repeat(64)}\n`))).rejects.toThrow('verifying with issuer');
        await expect(gh(run.outputs['root-path']!, '--source-ref', 'refs/pull/2/merge')).rejects.toThrow(
          'refs/heads/main',
        );
      } finally {
        proxy.close();
      }
    },
  );

  test.concurrent('without its permissions fails the check and names them', async () => {
    const run = await new Scene(HONEST).runWith({ keyless: 'true' });
    expect(run.result).toMatch(/^1 error .*id-token: write and attestations: write/);
  });
});
