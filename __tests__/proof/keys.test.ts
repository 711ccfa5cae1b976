import { generateKeyPairSync } from 'node:crypto';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { findSigningKey, findTrust } from '../../src/proof/key-store.ts';
import { generateSigningKey, parseSigningKey } from '../../src/proof/keys.ts';
import { rawKeys } from '../../src/proof/pem.ts';
import { saved, scratch } from '../support/sandbox.ts';
import { KEY } from '../support/sealed.ts';

const PKCS8 = { format: 'pem', type: 'pkcs8' } as const;
const PEM = KEY.privateKey.export(PKCS8).toString();
const BODY = PEM.split('\n')[1]!;

describe('a key as people paste it', () => {
  test.each<[string, (pem: string) => string]>([
    ['as written', (pem) => pem],
    ['with a BOM and CRLF', (pem) => `\uFEFF${pem.replaceAll('\n', '\r\n')}`],
    ['with its line breaks turned into spaces', (pem) => pem.replaceAll('\n', ' ')],
    ['with its line breaks removed', (pem) => pem.replaceAll('\n', '')],
    ['as a JSON string', (pem) => JSON.stringify(pem.replaceAll('\n', '\r\n'))],
    ['indented under a comment', (pem) => `# for CI\n${pem.replace(/^/gm, '    ')}`],
    ['in one file with the other half', () => KEY.publicKey + PEM],
  ])('is read %s', (_, paste) => {
    expect(parseSigningKey(paste(PEM)).signer).toBe(KEY.signer);
    expect(rawKeys(paste(KEY.publicKey), 'public', 'key')).toEqual([KEY.signer]);
  });

  const curve = generateKeyPairSync('ec', { namedCurve: 'P-256' }).privateKey;
  const encrypted = KEY.privateKey.export({ ...PKCS8, cipher: 'aes-128-cbc', passphrase: 'phrase' });

  test.each([
    ['the public half', KEY.publicKey, 'is a public key'],
    ['only the middle line', BODY, 'holds no PEM private key'],
    ['without its last line', PEM.replace(/-+END.*/, ''), 'holds no PEM private key'],
    ['cut short', PEM.replace(BODY, BODY.slice(0, -8)), 'is not a whole Ed25519 key'],
    ['with a stray character', PEM.replace(BODY, `${BODY}*`), 'is damaged'],
    ['of another algorithm', curve.export(PKCS8).toString(), 'is not a whole Ed25519 key'],
    ["in OpenSSH's format", PEM.replaceAll('PRIVATE', 'OPENSSH PRIVATE'), '"OPENSSH PRIVATE KEY"'],
    ['encrypted', encrypted.toString(), 'is encrypted'],
    ['twice', PEM + PEM, 'several private keys'],
  ])('is refused %s, and not repeated', (_, text, message) => {
    const parse = () => parseSigningKey(text, 'signing-key');
    expect(parse).toThrow(new RegExp(`^signing-key: .*${message}`));
    expect(parse).not.toThrow(BODY.slice(24, 40));
  });

  test('a private key is not taken for a public one', () => {
    expect(() => rawKeys(PEM, 'public', 'aegis.key')).toThrow('aegis.key: is a private key');
  });

  test.each([PEM, BODY])('a key given in place of a path is not repeated: %#', async (text) => {
    await expect(findSigningKey(text)).rejects.toThrow(/^A key was given in place of a path/);
  });
});

describe('the signing key', () => {
  test('comes from the file, else from the environment, and then none is made', async () => {
    const other = generateSigningKey();
    const env = { XDG_CONFIG_HOME: scratch(), AEGIS_SIGNING_KEY: other.privateKey.export(PKCS8).toString() };
    expect((await findSigningKey(saved('my key.pem', PEM), env)).key.signer).toBe(KEY.signer);
    expect((await findSigningKey(undefined, env)).key.signer).toBe(other.signer);
    expect(readdirSync(env.XDG_CONFIG_HOME)).toEqual([]);
  });

  test('is made once, however many first runs race', async () => {
    const env = { XDG_CONFIG_HOME: scratch() };
    const found = await Promise.all(Array.from({ length: 12 }, () => findSigningKey(undefined, env)));
    const folder = join(env.XDG_CONFIG_HOME, 'aegis');
    expect(new Set(found.map(({ key }) => key.signer)).size).toBe(1);
    expect(found.filter(({ notice }) => notice)).toHaveLength(1);
    expect(readdirSync(folder).sort()).toEqual(['aegis.key', 'aegis.pub']);
    expect(readFileSync(join(folder, 'aegis.pub'), 'utf8')).toBe(found[0]!.key.publicKey);
    if (process.platform !== 'win32') expect(statSync(join(folder, 'aegis.key')).mode & 0o777).toBe(0o600);
  });

  test('that cannot be saved is an error that names the ways round it', async () => {
    const env = { XDG_CONFIG_HOME: saved('a-file', '') };
    await expect(findSigningKey(undefined, env)).rejects.toThrow('--key or AEGIS_SIGNING_KEY');
  });
});

test("trust is what was named, else the environment's key, else one's own, else nothing", async () => {
  const env = { XDG_CONFIG_HOME: scratch() };
  expect(await findTrust({}, env)).toEqual({});
  const own = (await findSigningKey(undefined, env)).key;
  expect((await findTrust({}, env)).publicKey).toBe(own.publicKey);
  const withKey = { ...env, AEGIS_PUBLIC_KEY: 'from the environment' };
  expect((await findTrust({}, withKey)).publicKey).toBe('from the environment');
  expect((await findTrust({ pubkey: saved('aegis.pub', 'from a file') }, withKey)).publicKey).toBe('from a file');
  expect(await findTrust({ root: 'a root' }, withKey)).toEqual({ root: 'a root' });
});
