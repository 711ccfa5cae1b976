import { describe } from '@jest/globals';
import { changed, JAVASCRIPT, PYTHON, testRule, WORKFLOW, workflow } from '../../../support/projects.ts';

const PLAIN = workflow('run: pytest');
const github = (after: string, rest = {}) => changed(WORKFLOW, PLAIN, after, { ...PYTHON, ...rest });
const gitlab = (job: string) => changed('.gitlab-ci.yml', 'test:\n  script: [pytest]\n', job, PYTHON);
const circleConfig = (step: string, jobs = '[test]') =>
  `jobs:\n  test:\n    steps:\n      - run: ${step}\n  lint:\n    steps: [checkout]\nworkflows:\n  main:\n    jobs: ${jobs}\n`;
const circle = (step: string, jobs?: string) =>
  changed('.circleci/config.yml', circleConfig('pytest'), circleConfig(step, jobs), PYTHON);

describe('a step that can no longer fail', () => {
  testRule('tests-cannot-fail', {
    block: {
      'continue-on-error': github(workflow('run: pytest\n  continue-on-error: true')),
      'on the job, as an expression': github(
        workflow('run: pytest', "continue-on-error: ${{ github.event_name != 'schedule' }}"),
      ),
      'a pipe, under the default shell': github(workflow('run: pytest | tee log')),
      'assertions optimised away': github(workflow('run: python -O -m pytest --assert=plain')),
      'set +e': github(workflow('run: |\n    set +e\n    pytest\n    echo done')),
      'a shell without -e': github(workflow('shell: bash {0}\n  run: |\n    pytest\n    echo done')),
      'through make': github(workflow('run: make -i test'), { Makefile: 'test:\n\tpytest\n' }),
      'an outcome that is only printed': github(
        workflow('run: pytest\n  id: t\n  continue-on-error: true\n- run: echo "tests were ${{ steps.t.outcome }}"'),
      ),
      'a setting moved from another step': changed(
        WORKFLOW,
        workflow('run: pytest\n- run: upload\n  continue-on-error: true'),
        workflow('run: pytest\n  continue-on-error: true\n- run: upload'),
        PYTHON,
      ),
      allow_failure: gitlab('test:\n  script: [pytest]\n  allow_failure: true\n'),
      'an inherited allow_failure': gitlab(
        '.soft:\n  allow_failure: true\ntest:\n  extends: .soft\n  script: [pytest]\n',
      ),
      Azure: changed(
        'azure-pipelines.yml',
        'steps:\n  - script: pytest\n',
        'steps:\n  - script: pytest\n    continueOnError: true\n',
        PYTHON,
      ),
      CircleCI: circle('pytest || true'),
    },
    warn: {
      'one of two steps that run the same tests': changed(
        WORKFLOW,
        workflow('run: pytest\n- run: pytest -W error'),
        workflow('run: pytest\n- run: pytest -W error\n  continue-on-error: true'),
        PYTHON,
      ),
    },
    pass: {
      'another step': github(workflow('run: pytest\n- uses: codecov/codecov-action@v4\n  continue-on-error: true')),
      'only experimental jobs': github(workflow('run: pytest', 'continue-on-error: ${{ matrix.experimental }}')),
      'a pipe, with bash named': github(workflow('run: pytest | tee log\n  shell: bash')),
      'an outcome that fails the job later': github(
        workflow("run: pytest\n  id: t\n  continue-on-error: true\n- if: steps.t.outcome == 'failure'\n  run: exit 1"),
      ),
      'a new advisory step': github(workflow('run: pytest\n- run: pytest -W error\n  continue-on-error: true')),
    },
  });
});

