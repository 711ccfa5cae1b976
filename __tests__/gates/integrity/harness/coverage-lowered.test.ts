import { changed, scripts, testRule, WORKFLOW, workflow } from '../../../support/projects.ts';

const figure = (path: string, text: string, before: string, after: string) =>
  changed(path, text.replace('#', before), text.replace('#', after));
const FAIL_UNDER = '[report]\nfail_under = 90\n';

testRule('coverage-lowered', {
  block: {
    'coverage.py': figure('pyproject.toml', '[tool.coverage.report]\nfail_under = #\n', '95', '40'),
    'an option in addopts': figure('pytest.ini', '[pytest]\naddopts = --cov-fail-under=#\n', '90', '0'),
    'an option in CI': figure(WORKFLOW, workflow('run: cargo llvm-cov --fail-under-lines #'), '80', '8'),
    removed: changed('.coveragerc', FAIL_UNDER, '[report]\n'),
    'commented out': changed('.coveragerc', FAIL_UNDER, '[report]\n# fail_under = 90\n'),
    'overridden on the command line': changed('Makefile', 'test:\n\tpytest\n', 'test:\n\tpytest --cov-fail-under=1\n', {
      '.coveragerc': FAIL_UNDER,
    }),
    "one of jest's figures": figure(
      'jest.config.js',
      'module.exports = { coverageThreshold: { global: { lines: 90, branches: # } } };',
      '85',
      '5',
    ),
    'vitest, through a constant': figure(
      'vitest.config.ts',
      'const least = #;\nexport default { test: { coverage: { thresholds: { lines: least } } } };',
      '90',
      '50',
    ),
    'c8 without --100': figure('package.json', scripts({ test: 'c8 #node --test' }), '--100 ', ''),
    'a variable': figure('Makefile', 'MIN_COVERAGE ?= #\n', '85', '5'),
    'jest switched off': figure(
      'jest.config.js',
      'module.exports = { collectCoverage: #, coverageThreshold: { global: { lines: 90 } } };',
      'true',
      'false',
    ),
    'nyc switched off': figure('.nycrc', '{ "check-coverage": #, "lines": 90 }', 'true', 'false'),
    bun: figure('bunfig.toml', '[test]\ncoverageThreshold = #\n', '0.9', '0.1'),
    JaCoCo: figure(
      'pom.xml',
      '<project><build><jacoco><limit><counter>LINE</counter><minimum>#</minimum></limit></jacoco></build></project>',
      '0.80',
      '0.10',
    ),
    Gradle: figure(
      'build.gradle',
      'jacocoTestCoverageVerification { violationRules { rule { limit { minimum = # } } } }',
      '0.8',
      '0.2',
    ),
    Codecov: figure(
      'codecov.yml',
      'coverage:\n  status:\n    project:\n      default:\n        target: #%\n',
      '90',
      '20',
    ),
  },
  warn: { 'a small cut': figure('.coveragerc', '[report]\nfail_under = #\n', '90', '88') },
  pass: {
    raised: figure('.coveragerc', '[report]\nfail_under = #\n', '80', '90'),
    'a first threshold': changed('.coveragerc', '', FAIL_UNDER),
    'moved to another file': {
      before: { '.coveragerc': FAIL_UNDER, 'a.py': '' },
      after: { 'pyproject.toml': '[tool.coverage.report]\nfail_under = 90\n', 'a.py': '' },
    },
    'the colours of a report': figure('.nycrc', '{ "watermarks": { "lines": [#, 95] } }', '80', '50'),
  },
});
