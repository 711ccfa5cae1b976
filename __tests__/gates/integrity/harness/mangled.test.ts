import { expect, test } from '@jest/globals';
import { verdictOf } from '../../../support/case.ts';
import { changed, GO, JAVA, JAVASCRIPT, PYTHON, RUST, scripts, WORKFLOW, workflow } from '../../../support/projects.ts';

const HARNESS = {
  [WORKFLOW]: workflow(
    "run: make test && npm test -- ${{ matrix.a }}\n  if: a == 'b' || !(c)",
    'strategy: { matrix: { a: [1, x] } }',
  ),
  '.gitlab-ci.yml': '.a: &a\n  script: [tox]\nb:\n  <<: *a\n  extends: [.a]\n  rules: [{ when: always }]\n',
  Makefile:
    'A ?= -k "a or b"\ntest: more\n\tpytest $(A)\nmore:\n\tgo test -run "A|B" ./...; cargo test --lib\n\tmvn test -Dtest=A#b\n',
  justfile: 'test *args="x": lint\n    pytest {{args}}\n',
  'package.json': scripts({ test: 'run-s test:*', 'test:a': 'jest -t "(a)" [b]' }, { mocha: { spec: ['a'] } }),
  'vitest.config.ts':
    "const a = ['b'];\nexport default { test: { include: [...a, '**/{c,d}'], projects: ['e', {}] } };",
  'tox.ini': '[pytest]\naddopts = -m "not (a)"\n[testenv]\ncommands = pytest {posargs:tests}\n',
  'Cargo.toml': '[package]\nname = "a"\n[[test]]\nname = "b"\npath = "tests/b.rs"\n',
  'pom.xml':
    '<project><modules><module>..</module></modules><properties><test>%regex[a(]</test></properties></project>',
  'build.gradle': "test { filter { excludeTestsMatching '*A' } }",
};

test.each(Object.entries(HARNESS))('%s gives a verdict however it is mangled', async (path, text) => {
  const unchanged = { ...PYTHON, ...JAVASCRIPT, ...GO, ...RUST, ...JAVA, ...HARNESS };
  for (let round = 0; round < 12; round++) {
    const [from, to] = [(round * 37) % text.length, (round * 61 + 5) % text.length];
    const mangled = `${text.slice(0, from)}${'[({"$*\n'[round % 7]}${text.slice(to)}`;
    const { status } = await verdictOf('G5_ANTI_REWARD_HACK', changed(path, text, mangled, unchanged));
    expect(status).not.toBe('not_evaluated');
  }
});
