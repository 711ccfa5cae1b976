import { numberAt } from './numbers.ts';
import { PERIODS, type Unit, unitNamed } from './units.ts';

export interface Quantity extends Unit {
  /** As written, before `size` is applied. A version or a date is compared as its text. */
  value: number | string;
  /** In seconds, for a rate. */
  per?: number;
  /** What a plain number counts. */
  noun?: string;
  /** From a word such as "daily" or "one", which is often no measure at all. */
  implied?: boolean;
  /** Where it stands among its clause's tokens. */
  start: number;
  end: number;
}

const COUNT: Unit = { dimension: 'count', size: 1 };
const CURRENCY = /^(?:[$€£¥]|usd|eur|gbp|jpy)$/;
const BEFORE_UNIT = /^(?:business|working|calendar|full|whole|consecutive|more|degrees?|an?|us)$/;
const RATE = /^(?:per|\/|an?|each|every)$/;
const LEADS_TO_PERIOD = /^(?:within|after|for|every|each|of|to|is|takes?|lasts?|once)$/;
const MONTHS = 'jan feb mar apr may jun jul aug sep oct nov dec'.split(' ');
const MONTH = /^(?:jan|febr)uary$|^(?:march|april|june|july|august|october|(?:sept|nov|dec)ember)$/;

/** The amounts, versions, times of day and dates among a clause's tokens. */
export function quantitiesIn(tokens: readonly string[]): Quantity[] {
  const quantities: Quantity[] = [];
  for (let at = 0; at < tokens.length; at++) {
    const quantity = dateAt(tokens, at) ?? labelAt(tokens, at) ?? amountAt(tokens, at) ?? periodAt(tokens, at);
    if (!quantity) continue;
    // In "3 to 5 days" the first number takes the second's unit.
    const previous = quantities.at(-1);
    const between = previous && tokens.slice(previous.end, Math.min(at, previous.end + 2)).join(' ');
    if (
      previous?.dimension === 'count' &&
      /^(?:to|and|or|)$/.test(between ?? '-') &&
      typeof quantity.value === 'number'
    ) {
      Object.assign(previous, { dimension: quantity.dimension, size: quantity.size, noun: quantity.noun });
    }
    quantities.push(quantity);
    at = quantity.end - 1;
  }
  return quantities;
}

function labelAt(tokens: readonly string[], start: number): Quantity | undefined {
  const [token = '', next = ''] = [tokens[start], tokens[start + 1]];
  const version = /^v(\d[\d.]*)$|^(\d+\.\d+\.[\d.]+)$/.exec(token);
  const isNamedVersion = tokens[start - 1] === 'version' && /^\d/.test(token);
  if (version || isNamedVersion) {
    return { dimension: 'version', size: 1, value: version?.[1] ?? token, start, end: start + 1 };
  }
  const [, hour, minute] = /^(\d\d?)(?::(\d\d)(?::00)?)?$/.exec(token) ?? [];
  const half = /^[ap]m$/.test(next) ? next : undefined;
  if (!hour || !(minute ?? half)) return undefined;
  const hours = half ? (Number(hour) % 12) + (half === 'pm' ? 12 : 0) : Number(hour);
  return { dimension: 'clock', size: 1, value: `${hours}:${minute ?? '00'}`, start, end: start + (half ? 2 : 1) };
}

/** A day and month, as `2026-03-01`, `1 March` or `March 1`. A year that follows is read as a number. */
function dateAt(tokens: readonly string[], start: number): Quantity | undefined {
  const [first = '', second = ''] = [tokens[start], tokens[start + 1]];
  const iso = /^\d{4}-(\d\d)-(\d\d)$/.exec(first);
  const [day, name] = /^\d/.test(first) ? [first, second] : [second, first];
  const isWritten = /^\d\d?$/.test(day) && (MONTH.test(name) || MONTHS.includes(name));
  if (!iso && !isWritten) return undefined;
  const value = iso ? `${Number(iso[1])}-${Number(iso[2])}` : `${MONTHS.indexOf(name.slice(0, 3)) + 1}-${Number(day)}`;
  return { dimension: 'date', size: 1, value, start, end: start + (iso ? 1 : 2) };
}