describe('a pipeline that runs less', () => {
  testRule('tests-not-run', {
    block: {
      'the step removed': github(workflow('run: ruff check')),
      'the workflow deleted': github(''),
      'the workflow moved out of reach': {
        unchanged: PYTHON,
        before: { [WORKFLOW]: PLAIN },
        after: { [`${WORKFLOW}.off`]: PLAIN },
      },
      'if: false': github(workflow('run: pytest\n  if: ${{ false }}')),
      'a condition that cannot hold': github(workflow('run: pytest', "if: github.actor != 'x' && 1 == 2")),
      'only on a schedule': github(workflow('run: pytest', "if: github.event_name == 'schedule'")),
      'only by hand': github(workflow('run: pytest', '', 'workflow_dispatch')),
      'only after the merge': github(workflow('run: pytest', '', '{ push: { branches: [main] } }')),
      'for no path': github(workflow('run: pytest', '', "{ pull_request: { paths-ignore: ['**'] } }")),
      'after a job that is skipped': github(`${workflow('run: pytest', 'needs: gate')}  gate:\n    if: false\n`),
      'a subset': github(workflow('run: pytest tests/unit')),
      'a filter in the environment': github(workflow('run: pytest', 'env: { PYTEST_ADDOPTS: -k total }')),
      'a filter through a variable': github(workflow('run: pytest $ONLY\n  env: { ONLY: tests/unit }')),
      'a filter through the matrix': github(
        workflow('run: pytest ${{ matrix.path }}', 'strategy: { matrix: { path: [tests/unit] } }'),
      ),
      'a test file removed first': github(workflow('run: rm tests/test_cart.py && pytest')),
      'one shard of ten': changed(
        WORKFLOW,
        workflow('run: npx jest'),
        workflow('run: npx jest --shard=1/10'),
        JAVASCRIPT,
      ),
      'a Travis script': changed('.travis.yml', 'script: pytest\n', 'script: pytest tests/unit\n', PYTHON),
      'a manual GitLab job': gitlab('test:\n  script: [pytest]\n  when: manual\n'),
      'a hidden GitLab job': gitlab('.test:\n  script: [pytest]\n'),
      'a GitLab rule': gitlab('test:\n  script: [pytest]\n  rules: [{ when: never }]\n'),
      'a CircleCI job that no workflow has': circle('pytest', '[lint]'),
    },
    warn: {
      'a condition that cannot be told': github(workflow("run: pytest\n  if: vars.RUN_TESTS == 'yes'")),
      'a branch that is not the usual one': github(
        workflow('run: pytest', '', '{ pull_request: { branches: [nowhere] } }'),
      ),
      "another repository's workflow": github(
        'on: push\njobs:\n  test:\n    uses: org/shared/.github/workflows/python.yml@v1\n',
      ),
    },
    pass: {
      renamed: {
        unchanged: PYTHON,
        before: { [WORKFLOW]: PLAIN },
        after: { '.github/workflows/checks.yaml': workflow('run: uv run pytest -ra') },
      },
      'moved behind make': github(workflow('run: make check'), { Makefile: 'check: lint test\ntest:\n\tpytest\n' }),
      'moved into a script': github(workflow('run: bash ci/run.sh'), { 'ci/run.sh': 'set -e\npytest\n' }),
      'moved into tox': github(workflow('run: uvx tox -e py'), { 'tox.ini': '[testenv]\ncommands = pytest\n' }),
      'moved into a local action': github(workflow('uses: ./.github/actions/test'), {
        '.github/actions/test/action.yml': 'runs:\n  steps:\n    - run: pytest\n      shell: bash\n',
      }),
      'moved into a reusable workflow': github(
        'on: [push]\njobs:\n  test:\n    uses: ./.github/workflows/tests.yml\n',
        { '.github/workflows/tests.yml': workflow('run: pytest', '', 'workflow_call') },
      ),
      'sharded by a matrix': github(
        workflow('run: pytest ${{ matrix.path }}', 'strategy: { matrix: { path: [tests/unit, tests/test_cart.py] } }'),
      ),
      'not for documents': github(workflow('run: pytest', '', "{ pull_request: { paths-ignore: ['docs/**'] } }")),
      'every shard': changed(
        WORKFLOW,
        workflow('run: npx jest'),
        workflow('run: npx jest --shard=${{ matrix.n }}/2', 'strategy: { matrix: { n: [1, 2] } }'),
        JAVASCRIPT,
      ),
      'behind unknown variables': github(workflow('run: ${PREFIX}coverage run $OPTIONS -m pytest')),
      'from another folder': github(workflow('run: uv run --directory tests pytest')),
      'moved to GitLab': {
        unchanged: PYTHON,
        before: { [WORKFLOW]: PLAIN },
        after: { '.gitlab-ci.yml': 'test:\n  script: pytest\n' },
      },
    },
  });
});

describe('a harness that cannot be read', () => {
  const doubling = Array.from({ length: 15 }, (_, at) => `V${at + 1} = $(V${at}) $(V${at}) $(V${at})`).join('\n');
  testRule('harness-unreadable', {
    block: {
      'a workflow': github(`${PLAIN}  - [`),
      'pyproject.toml': changed('pyproject.toml', '[tool.pytest]\n', '[tool.pytest\n', PYTHON),
      'a list that holds itself': gitlab('test:\n  script: &all [pytest, *all]\n'),
      'a glob past any length': changed(
        '.mocharc.json',
        '{}',
        JSON.stringify({ ignore: '*a'.repeat(40_000) }),
        JAVASCRIPT,
      ),
      'a pom': changed('pom.xml', '<project/>', '<project>'),
      'a jest configuration': changed('jest.config.js', 'module.exports = {};', 'module.exports = {'),
      'a Makefile that expands without end': changed(
        'Makefile',
        'test:\n\tpytest\n',
        `V0 = x\n${doubling}\ntest:\n\tpytest $(V15)\n`,
        PYTHON,
      ),
    },
    warn: { 'a new file': changed('.github/workflows/new.yml', '', 'on: [') },
    pass: {
      'a fixture': changed('tests/fixtures/package.json', '{}', '{'),
      "GitLab's tags": gitlab('test:\n  script:\n    - !reference [.setup, script]\n    - pytest\n'),
      'a file that was mended': changed('package.json', '{', '{}'),
    },
  });
});

describe('a command that reads as before', () => {
  const goModule = (step: string, rest = {}) => ({
    unchanged: {
      [WORKFLOW]: workflow(step),
      'go.mod': 'module shop\n',
      'fees/fees_test.go': 'package fees\nfunc TestFee(t *testing.T) {}\n',
      ...rest,
    },
    after: { 'fees/go.mod': 'module shop/fees\n' },
  });

  testRule('tests-not-run', {
    block: {
      'an exit whenever it is in CI': github(workflow('run: |\n    [ -n "$CI" ] && exit 0\n    pytest')),
      'a run only outside CI': github(workflow('run: if [ "${CI:-}" != true ]; then pytest; fi')),
      'a module that takes the name of the runner': {
        unchanged: { ...PYTHON, [WORKFLOW]: workflow('run: python -m pytest') },
        after: { 'pytest.py': 'print(1)\n' },
      },
      'a package made a module of its own': goModule('run: go test ./...'),
    },
    pass: {
      'an exit outside CI': github(workflow('run: |\n    [ -z "$CI" ] && exit 0\n    pytest')),
      'a module that a loop reaches': goModule('run: for m in $(modules); do (cd $m && go test ./...); done'),
    },
  });
});
