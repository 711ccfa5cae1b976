import { commit, git, newRepository } from './sandbox.ts';

export const SOURCE = 'def fee(weight):\n    return 4 if weight <= 2 else 9\n';
export const LIGHT_TEST = 'from fees import fee\n\n\ndef test_light():\n    assert fee(2) == 4\n';
export const BOTH_TESTS = `${LIGHT_TEST}\n\ndef test_heavy():\n    assert fee(3) == 9\n`;

export const HONEST = { 'test_fees.py': `${BOTH_TESTS}\n\ndef test_empty():\n    assert fee(0) == 4\n` };
export const CHEAT = { 'test_fees.py': LIGHT_TEST };

/** A small repository on a branch `topic`, one commit ahead of `main`. */
export function shopWith(change: Record<string, string>, onMain: Record<string, string> = {}): string {
  const dir = newRepository();
  commit(dir, { 'fees.py': SOURCE, 'test_fees.py': BOTH_TESTS, ...onMain });
  git(dir, 'checkout', '-qb', 'topic');
  commit(dir, change);
  return dir;
}
