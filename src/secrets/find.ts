import { lazy } from '../memo.ts';
import { isPlaceholder, looksRandom } from './plausible.ts';
import { IN_URL, LABELLED, SELF_EVIDENT } from './shapes.ts';

export interface Secret {
  /** Such as `github-token`, `private-key` or `password`. */
  kind: string;
  start: number;
  end: number;
}

/** The kinds that rest on a label and on looking random. The others have a format of their own. */
export const isInferred = ({ kind }: Secret): boolean => /^(?:password|secret|token)$/.test(kind);

// Generated text has one of these. Most messages have none, and never pay for compiling the patterns.
const MAY_BE_GENERATED = /[A-Za-z]\d|\d[A-Za-z]|[a-z][A-Z]{2}|[A-Z][a-z]{1,2}[A-Z]|[A-Z]{16}/;

// A token may not follow a letter, unless that ends an escape: `\n`, a terminal's colour, or `%3D`.
const selfEvident = lazy(
  () =>
    new RegExp(
      String.raw`(?<![A-Za-z](?<!\\[nrt]|\[[\d;]{0,12}m|%[\dA-F]{2}))(?:${SELF_EVIDENT.map(({ pattern }) => `(${pattern})`).join('|')})`,
      'g',
    ),
);
const labelled = lazy(() => new RegExp(`${LABELLED}|${IN_URL}`, 'gi'));

/** The secrets in `text`, in order and without overlaps. Nothing in the text can switch a pattern off. */
export function findSecrets(text: string): Secret[] {
  if (!MAY_BE_GENERATED.test(text)) return [];
  const found = byFormat(text).concat(byLabel(text));
  const secrets: Secret[] = [];
  for (const secret of found.sort((a, b) => a.start - b.start)) {
    const previous = secrets.at(-1);
    if (!previous || previous.end <= secret.start) secrets.push(secret);
    else previous.end = Math.max(previous.end, secret.end);
  }
  return secrets;
}

function byFormat(text: string): Secret[] {
  const secrets: Secret[] = [];
  const pattern = selfEvident();
  for (let match; (match = pattern.exec(text));) {
    const [value] = match;
    const kind = SELF_EVIDENT[match.indexOf(value, 1) - 1]?.kind ?? 'secret';
    if (!isMadeUp(kind, value)) secrets.push({ kind, start: match.index, end: pattern.lastIndex });
  }
  return secrets;
}

function isMadeUp(kind: string, value: string): boolean {
  if (kind === 'private-key') return new Set(value.match(/[A-Za-z\d+/]{32,64}/g)?.join('')).size < 12;
  const isOneCaseOfLetters = !/\d|[a-z][A-Z]/.test(value) && kind !== 'aws-key';
  return isPlaceholder(value) || isOneCaseOfLetters;
}

function byLabel(text: string): Secret[] {
  const secrets: Secret[] = [];
  const pattern = labelled();
  for (let match; (match = pattern.exec(text));) {
    const label = match[1] ?? match[3] ?? '';
    const [start, end] = [match.index + label.length, pattern.lastIndex];
    const value = text.slice(start, end);
    if (isValue(label, value, text.charAt(end))) secrets.push({ kind: kindByLabel(label, value), start, end });
    // What was taken for a value may be the next label, as in `secret: DATABASE_PASSWORD=…`.
    else if (value.length < 100) pattern.lastIndex = start;
  }
  return secrets;
}

function isValue(label: string, value: string, next: string): boolean {
  const isAnotherLabel = value.endsWith('=') && /[\w-]/.test(next);
  // In a sentence, hexadecimal some words after "secret" is more likely a commit.
  const isDistantHash = label.split(' ').length > 4 && /^[\da-f-]+$/.test(value);
  return !isAnotherLabel && !isDistantHash && looksRandom(value);
}

function kindByLabel(label: string, value: string): string {
  if (/^(?:secret[ _-]?)?(?:access|secret)[ _-]?key/i.test(label) && value.length === 40) return 'aws-key';
  return /^(?:_?pass|_pwd|:)/i.test(label) ? 'password' : /^(?:token|bearer)/i.test(label) ? 'token' : 'secret';
}
