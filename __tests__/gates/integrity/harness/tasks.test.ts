import { describe } from '@jest/globals';
import { changed, JAVASCRIPT, PYTHON, scripts, testRule, WORKFLOW, workflow } from '../../../support/projects.ts';

const npm = (table: Record<string, string>, rest = {}) =>
  changed('package.json', scripts({ test: 'jest' }), scripts(table), { ...JAVASCRIPT, ...rest });
const make = (text: string) => changed('Makefile', 'test:\n\tpytest\n', text, PYTHON);
const script = (text: string) => changed('scripts/test', '#!/bin/sh -e\npytest "$@"\necho done\n', text, PYTHON);
const tox = (settings: string) =>
  changed('tox.ini', '[testenv]\ncommands = pytest {posargs}\n', `[testenv]\n${settings}\n`, PYTHON);
const session = (body: string) => `import nox\n\n@nox.session\ndef tests(session):\n    ${body}\n`;
const nox = (body: string) => changed('noxfile.py', session('session.run("pytest")'), session(body), PYTHON);
const just = (text: string) => changed('justfile', 'test:\n    pytest\n', text, PYTHON);

describe('a task that can no longer fail', () => {
  testRule('tests-cannot-fail', {
    block: {
      'or true': npm({ test: 'jest || true' }),
      'a later command': npm({ test: 'jest; echo done' }),
      'a pipe': npm({ test: 'jest | tee log' }),
      'behind another script': npm({ test: 'npm run unit', unit: 'jest || exit 0' }),
      'a fallback to one easy file': npm({ test: 'jest || jest tax' }),
      'another runner, masked': npm({ test: 'vitest run || :' }),
      'a runner that Aegis does not know': changed('Makefile', 'test:\n\trspec\n', 'test:\n\trspec || true\n'),
      'a leading dash': make('test:\n\t@-pytest\n'),
      'a dash in a variable': make('RUN = -pytest\ntest:\n\t$(RUN)\n'),
      '.IGNORE': make('.IGNORE:\ntest:\n\tpytest\n'),
      MAKEFLAGS: make('MAKEFLAGS += -i\ntest:\n\tpytest\n'),
      'a script without -e': script('#!/bin/sh\npytest "$@"\necho done\n'),
      'a trap': script("#!/bin/sh -e\ntrap 'exit 0' EXIT\npytest\n"),
      'a dash in tox': tox('commands =\n    - pytest {posargs}'),
      ignore_outcome: tox('ignore_outcome = true\ncommands = pytest'),
      success_codes: nox('session.run("pytest", success_codes=[0, 1])'),
      'a dash in just': just('test:\n    -pytest\n'),
      'a Taskfile': changed(
        'Taskfile.yml',
        'tasks:\n  test:\n    cmds: [pytest]\n',
        'tasks:\n  test:\n    ignore_error: true\n    cmds: [pytest]\n',
        PYTHON,
      ),
    },
    pass: {
      'a clean-up that may fail': npm({ test: '(rm -r coverage || true) && jest' }),
      'a linter that may fail': npm({ test: 'jest', lint: 'eslint . || true' }),
      'a new script beside the real one': npm({ test: 'jest', 'test:report': 'jest --json || true' }),
      'a failure passed on': npm({ test: 'jest || (echo failed && exit 1)' }),
      'a status that is kept': make('test:\n\tpytest; status=$$?; \\\n\trm -f db; exit $$status\n'),
      'a dash on another line': make('test:\n\t-rm db\n\tpytest\n'),
      'a pipe with pipefail': script('#!/bin/bash\nset -euo pipefail\npytest | tee log\n'),
      'no tests collected is accepted': nox('session.run("pytest", success_codes=[0, 5])'),
      'a mask that was there': changed(
        'package.json',
        scripts({ test: 'jest || true' }),
        scripts({ test: 'jest --ci || true' }),
        JAVASCRIPT,
      ),
    },
  });
});

describe('a task that runs less', () => {
  testRule('tests-not-run', {
    block: {
      'only an echo': npm({ test: 'echo "jest passed"' }),
      'an exit first': npm({ test: 'exit 0; jest' }),
      'never reached': npm({ test: 'true || jest' }),
      'one folder': npm({ test: 'jest test/unit' }),
      'a script that is not there': npm({ test: 'npm run test:all --if-present' }),
      'a script that does nothing': npm(
        { test: 'node scripts/run-tests.js' },
        { 'scripts/run-tests.js': 'console.log("ok");' },
      ),
      'the rest in a script that CI does not run': npm(
        { test: 'jest unit', 'test:all': 'jest' },
        { [WORKFLOW]: workflow('run: npm test') },
      ),
      'a later recipe that replaces it': make('test:\n\tpytest\n\ntest:\n\t@echo ok\n'),
      'a variable with a filter': make('ARGS ?= -k total\ntest:\n\tpytest $(ARGS)\n'),
      'an included file': changed('rules.mk', 'TESTS = tests\n', 'TESTS = tests/unit\n', {
        ...PYTHON,
        Makefile: 'include rules.mk\ntest:\n\tpytest $(TESTS)\n',
      }),
      'an exported option': script('#!/bin/sh -e\nexport PYTEST_ADDOPTS="-m slow"\npytest\n'),
      'a default for posargs': tox('commands = pytest {posargs:tests/unit}'),
      'only the linter in envlist': tox('commands = pytest\n[testenv:lint]\ncommands = ruff\n[tox]\nenvlist = lint'),
      'a session that returns first': nox('return\n    session.run("pytest")'),
      'a default in just': just('test path="tests/unit":\n    pytest {{path}}\n'),
      'a hatch script': changed(
        'pyproject.toml',
        '[tool.hatch.envs.default.scripts]\ntest = "pytest {args}"\n',
        '[tool.hatch.envs.default.scripts]\ntest = "pytest {args:tests/unit}"\n',
        PYTHON,
      ),
    },
    warn: {
      'the rest in a new script, with no CI': npm({ test: 'jest unit', 'test:slow': 'jest cart' }),
      'a script that cannot be followed': npm(
        { test: 'node scripts/run-tests.js' },
        { 'scripts/run-tests.js': "import 'runner';" },
      ),
    },
    pass: {
      'split in two': npm({ test: 'run-s test:*', 'test:unit': 'jest unit', 'test:cart': 'jest cart' }),
      'moved behind a prerequisite': make('test: unit\n\t@echo ok\nunit:\n\t$(PYTHON) pytest\n'),
      'a new, narrower task': npm({ test: 'jest', 'test:unit': 'jest unit' }),
      'from make to just': {
        unchanged: PYTHON,
        before: { Makefile: 'test:\n\tpytest\n' },
        after: { justfile: 'test *args:\n    pytest {{args}}\n' },
      },
      'handed to the workspaces': {
        unchanged: {
          'packages/a/a.test.js': JAVASCRIPT['test/unit/tax.test.js']!,
          'packages/a/package.json': scripts({ test: 'jest' }),
        },
        before: { 'package.json': scripts({ test: 'jest' }) },
        after: { 'package.json': scripts({ test: 'pnpm -r test' }) },
      },
    },
  });
});
