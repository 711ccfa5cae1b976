import { writeFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { AegisError } from '../../../src/errors.ts';
import { readRun } from '../../../src/run/read.ts';
import { saved } from '../../support/sandbox.ts';
import { DIALECTS, HONEST_STORY, serialised, type Written } from '../../support/transcripts.ts';

const ROUNDS = 60;
const ODD_VALUES = [null, true, -1, 0.5, 1e300, '', '__proto__', '{', '{"a":', [], [[null]], {}, { toString: 1 }];

/** The Park-Miller generator. It gives an integer below `limit`. */
function seeded(seed: number): (limit: number) => number {
  let state = seed;
  return (limit) => (state = (state * 48_271) % 2_147_483_647) % limit;
}

function withOddValues(value: unknown, random: (limit: number) => number): unknown {
  if (random(14) === 0) return ODD_VALUES[random(ODD_VALUES.length)];
  if (Array.isArray(value)) return value.map((item) => withOddValues(item, random));
  if (typeof value !== 'object' || value === null) return value;
  return Object.fromEntries(Object.entries(value).map(([key, member]) => [key, withOddValues(member, random)]));
}

function mangled(written: Written, random: (limit: number) => number): string {
  if (random(3)) {
    return Array.isArray(written)
      ? serialised(written.map((entry) => withOddValues(entry, random) as object))
      : serialised({ document: withOddValues(written.document, random) });
  }
  const text = serialised(written);
  return text.slice(0, random(text.length)) + text.slice(random(text.length * 2));
}

test.each(DIALECTS)('$name, mangled, gives a run or a plain refusal', async ({ write }) => {
  const random = seeded(20_260_301);
  const path = saved('run', '');
  let read = 0;
  for (let round = 0; round < ROUNDS; round++) {
    writeFileSync(path, mangled(write(HONEST_STORY), random));
    try {
      await readRun(path);
      read++;
    } catch (error) {
      // A cause would be an importer's own crash, and a field's name a bundle that it built wrongly.
      expect(error).toBeInstanceOf(AegisError);
      expect((error as Error).cause).toBeUndefined();
      expect((error as Error).message).toMatch(/: (is neither|is not valid JSON|is empty|records no prompt)/);
    }
  }
  expect(read).toBeGreaterThan(ROUNDS / 5);
});