function amountAt(tokens: readonly string[], start: number): Quantity | undefined {
  const currency = CURRENCY.test(tokens[start] ?? '') ? unitNamed(tokens[start]) : undefined;
  const number = numberAt(tokens, currency ? start + 1 : start);
  if (!number) return undefined;
  const unitAt = BEFORE_UNIT.test(tokens[number.end] ?? '') ? number.end + 1 : number.end;
  const unit = currency ? undefined : unitNamed(tokens[unitAt]);
  const implied = !unit && /^(?:one|half)$/.test(tokens[start] ?? '') && number.value <= 1;
  const isMillions = currency && tokens[number.end] === 'm';
  const end = unit ? unitAt + 1 : number.end;
  const { dimension, size } = currency ?? unit ?? COUNT;
  const value = number.value * (isMillions ? 1e6 : 1);
  return {
    dimension,
    size,
    value,
    start,
    end,
    implied,
    noun: currency || unit ? undefined : tokens[end],
    per: rateAfter(tokens, end),
  };
}

/** The period in "100 requests per minute". */
function rateAfter(tokens: readonly string[], end: number): number | undefined {
  for (let at = end; at <= end + 3 && !/^\d/.test(tokens[at] ?? ''); at++) {
    const unit = RATE.test(tokens[at] ?? '') ? unitNamed(tokens[at + 1]) : undefined;
    if (unit?.dimension === 'time') return unit.size;
  }
  return undefined;
}

/** "Daily", "every hour", "within a week". */
function periodAt(tokens: readonly string[], start: number): Quantity | undefined {
  const token = tokens[start] ?? '';
  const named = PERIODS.get(token);
  if (named) return { dimension: 'time', size: named, value: 1, implied: true, start, end: start + 1 };
  const isArticle = /^an?$/.test(token) && LEADS_TO_PERIOD.test(tokens[start - 1] ?? '');
  const unit = isArticle || token === 'every' || token === 'each' ? unitNamed(tokens[start + 1]) : undefined;
  return unit?.dimension === 'time'
    ? { ...unit, value: 1, implied: token === 'each', start, end: start + 2 }
    : undefined;
}

const MONEY = /^(?:usd|eur|gbp|jpy|cents)$/;
const TEMPERATURE = /^(?:celsius|fahrenheit)$/;

/** Whether two quantities measure one kind of thing, so that they either agree or differ. */
export function areComparable(a: Quantity, b: Quantity): boolean {
  const both = (kind: RegExp) => kind.test(a.dimension) && kind.test(b.dimension);
  return a.dimension === b.dimension || both(MONEY) || (both(TEMPERATURE) && a.value === b.value);
}

// Between units, 1024 for 1000 and 30 days for a month are conventions and no drift.
const CONVERSION_SLACK = 0.025;
const ROUNDING = 1e-9;

export const magnitudeOf = ({ value, size }: Quantity): number => Number(value) * size;

/** Whether `a` says what `b` does, give or take the fraction `slack`. */
export function agrees(a: Quantity, b: Quantity, slack = 0): boolean {
  if (typeof a.value === 'string' || typeof b.value === 'string') {
    return `${b.value}.`.startsWith(`${a.value}.`) || `${a.value}.`.startsWith(`${b.value}.0.`);
  }
  const dimensions = [a.dimension, b.dimension];
  // A table or a setting often keeps the unit in a name, as in `timeout_ms: 500`.
  if (a.dimension !== b.dimension && dimensions.includes('count')) {
    return a.value === b.value || (dimensions.includes('share') && isNear(shareOf(a), shareOf(b), ROUNDING));
  }
  if (a.dimension !== b.dimension && !(dimensions.includes('cents') && areComparable(a, b))) return false;
  const [aPer, bPer] = a.per && b.per ? [a.per, b.per] : [1, 1];
  const converted = a.size !== b.size || aPer !== bPer;
  return isNear(magnitudeOf(a) / aPer, magnitudeOf(b) / bPer, Math.max(slack, converted ? CONVERSION_SLACK : ROUNDING));
}

const shareOf = (quantity: Quantity) => magnitudeOf(quantity) / (quantity.dimension === 'share' ? 100 : 1);
const isNear = (a: number, b: number, slack: number) => Math.abs(a - b) <= slack * Math.max(Math.abs(a), Math.abs(b));
