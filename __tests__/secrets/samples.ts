import { createHash, generateKeyPairSync } from 'node:crypto';

/** Letters and digits that look random and are the same on every run. */
export const scrambled = (length: number, seed = 'seed'): string =>
  createHash('shake256', { outputLength: length * 2 })
    .update(seed)
    .digest('base64')
    .replace(/\W/g, '')
    .slice(0, length);

export const githubToken = (seed?: string): string => `ghp_${scrambled(36, seed)}`;
export const awsKeyId = (): string =>
  `AKIA${scrambled(40)
    .toUpperCase()
    .replace(/[0189]/g, '')
    .slice(0, 16)}`;
export const privateKey = (): string =>
  generateKeyPairSync('ed25519').privateKey.export({ type: 'pkcs8', format: 'pem' }).toString();
