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
    'granted approved authorised authorized qualifies works true entitled operational / broken outlawed disabled inactive deactivated disallowed forbidden forbids ' +
    'prohibited banned barred blocked denied rejected refused declined suspended revoked deprecated discontinued false',
  'required mandatory compulsory obligatory necessary needed must enforced / optional voluntary waived exempt',
  'included covered counted contains / excluded omitted',
  'succeeds successful success passes / fails failure',
  'increased raised rises rose grows grew higher high more larger large bigger longer upgraded climbed extended expanded lengthened boosted / ' +
    'decreased reduced lowered low falls fell drops shrinks shrank less fewer smaller small shorter downgraded shortened cut',
  'minimum / maximum',
  'before earlier early prior precedes / after later late',
  'first oldest earliest / last newest latest',
  'faster fast quick quicker accelerates / slower slow',
  'ascending / descending',
  'public publicly exposed / private confidential',
  'internal inside / external outside',
  'visible shown displayed / hidden',
  'open opened / closed shut',
  'encrypted / plaintext cleartext decrypted',
  'synchronous sync / asynchronous async',
  'automatic automatically automated / manual manually',
  'mutable writable writeable editable / readonly',
  'permanent persistent durable / temporary ephemeral transient',
  'kept retained preserved stored saved / deleted removed discarded purged erased wiped cleared destroyed',
  'present / absent missing',
  'safe harmless secure benign / dangerous harmful hazardous risky vulnerable malicious',
  'valid / expired void lapsed',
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
  'improved better best / worsened worse worst degraded deteriorated regressed',
  'cheap cheaper cheapest / expensive costly costlier dearer',
  'easy easier / difficult harder',
  'strong stronger strengthened / weak weaker weakened',
  'strict stricter tightened / lenient loosened relaxed lax',
  'same identical / different differs',
  'correct / wrong',
  'positive / negative',
  'profit profitable surplus / deficit',
  'won wins gained / lost loses',
  'likely probable / improbable',
  'often frequently usually commonly / rarely seldom',
  'majority / minority',
  'full / empty',
  'explicit / implicit',
  'static / dynamic',
  'absolute / relative',
  'eager eagerly / lazy lazily',
  'lossless / lossy',
  'uppercase / lowercase',
  'inclusive / exclusive',
  'allowlist whitelist / denylist blocklist blacklist',
  'attached / detached',
  'ahead / behind',
  'upstream / downstream',
  'horizontal / vertical',
  'domestic / international',
  'indoors indoor / outdoors outdoor',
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
  /^(?:non(?!e$|ce)|un(?!der|i[tqofvx]|til|less)|dis(?=connect|agree|trust|qualif|approv|honest|satisf|lik|prov|obey|advantag)|de(?=central|compress|regist|select|provision)|ab(?=normal)|in(?=valid|secur|compat|eligib|complet|consist|correct|sensitiv|visib|access|direct|sufficien|finit|definit|dependen|accura|effect|effici|adequa|applica|appropri|capab|conclus|formal|frequen|significan|volunt|toleran)|im(?=mutab|possib|permiss|proper|precis|practic|perfect)|ir(?=revers|revoc|recover|relevan|regular)|il(?=leg))(.{4,})/;

/** A word with no listed opposite is the positive end of its own scale, which `un-` and the like negate. */
function poleOf(word: string): Pole {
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

export function areOpposites(a: string, b: string): boolean {
  const [one, other] = [poleOf(a), poleOf(b)];
  return one.scale === other.scale && one.negative !== other.negative;
}

/** In "less expensive" the first word only says which way the second points. */
export const isDegree = (word = '', next = ''): boolean =>
  /^(?:more|less)$/.test(word) && isListedScale(poleOf(next).scale);

export function poleAfter(previous: string | undefined, word: string): Pole {
  const { scale, negative } = poleOf(word);
  return { scale, negative: negative !== (previous === 'less' && isDegree(previous, word)) };
}

export const isOrderInTime = (scale: string): boolean => poleOf('before').scale === scale;

export const isListedScale = (scale: string): boolean => scale.startsWith('<');
