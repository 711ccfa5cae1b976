import { createHash } from 'node:crypto';

const FLUSH_LENGTH = 1 << 16;

/**
 * A salted SHA-256 of JSON data of any size or depth, whatever the order of its keys. Sizes stand in for quotes
 * and brackets, so a long text is hashed as it is, with no escaped copy of it made.
 */
export function evidenceDigest(salt: string, data: unknown): string {
  const hash = createHash('sha256');
  const pending = [data];
  let text = salt;
  while (pending.length) {
    const value = pending.pop();
    if (typeof value === 'string' && value.isWellFormed()) {
      text += `${value.length}:${value}`;
    } else if (Array.isArray(value)) {
      text += `${value.length}[`;
      for (let index = value.length - 1; index >= 0; index--) pending.push(value[index]);
    } else if (typeof value === 'object' && value !== null) {
      const members = value as Record<string, unknown>;
      const keys = Object.keys(members).filter((key) => members[key] !== undefined);
      text += `${keys.length}{`;
      for (const key of keys.sort().reverse()) pending.push(members[key], key);
    } else {
      text += `${JSON.stringify(value ?? null)},`;
    }
    if (text.length >= FLUSH_LENGTH) {
      hash.update(text);
      text = '';
    }
  }
  return hash.update(text).digest('hex');
}
