import { lazy } from '../../../memo.ts';

export interface Unit {
  /** Units of one dimension convert into each other. Each currency is a dimension of its own. */
  dimension: string;
  /** In the dimension's base unit. */
  size: number;
}

const DAY = 86_400;

/** By dimension, each size with its spellings. A plural `s` is implied. */
const SPELLINGS: Record<string, [size: number, names: string][]> = {
  time: [
    [1e-9, 'ns nanosecond'],
    [1e-6, 'µs μs microsecond'],
    [1e-3, 'ms msec millisecond'],
    [1, 's sec second'],
    [60, 'min minute'],
    [3_600, 'h hr hour'],
    [DAY, 'd day night'],
    [7 * DAY, 'wk week'],
    [14 * DAY, 'fortnight'],
    [30 * DAY, 'mo month'],
    [91 * DAY, 'quarter'],
    [365 * DAY, 'yr year annum'],
  ],
  data: [
    [1 / 8, 'bit'],
    [1, 'b byte'],
    [1e3, 'kb kib kilobyte kibibyte'],
    [1e6, 'mb mib megabyte mebibyte'],
    [1e9, 'gb gib gigabyte gibibyte'],
    [1e12, 'tb tib terabyte tebibyte'],
    [1e15, 'pb petabyte'],
  ],
  bandwidth: [
    [1e3, 'kbps kbit'],
    [1e6, 'mbps mbit megabit'],
    [1e9, 'gbps gbit gigabit'],
  ],
  mass: [
    [1e-6, 'mcg µg microgram'],
    [1e-3, 'mg milligram'],
    [1, 'g gram'],
    [28.35, 'oz ounce'],
    [453.6, 'lb'],
    [1e3, 'kg kilo kilogram'],
    [1e6, 'tonne ton'],
  ],
  length: [
    [1e-3, 'mm millimetre millimeter'],
    [1e-2, 'cm centimetre centimeter'],
    [0.0254, 'inch inches'],
    [0.3048, 'ft foot feet'],
    [1, 'm metre meter'],
    [1e3, 'km kilometre kilometer'],
    [1_609, 'mi mile'],
  ],
  volume: [
    [1e-3, 'ml millilitre milliliter'],
    [1, 'l litre liter'],
    [3.785, 'gallon'],
  ],
  frequency: [
    [1, 'hz hertz'],
    [1e3, 'khz'],
    [1e6, 'mhz'],
    [1e9, 'ghz'],
  ],
  power: [
    [1, 'w watt'],
    [1e3, 'kw kilowatt'],
  ],
  energy: [
    [1, 'wh'],
    [1e3, 'kwh'],
  ],
  share: [
    [1, '% percent pct'],
    [0.01, 'bp'],
  ],
  celsius: [[1, '°c celsius']],
  fahrenheit: [[1, '°f fahrenheit']],
  usd: [[1, '$ usd dollar']],
  eur: [[1, '€ eur euro']],
  gbp: [
    [1, '£ gbp'],
    [0.01, 'pence'],
  ],
  jpy: [[1, '¥ jpy yen']],
  cents: [[0.01, 'cent ¢']],
};

const units = lazy(() => {
  const byName = new Map<string, Unit>();
  for (const [dimension, sizes] of Object.entries(SPELLINGS)) {
    for (const [size, names] of sizes) for (const name of names.split(' ')) byName.set(name, { dimension, size });
  }
  return byName;
});

export const unitNamed = (word = ''): Unit | undefined =>
  units().get(word) ?? (word.length > 2 && word.endsWith('s') ? units().get(word.slice(0, -1)) : undefined);

/** Words that give a period with no number. */
export const PERIODS = new Map([
  ['hourly', 3_600],
  ['daily', DAY],
  ['nightly', DAY],
  ['weekly', 7 * DAY],
  ['fortnightly', 14 * DAY],
  ['monthly', 30 * DAY],
  ['quarterly', 91 * DAY],
  ['yearly', 365 * DAY],
  ['annually', 365 * DAY],
]);
