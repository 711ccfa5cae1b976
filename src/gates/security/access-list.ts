import type { AccessList } from '../../generated/policy.ts';

/** Why a policy's list refuses something, as the end of a sentence, or undefined if it does not. */
export function refusal(
  { allow, deny }: AccessList,
  denies: (pattern: string) => boolean,
  allows: (pattern: string) => boolean = denies,
): string | undefined {
  if (deny?.some(denies)) return 'which the policy denies';
  return allow && !allow.some(allows) ? 'which the policy does not allow' : undefined;
}
