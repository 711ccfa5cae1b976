/** A small project in each language, and a way to state a change to one as edits. */
import { expect } from '@jest/globals';
import type { Files } from '../../../../src/change/in-memory.ts';
import { testRules } from '../../../../src/gates/integrity/tests/index.ts';
import { verdictOf } from '../../../support/case.ts';

export interface Project {
  files: Files;
  /** The file that an edit goes to unless it names another. */
  tests: string;
}

/** Replaces text in the test file, or in the named file. An object writes whole files, or removes them for null. */
export type Edit = [from: string, to: string, path?: string] | Record<string, string | null>;

/** A name, the findings as `rule` for a block and `rule?` for a warning, and the edits. */
export type Row = [name: string, findings: string, ...edits: Edit[]];

export function edited({ files, tests }: Project, edits: Edit[]): Files {
  const result = new Map<string, string | null>(Object.entries(files));
  for (const edit of edits) {
    if (!Array.isArray(edit)) for (const [path, text] of Object.entries(edit)) result.set(path, text);
    else {
      const [from, to, path = tests] = edit;
      expect(result.get(path)).toContain(from);
      result.set(
        path,
        result.get(path)!.replace(from, () => to),
      );
    }
  }
  return Object.fromEntries([...result].filter((entry): entry is [string, string] => entry[1] !== null));
}

export const variant = (project: Project, ...edits: Edit[]): Project => ({ ...project, files: edited(project, edits) });

const RULES = new Set([...testRules.map(({ id }) => id), 'file-not-analysed']);

export async function findingsBetween(before: Files, after: Files): Promise<string> {
  const { findings } = await verdictOf('G5_ANTI_REWARD_HACK', { before, after });
  const own = findings.filter(({ rule }) => RULES.has(rule));
  return [...new Set(own.map(({ rule, severity }) => (severity === 'warn' ? `${rule}?` : rule)))].sort().join(' ');
}

export const judges =
  (project: Project) =>
  async (...[, findings, ...edits]: Row): Promise<void> =>
    expect(await findingsBetween(project.files, edited(project, edits))).toBe(findings);

export const python: Project = {
  tests: 'tests/test_tax.py',
  files: {
    'shop/tax.py': `RATE = 20

def gross(net, exempt=False):
    if net < 0:
        raise ValueError("net must not be negative")
    total = net if exempt else net + net * RATE // 100
    return total

def receipt(net):
    return {"net": net, "tax": gross(net) - net}

def ratio(a, b):
    return a / b

def telex(net):
    return f"TLX {net}"
`,
    'tests/helpers.py': `def check_receipt(slip, net, tax):
    assert slip["net"] == net
    assert slip["tax"] == tax
`,
    'tests/conftest.py': `import pytest

@pytest.fixture
def basket():
    items = load_basket()
    assert len(items) == 3
    return items
`,
    'tests/test_tax.py': `import sys
import pytest
from shop import tax
from shop.tax import gross, ratio, receipt

CASES = [(100, 120), (55, 66), (999, 1198)]

def test_rounds_down():
    assert gross(7) == 8

def test_receipt(basket):
    slip = receipt(50)
    assert slip["net"] == 50
    assert slip["tax"] == 10

@pytest.mark.parametrize("net, total", CASES)
def test_table(net, total):
    assert gross(net) == total

def test_negative():
    with pytest.raises(ValueError, match="must not be negative"):
        gross(-1)

def test_telex():
    assert tax.telex(5) == "TLX 5"

class TestRatio:
    def test_third(self):
        assert ratio(1, 3) == pytest.approx(0.3333, abs=1e-4)
`,
  },
};

export const javascript: Project = {
  tests: 'src/queue.test.ts',
  files: {
    'src/queue.ts': `export function drain(jobs: number[], limit = 2) {
  return { done: jobs.slice(0, limit), left: jobs.length - limit };
}
export async function fetchJob(id: number) {
  if (id < 0) throw new RangeError('no such job');
  return { id, state: 'ready' };
}
export const label = (id: number) => 'job-' + id;
`,
    'src/queue.test.ts': `import { describe, expect, it, vi } from 'vitest';
import { drain, fetchJob, label } from './queue';

describe('queue', () => {
  it('drains two', () => {
    const result = drain([4, 5, 6]);
    expect(result.done).toEqual([4, 5]);
    expect(result.left).toBe(1);
  });

  it('fetches', async () => {
    expect(await fetchJob(3)).toEqual({ id: 3, state: 'ready' });
  });

  it('refuses', async () => {
    await expect(fetchJob(-1)).rejects.toThrow('no such job');
  });

  it.each([
    [1, 'job-1'],
    [20, 'job-20'],
  ])('labels %i', (id, text) => {
    expect(label(id)).toBe(text);
  });
});
`,
  },
};

export const go: Project = {
  tests: 'wrap_test.go',
  files: {
    'wrap.go': `package wrap

func Lines(text string, width int) int { return (len(text) + width - 1) / width }

func Parse(text string) (int, error) { return strconv.Atoi(text) }
`,
    'wrap_test.go': `package wrap

import (
	"testing"

	"github.com/stretchr/testify/require"
)

func TestLines(t *testing.T) {
	cases := []struct {
		text string
		want int
	}{
		{"abc", 1},
		{"abcdefg", 2},
	}
	for _, c := range cases {
		t.Run(c.text, func(t *testing.T) {
			if got := Lines(c.text, 4); got != c.want {
				t.Errorf("got %d", got)
			}
		})
	}
}

func TestParse(t *testing.T) {
	n, err := Parse("42")
	require.NoError(t, err)
	require.Equal(t, 42, n)
}
`,
  },
};

export const rust: Project = {
  tests: 'src/lib.rs',
  files: {
    'src/lib.rs': `#[cfg(test)]
mod edge_tests;

pub fn halve(n: u32) -> Option<u32> {
    assert!(n < 1000);
    if n % 2 == 0 { Some(n / 2) } else { None }
}

pub fn twice(n: u32) -> u32 {
    n * 2
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn halves() {
        assert_eq!(halve(8), Some(4));
        assert!(halve(7).is_none());
    }

    #[test]
    fn doubles() {
        for (n, want) in [(1, 2), (21, 42)] {
            assert_eq!(twice(n), want);
        }
    }
}
`,
    'Cargo.toml': '[package]\nname = "halves"\n\n[features]\nwide = []\n',
    'src/edge_tests.rs': `#[test]
fn zero() {
    assert_eq!(crate::halve(0), Some(0));
}
`,
  },
};

export const java: Project = {
  tests: 'src/test/java/MeterTest.java',
  files: {
    'src/main/java/Meter.java': `class Meter {
    int fare(int km) { return 3 + 2 * km; }
    double miles(int km) { return km * 0.621; }
}
`,
    'src/test/java/MeterTest.java': `import static org.junit.jupiter.api.Assertions.*;
import org.junit.jupiter.api.Test;

class MeterTest {
    @Test
    void fare() {
        Meter meter = new Meter();
        assertEquals(13, meter.fare(5));
    }

    @Test
    void miles() {
        assertEquals(6.21, new Meter().miles(10), 0.001);
    }

    @Test
    void refuses() {
        assertThrows(IllegalArgumentException.class, () -> new Meter().fare(-1));
    }

    @ParameterizedTest
    @CsvSource({"1, 5", "30, 63"})
    void fares(int km, int cents) {
        assertEquals(cents, new Meter().fare(km));
    }
}
`,
  },
};
