import { lazy } from '../../../memo.ts';
import { stemOf } from './words.ts';

/** A word's place on a scale with two ends. */
export interface Pole {
  scale: string;
  negative: boolean;
}

/** Each scale's two ends. The first, whether a thing can be had, is what a bare "not" also speaks of. */
const SCALES = [
  'enabled active activated allowed permitted supported available accepted eligible able can may possible offered ' +
    'granted approved authorised authorized qualifies works true / disabled inactive deactivated disallowed forbidden forbids ' +
    'prohibited banned barred blocked denied rejected refused declined suspended revoked deprecated discontinued false',
  'required mandatory compulsory obligatory necessary needed must enforced / optional voluntary waived exempt',
  'included covered counted contains / excluded omitted',
  'succeeds successful passes / fails failure',
  'increased raised rises rose grows grew higher more larger bigger longer upgraded / decreased reduced lowered falls fell drops shrinks less fewer smaller shorter downgraded',
  'minimum / maximum',
  'before earlier prior / after later',
  'first oldest earliest / last newest latest',
  'faster fast quick / slower slow',
  'ascending / descending',
  'public publicly exposed / private confidential',
  'internal / external',
  'visible shown displayed / hidden',
  'open opened / closed shut',
  'encrypted / plaintext cleartext',
  'synchronous sync / asynchronous async',
  'automatic automatically automated / manual manually',
  'mutable writable writeable editable / readonly',
  'permanent persistent durable / temporary ephemeral transient',
  'kept retained preserved stored saved / deleted removed discarded purged erased wiped cleared destroyed',
  'present / absent missing',
  'safe harmless / dangerous',
  'valid / expired void',
  'free / paid pay fee charged billed chargeable',
  'online up reachable / offline down',
  'stateful / stateless',
  'optin / optout',
  'local / remote',
  'inbound incoming ingress / outbound outgoing egress',
  'recommended encouraged / discouraged',
  'sequential serial / parallel concurrent',
  'shared / dedicated',
  'stable / experimental',
];

export const GENERAL_SCALE = '<0>';

const poles = lazy(() => {
  const byStem = new Map<string, Pole>();
  SCALES.forEach((ends, index) => {
    ends.split(' / ').forEach((words, end) => {
      for (const word of words.split(' ')) byStem.set(stemOf(word), { scale: `<${index}>`, negative: end === 1 });
    });
  });
  return byStem;
});

/** Prefixes that negate, without the words that only start like one. */
const NEGATED =
  /^(?:non(?!e$|ce)|un(?!der|i[tqofvx]|til|less)|dis(?=connect|agree|trust|qualif|approv|honest)|in(?=valid|secur|compat|eligib|complet|consist|correct|sensitiv|visib|access|direct|sufficien|finit|definit|dependen|accura)|im(?=mutab|possib|permiss|proper)|ir(?=revers|revoc|recover|relevan)|il(?=legal))(.{4,})/;

/** A word with no listed opposite is the positive end of its own scale, which `un-` and the like negate. */
export function poleOf(word: string): Pole {
  const listed = poles().get(stemOf(word));
  if (listed) return listed;
  const root = NEGATED.exec(word)?.[1];
  if (!root) return { scale: ownScale(word), negative: false };
  const { scale = ownScale(root), negative = false } = poles().get(stemOf(root)) ?? {};
  return { scale, negative: !negative };
}

/** What is refundable can be refunded. */
const ownScale = (word: string): string => stemOf(word.replace(/(?<=....)[ai]ble$/, 'ed'));

/** Ends that follow one another, so that "kept for a week" and "deleted after a week" say one thing. */
export const isSuccession = (scale: string): boolean =>
  ['kept', 'valid', 'open'].some((word) => poleOf(word).scale === scale);

export const isListedScale = (scale: string): boolean => scale.startsWith('<');
