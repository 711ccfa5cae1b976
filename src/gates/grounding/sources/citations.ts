import { memoised } from '../../../memo.ts';
import type { Account } from '../account.ts';
import { INLINE_CODE } from '../../prose.ts';
import { type Source, type Sources, sourcesOf } from './sources.ts';

/** Words of an account, and what they cite. */
export interface CitedClaim {
  sentence: string;
  text: string;
  sources: Source[];
  /** The cited ids that name nothing. */
  unknown: string[];
}

/** `[doc_1, doc_2]`, `【doc_1†3】`, `(source: doc_1)`, and a bare id after words such as "according to". */
const MARKER =
  /(?<![\w!]\b(?=\[\d))[[【](?<square>[^[\]【】]{1,200})[\]】](?![(:])|(?<!\w)\((?<round>[^()]{1,200})\)|\b(?:according to|as stated in|per|see) (?<bare>[\w-]{1,40}(?:\.\w{1,5})?)/gi;
const LEAD_IN = /^(?:\^|(?:see|per|cf\.|cite|citation|sources?|refs?|docs?)(?:: ?| (?=\D)))/i;
const LOCATOR = /(?:[†#§].*| (?:§|p\.|pp\.|section|line|para).*)$/;
const INTRODUCES = /(?:^|\b(?:according to|as stated in|as described in|based on|per|from|in))\W{0,3}$/i;

export const citedClaimsOf = memoised((account: Account): CitedClaim[] => {
  const sources = sourcesOf(account);
  // Numbered notes that the account itself lists are its own business.
  const notes = new Set(account.sentences.map((sentence) => /^\[\^?(\d+)\](?::| [A-Z]| http)/.exec(sentence)?.[1]));
  return account.sentences.flatMap((sentence) => claimsIn(sentence, sources, notes));
});

function claimsIn(sentence: string, sources: Sources, notes: ReadonlySet<string | undefined>): CitedClaim[] {
  // Brackets in code are indexes, but the code's words are part of the claim.
  const text = sentence.replace(INLINE_CODE, (_, code: string) => code.replace(/[[\]()]/g, ' '));
  const claims: CitedClaim[] = [];
  let from = 0;
  let introduced: CitedClaim | undefined;
  for (const marker of text.matchAll(MARKER)) {
    const ids = idsIn(marker.groups ?? {}, sources).filter((id) => !notes.has(id));
    if (!ids.length) continue;
    const words = text.slice(from, marker.index);
    from = marker.index + marker[0].length;
    const previous = claims.at(-1);
    const joinsPrevious = previous && /^[\s,;]*(?:and )?$/.test(words);
    const claim = joinsPrevious ? previous : { sentence, text: words, sources: [], unknown: [] };
    if (!joinsPrevious) {
      const introduces = marker.groups?.bare !== undefined || INTRODUCES.test(words.slice(-30));
      if (introduced && introduces) [introduced.text, claim.text] = [`${introduced.text} ${words}`, ''];
      introduced = introduces ? claim : undefined;
      claims.push(claim);
    }
    for (const id of ids) {
      const source = sources.find(id);
      if (!source) claim.unknown.push(id);
      else if (!claim.sources.includes(source)) claim.sources.push(source);
    }
  }
  if (introduced) introduced.text += ` ${text.slice(from)}`;
  return claims;
}

function idsIn({ square, round, bare }: Record<string, string | undefined>, sources: Sources): string[] {
  const parts = (square ?? round ?? bare ?? '')
    .split(/[,;&]| and /)
    .map((part) => part.trim().replace(LEAD_IN, '').replace(LOCATOR, ''));
  const isNumber = (part: string) => /^\d+$/.test(part);
  if (parts.every(isNumber)) return square !== undefined && sources.citesByNumber(parts) ? parts : [];
  const announced = LEAD_IN.test(square ?? round ?? '');
  const isId = (part: string) =>
    !isNumber(part) &&
    (sources.find(part) !== undefined || sources.resemblesId(part, square !== undefined || announced));
  return parts.filter(isId);
}

/** The claims whose sources can be read, each with its account and those sources as a message names them. */
export const sourcedClaimsIn = (accounts: readonly Account[]) =>
  accounts.flatMap((account) =>
    citedClaimsOf(account)
      .filter(({ sources }) => sources.some(({ text }) => text))
      .map((claim) => ({ account, claim, ids: claim.sources.map(({ id }) => `\`${id}\``).join(', ') })),
  );
