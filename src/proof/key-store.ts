import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { link, mkdir, rm, writeFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { isAbsolute, join } from 'node:path';
import { AegisError } from '../errors.ts';
import { fileError, nameOfInput, writeWhole } from '../files.ts';
import { generateSigningKey, parseSigningKey, readKeyFile, readSigningKey, type SigningKey } from './keys.ts';
import type { Trust } from './trust.ts';

export const keyPaths = (folder: string) => ({ key: join(folder, 'aegis.key'), pub: join(folder, 'aegis.pub') });

/** A relative setting is ignored, as XDG asks: it would let the repository that one stands in supply a key. */
function ownKeyFolder(env: NodeJS.ProcessEnv): string {
  const settings = [env.XDG_CONFIG_HOME, process.platform === 'win32' ? env.APPDATA : undefined];
  return join(settings.find((folder) => folder && isAbsolute(folder)) ?? join(homedir(), '.config'), 'aegis');
}

/** Makes a key pair in `folder`. Undefined if a private key is there already, or another process got there first. */
export async function createKeyPair(folder: string): Promise<SigningKey | undefined> {
  const paths = keyPaths(folder);
  const key = generateSigningKey();
  const draft = `${paths.key}.${randomUUID()}.tmp`;
  try {
    await mkdir(folder, { recursive: true, mode: 0o700 });
    await writeFile(draft, key.privateKey.export({ format: 'pem', type: 'pkcs8' }), { mode: 0o600, flush: true });
    // Unlike a rename, a link never replaces a file, and unlike an exclusive write it shows no half-written one.
    await link(draft, paths.key);
  } catch (error) {
    if (existsSync(paths.key)) return undefined;
    throw fileError(folder, error);
  } finally {
    await rm(draft, { force: true }).catch(() => undefined);
  }
  await writeWhole(paths.pub, key.publicKey);
  return key;
}

export interface FoundKey {
  key: SigningKey;
  /** Set when the user's own key was made just now: a sentence that tells them so. */
  notice?: string;
}

/** The key in `file`, else in AEGIS_SIGNING_KEY, else the user's own, which is made on first use. */
export async function findSigningKey(file?: string, env = process.env): Promise<FoundKey> {
  if (file !== undefined) return { key: await readSigningKey(file) };
  if (env.AEGIS_SIGNING_KEY) return { key: parseSigningKey(env.AEGIS_SIGNING_KEY, 'AEGIS_SIGNING_KEY') };
  const folder = ownKeyFolder(env);
  const paths = keyPaths(folder);
  const made = existsSync(paths.key) ? undefined : await createKeyPair(folder).catch(explainNoKey);
  if (!made) return { key: await readSigningKey(paths.key) };
  return { key: made, notice: `Made your signing key, ${paths.key}. Others verify with ${paths.pub}.` };
}

function explainNoKey(error: Error): never {
  throw new AegisError(`Could not make a signing key. ${error.message} Or give one with --key or AEGIS_SIGNING_KEY.`);
}

/** What the user named, else the keys in AEGIS_PUBLIC_KEY, else their own key. It never makes one. */
export async function findTrust(named: { pubkey?: string; root?: string } = {}, env = process.env): Promise<Trust> {
  const { pubkey, root } = named;
  if (pubkey !== undefined) return { publicKey: await readKeyFile(pubkey), keySource: nameOfInput(pubkey), root };
  if (root !== undefined) return { root };
  if (env.AEGIS_PUBLIC_KEY) return { publicKey: env.AEGIS_PUBLIC_KEY, keySource: 'AEGIS_PUBLIC_KEY' };
  const { key } = keyPaths(ownKeyFolder(env));
  return existsSync(key) ? { publicKey: (await readSigningKey(key)).publicKey, keySource: 'your own key' } : {};
}
