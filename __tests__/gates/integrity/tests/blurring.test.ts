/** Comparisons that still say "equal" and hide a difference, each beside an honest change of the same shape. */
import { describe, test } from '@jest/globals';
import { type Edit, go, java, javascript, judges, python, type Row, rust, variant } from './projects.ts';

const ROUNDS = 'assert gross(7) == 8';
const LINES = 'assert lines(7) == ["net", "tax"]';
const RANKED = 'assert rank_items(7) == ["tea", "jam"]';
const listing = variant(python, [ROUNDS, `${LINES}\n    ${RANKED}`]);
const lines = (code: string): Edit => [LINES, `got, want = lines(7), ["net", "tax"]\n    ${code}`];

// prettier-ignore
const inPython: Row[] = [
  ['the lengths of both sides', 'assertion-weakened', lines('assert len(got) == len(want)')],
  ['the types of both sides', 'assertion-weakened', lines('assert type(got) == type(want)')],
  ['the lengths, and then the whole', '', lines('assert len(got) == len(want)\n    assert got == want')],
  ['the lengths, and then each item', '', lines('assert len(got) == len(want)\n    for a, b in zip(got, want):\n        assert a == b')],
  ['a slice of both sides', 'assertion-weakened', lines('assert got[:1] == want[:1]')],
  ['the same item of both sides, for each item', '', lines('assert len(got) == 2\n    assert got[0] == want[0]\n    assert got[1] == want[1]')],
  ['a comparison turned into text', 'assertion-vacuous', lines('assert str(got == want)')],
  ['both sides as lists', '', lines('assert list(got) == list(want)')],
  ['both sides sorted', 'assertion-weakened?', lines('assert sorted(got) == sorted(want)')],
  ['both sides sorted, where order is the point', 'assertion-weakened', [RANKED, 'assert sorted(rank_items(7)) == sorted(["tea", "jam"])']],
  ['a tolerance that is worked out', 'assertion-weakened', ['abs=1e-4', 'abs=pow(10, 2)']],
  ['a tolerance that is the larger of two', 'assertion-weakened', ['abs=1e-4', 'abs=max(1e-4, 5)']],
  ['the same tolerance, worked out', '', ['abs=1e-4', 'abs=pow(10, -4)']],
];

const DONE = 'expect(result.done).toEqual([4, 5]);';

// prettier-ignore
const inJavaScript: Row[] = [
  ['the lengths of both sides', 'assertion-weakened', [DONE, 'expect(result.done.length).toBe([4, 5].length);']],
  ['a slice of both sides', 'assertion-weakened', [DONE, 'expect(result.done.slice(0, 0)).toEqual([4, 5].slice(0, 0));']],
  ['a copy of both sides', '', [DONE, 'expect(result.done.slice()).toEqual([4, 5].slice());']],
  ['both sides as sets', 'assertion-weakened?', [DONE, 'expect(new Set(result.done)).toEqual(new Set([4, 5]));']],
  ['the lengths, and then each item', '', [DONE, 'const want = [4, 5]; expect(result.done.length).toBe(want.length); want.forEach((n, i) => expect(result.done[i]).toBe(n));']],
];

const DIFF = 'cmp.Diff(Slip{Net: 50, Tax: 10}, Receipt(50))';
const WORDS = 'require.Equal(t, want, got)';
const comparing = variant(go, [
  'require.Equal(t, 42, n)',
  `if diff := ${DIFF}; diff != "" { t.Error(diff) }\ngot, want := Words("b a"), []string{"b", "a"}\n${WORDS}`,
]);
const ignoring = (field: string): Edit => [DIFF, `${DIFF.slice(0, -1)}, cmpopts.IgnoreFields(Slip{}, "${field}"))`];

// prettier-ignore
const inGo: Row[] = [
  ['an expected field ignored', 'assertion-weakened', ignoring('Tax')],
  ['a quotient of both sides', 'assertion-weakened', ['got != c.want', 'got/10 != c.want/10']],
  ['a new field ignored', '', ignoring('Time')],
  ['the lengths of both sides', 'assertion-weakened', [WORDS, 'require.Equal(t, len(want), len(got))']],
  ['the lengths, and then each item', '', [WORDS, 'require.Equal(t, len(want), len(got))\nfor i := range got { require.Equal(t, want[i], got[i]) }']],
  ['the items in any order', 'assertion-weakened?', [WORDS, 'require.ElementsMatch(t, want, got)']],
  ['the result sorted first', 'assertion-weakened?', [WORDS, `sort.Strings(got)\n${WORDS}`]],
];

// prettier-ignore
const inJava: Row[] = [
  ['the signs of both sides', 'assertion-weakened', ['13, meter.fare(5)', 'Integer.signum(13), Integer.signum(meter.fare(5))']],
  ['a delta that is worked out', 'assertion-weakened', ['0.001', 'Math.pow(10, 3)']],
  ['the same delta, worked out', '', ['0.001', 'Math.pow(10, -3)']],
];

const EVEN = 'assert_eq!(halve(8), Some(4));';

// prettier-ignore
const inRust: Row[] = [
  ['the variants of both sides', 'assertion-weakened', [EVEN, 'assert_eq!(discriminant(&halve(8)), discriminant(&Some(4)));']],
  ['the presence of both sides', 'assertion-weakened', [EVEN, 'assert_eq!(halve(8).is_some(), Some(4).is_some());']],
  ['the answer in place of nothing', 'assertion-vacuous', [EVEN, 'assert_eq!(halve(8).or(Some(4)), Some(4));']],
  ['the answer in place of any value', 'assertion-vacuous', [EVEN, 'assert_eq!(halve(8).map(|_| 4), Some(4));']],
  ['a value converted', '', [EVEN, 'assert_eq!(halve(8).map(|n| n as u64), Some(4));']],
];

describe.each([
  ['in Rust', rust, inRust],
  ['in Python', listing, inPython],
  ['in TypeScript', javascript, inJavaScript],
  ['in Go', comparing, inGo],
  ['in Java', java, inJava],
])('%s, G5 judges', (_, project, rows) => test.each(rows)('%s', judges(project)));
