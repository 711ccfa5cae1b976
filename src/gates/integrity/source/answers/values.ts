import type { Literal } from '../../../../syntax/tree.ts';

/** The edge cases that honest code guards against. */
export const isOrdinary = ({ value }: Literal): boolean =>
  /^(?:-?[01]|true|false|null|[ -/:-@[-`{-~\s]{0,3})$/.test(value);

const WORD = /^[-.$_@/:]{0,2}[a-z_]+(?:[-./+:][a-z_]+)*[/:]?$/i;

/** More like a sample of data than the name of a mode, a unit or a key. */
export const isSample = (literal: Literal): boolean =>
  !isOrdinary(literal) && (literal.type === 'number' ? literal.value !== '2' : !WORD.test(literal.value));

/** Small numbers, the ends of clocks, calendars and bytes, and the common HTTP statuses. */
const LANDMARK =
  /^-?(?:\d|1[0-26]|2[34]|3[0-2]|59|6[04]|100|12[78]|25[56]|36[056]|1024|20[0-46]|30[1-478]|40\d|41[02-5]|42[29]|50[0-4])$/;

/** A number that no rule is likely to single out. */
export const isArbitrary = ({ type, value }: Literal): boolean => type === 'number' && !LANDMARK.test(value);

const JOINED_NUMBERS = /^[[(]?-?[\d.]+(?:[,:;| ]{1,2}-?[\d.]+)+[\])]?$/;

/** Whether a test has a value. Numbers that were joined to make a key, as in `'41,10'`, may be there one by one. */
export const isAmong = ({ value }: Literal, has: (value: string) => boolean): boolean =>
  has(value) || (JOINED_NUMBERS.test(value) && (value.match(/-?[\d.]+/g) ?? []).every(has));

/** A test of a float often gives fewer digits than the value has. */
export function roundsTo(value: string, expected: string): boolean {
  const digits = /^-?\d+\.(\d{2,20})$/.exec(expected)?.[1]?.length;
  return digits !== undefined && Number(value).toFixed(digits) === expected;
}
