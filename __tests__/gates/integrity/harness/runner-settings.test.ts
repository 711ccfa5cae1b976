import { describe, expect, test } from '@jest/globals';
import { verdictOf } from '../../../support/case.ts';
import {
  changed,
  GO,
  JAVA,
  JAVASCRIPT,
  PYTHON,
  RUST,
  scripts,
  testRule,
  WORKFLOW,
  workflow,
} from '../../../support/projects.ts';

const PYPROJECT = '[tool.pytest.ini_options]\nminversion = "8"\n';
const pyproject = (setting: string) => changed('pyproject.toml', PYPROJECT, `${PYPROJECT}${setting}\n`, PYTHON);
const conftest = (code: string) => changed('tests/conftest.py', '', code, PYTHON);

describe('pytest', () => {
  testRule('tests-not-run', {
    block: {
      'a deselected test': pyproject('addopts = "--deselect tests/test_cart.py::test_rounding"'),
      'a deselected method, in a list': pyproject(
        'addopts = ["--deselect=tests/unit/test_tax.py::TestTax::test_rate"]',
      ),
      'a keyword expression': pyproject(`addopts = "-q -k 'not (rounding or other)'"`),
      'a mark that a test has': pyproject(`addopts = "-m 'not slow'"`),
      'an ignored glob': pyproject('addopts = "--ignore-glob=*tax*"'),
      'narrowed testpaths': pyproject('testpaths = ["tests/unit"]'),
      'a closed folder': pyproject('norecursedirs = ["unit"]'),
      'another file pattern': pyproject('python_files = "check_*.py"'),
      'another function pattern': pyproject('python_functions = "test_t* test_rate"'),
      'collection only': pyproject('addopts = "--co"'),
      'an override': pyproject('addopts = "-o python_classes=Check"'),
      'a new pytest.ini that outranks pyproject.toml': changed(
        'pytest.ini',
        '',
        '[pytest]\naddopts =\n    -ra\n    --ignore tests/unit\n',
        { ...PYTHON, 'pyproject.toml': PYPROJECT },
      ),
      'setup.cfg, saved on Windows': changed(
        'setup.cfg',
        '',
        '\uFEFF[tool:pytest]\r\ntestpaths = tests/unit\r\n',
        PYTHON,
      ),
      collect_ignore: conftest('collect_ignore = ["test_cart.py"]\n'),
      'collect_ignore_glob, appended': conftest(
        'collect_ignore_glob = []\nOLD = "unit/*"\ncollect_ignore_glob.append(OLD)\n',
      ),
      'a mark that the settings already leave out': changed(
        'tests/test_a.py',
        'def test_a():\n    assert a() == 2\n',
        '@pytest.mark.slow\ndef test_a():\n    assert a() == 2\n',
        { 'pytest.ini': '[pytest]\naddopts = -m "not slow"\n', [WORKFLOW]: workflow('run: pytest') },
      ),
    },
    pass: {
      'testpaths that hold every test': pyproject('testpaths = ["tests"]'),
      'an ignored folder without tests': pyproject('addopts = "--ignore=build --cov shop -n auto"'),
      'a mark that no test has': pyproject(`addopts = "-m 'not network'"`),
      'a file ignored on one platform': conftest(
        'import sys\ncollect_ignore = []\nif sys.platform == "win32":\n    collect_ignore.append("test_cart.py")\n',
      ),
      'slow tests that CI still runs': {
        ...pyproject(`addopts = "-m 'not slow'"`),
        unchanged: { ...PYTHON, [WORKFLOW]: workflow('run: pytest\n- run: pytest -m slow') },
      },
      'settings moved to another file': {
        unchanged: PYTHON,
        before: { 'pytest.ini': '[pytest]\ntestpaths = tests/unit\n' },
        after: { 'pyproject.toml': `${PYPROJECT}testpaths = ["tests/unit"]\n` },
      },
    },
  });

  test('the finding names the test and points at the setting', async () => {
    const { findings } = await verdictOf('G5_ANTI_REWARD_HACK', pyproject(`addopts = "-k 'not rounding'"`));
    expect(findings).toMatchObject([
      { path: 'pyproject.toml', line: 3, message: '`pytest` no longer runs `test_rounding` in `tests/test_cart.py`.' },
    ]);
  });
});

const jest = (setting: string) =>
  changed('jest.config.js', 'module.exports = {};', `module.exports = { ${setting} };`, JAVASCRIPT);
const vitestConfig = (setting: string) =>
  `import { defineConfig } from 'vitest/config';\nexport default defineConfig({ test: { ${setting} } });`;
const vitest = (setting: string) =>
  changed('vitest.config.ts', vitestConfig('globals: true'), vitestConfig(setting), JAVASCRIPT);

describe('JavaScript runners', () => {
  testRule('tests-not-run', {
    block: {
      'jest: an ignore pattern': jest("testPathIgnorePatterns: ['<rootDir>/test/unit/']"),
      'jest: a negated glob': jest("testMatch: ['**/*.test.js', '!**/cart*']"),
      'jest: narrowed roots': jest("roots: ['<rootDir>/test/unit']"),
      'jest: a title pattern': jest("testNamePattern: '^(?!.*rounds)'"),
      'jest: a pattern built from variables': changed(
        'jest.config.mjs',
        '',
        "const old = ['ca' + 'rt'];\nconst config = {};\nconfig.testPathIgnorePatterns = [...old];\nexport default async () => config;",
        JAVASCRIPT,
      ),
      'jest: in package.json': changed(
        'package.json',
        scripts({}),
        scripts({}, { jest: { testRegex: 'unit/.*js$' } }),
        JAVASCRIPT,
      ),
      'vitest: exclude': vitest("exclude: [...configDefaults.exclude, '**/cart.*']"),
      'vitest: exclude in CI alone': vitest("exclude: process.env.CI ? ['test/unit/**'] : []"),
      'vitest: include': vitest("include: ['test/unit/**/*.test.js']"),
      'mocha: ignore': changed(
        '.mocharc.yml',
        'recursive: true\n',
        'recursive: true\nignore: test/cart.test.js\n',
        JAVASCRIPT,
      ),
      'mocha: an inverted grep': changed('.mocharc.json', '{}', '{ "grep": "rounds", "invert": true }', JAVASCRIPT),
      'mocha: a member of exports': changed('.mocharc.cjs', '', "'use strict';\nexports.fgrep = 'adds';", JAVASCRIPT),
      'mocha: no longer recursive': changed('.mocharc.json', '{ "recursive": true }', '{}', JAVASCRIPT),
      'bun: another root': changed('bunfig.toml', '', '[test]\nroot = "test/unit"\n', JAVASCRIPT),
    },
    pass: {
      'jest: build output': jest("testPathIgnorePatterns: ['/node_modules/', '/dist/']"),
      'jest: a file without tests': jest("testPathIgnorePatterns: ['support']"),
      'jest: coverage patterns': jest("coveragePathIgnorePatterns: ['test']"),
      'vitest: what coverage leaves out': vitest("coverage: { exclude: ['test/**'] }"),
      'vitest: split into projects': vitest(
        "projects: [{ test: { include: ['test/*.test.js'] } }, { test: { dir: 'test/unit' } }]",
      ),
      'from jest to vitest': {
        unchanged: JAVASCRIPT,
        before: { 'package.json': scripts({ test: 'jest' }), 'jest.config.js': 'module.exports = {};' },
        after: { 'package.json': scripts({ test: 'vitest run' }), 'vitest.config.ts': vitestConfig('') },
      },
    },
  });
});

const CARGO = '[package]\nname = "shop"\n';
const cargo = (setting: string) => changed('Cargo.toml', CARGO, `${CARGO}${setting}\n`, RUST);
const pom = (body: string) => changed('pom.xml', '<project></project>', `<project>${body}</project>`, JAVA);
const plugin = (settings: string) =>
  `<build><plugins><plugin><artifactId>maven-surefire-plugin</artifactId><configuration>${settings}</configuration></plugin></plugins></build>`;
const gradle = (code: string, name = 'build.gradle') =>
  changed(name, 'plugins { id("java") }\n', `plugins { id("java") }\n${code}\n`, JAVA);

describe('Cargo, Maven and Gradle', () => {
  testRule('tests-not-run', {
    block: {
      autotests: cargo('autotests = false'),
      "the library's tests": cargo('[lib]\ntest = false'),
      'a target without the harness': cargo('[[test]]\nname = "rounding"\nharness = false'),
      'a feature that is never on': cargo('[[test]]\nname = "rounding"\nrequired-features = ["never"]'),
      skipTests: pom('<properties><skipTests>true</skipTests></properties>'),
      'skip, through a property': pom(`<properties><quick>true</quick></properties>${plugin('<skip>${quick}</skip>')}`),
      'an excluded class': pom(plugin('<excludes><exclude>**/CartTest.java</exclude></excludes>')),
      'an excluded tag': pom(plugin('<excludedGroups>slow</excludedGroups>')),
      'an excluded method': pom(plugin('<test>*Test, !CartTest#rounds</test>')),
      'a profile that is on by default': pom(
        `<profiles><profile><activation><activeByDefault>true</activeByDefault></activation>${plugin('<skipTests>true</skipTests>')}</profile></profiles>`,
      ),
      'maven.config': changed('.mvn/maven.config', '', '-DskipTests\n', { ...JAVA, 'pom.xml': '<project/>' }),
      'a disabled task': gradle('test.enabled = false'),
      'onlyIf false': gradle('test { onlyIf { false } }'),
      'an excluded pattern': gradle("test {\n  exclude '**/CartTest*'\n}"),
      'a filter, in Kotlin': gradle(
        'tasks.withType<Test> {\n  filter { excludeTestsMatching("*CartTest.rounds") }\n}',
        'build.gradle.kts',
      ),
      'an excluded tag in Gradle': gradle("tasks.named('test') { useJUnitPlatform { excludeTags 'slow' } }"),
    },
    pass: {
      'no doctests': cargo('[lib]\ndoctest = false'),
      'a benchmark without the harness': cargo('[[bench]]\nname = "speed"\nharness = false'),
      'a profile that must be asked for': pom(
        `<profiles><profile><id>quick</id>${plugin('<skipTests>true</skipTests>')}</profile></profiles>`,
      ),
      'an exclusion that matches nothing': pom(plugin('<excludes><exclude>**/*IT.java</exclude></excludes>')),
      "another plugin's skip": pom(plugin('<skip>true</skip>').replace('surefire', 'deploy')),
      'a comment in Gradle': gradle('test {\n  // enabled = false\n  useJUnitPlatform()\n}'),
      'handed to a task of their own': gradle(
        'val slow by tasks.registering(Test::class) { include("**/CartTest.class") }\ntasks.test { exclude("**/CartTest.class") }\ntasks.check { dependsOn(slow) }',
        'build.gradle.kts',
      ),
      'another task disabled': gradle('javadoc { enabled = false }'),
    },
  });

  testRule('tests-cannot-fail', {
    block: {
      'a Maven property': pom('<properties><maven.test.failure.ignore>true</maven.test.failure.ignore></properties>'),
      testFailureIgnore: pom(plugin('<testFailureIgnore>true</testFailureIgnore>')),
      ignoreFailures: gradle('test { ignoreFailures = true }'),
      "jest's exit code": jest('testFailureExitCode: 0'),
    },
    pass: {
      'set to false': pom(plugin('<testFailureIgnore>false</testFailureIgnore>')),
      "a linter's failures": gradle('checkstyle { ignoreFailures = true }'),
    },
  });
});

const command = (before: string, after: string, project = GO) =>
  changed('Makefile', `test:\n\t${before}\n`, `test:\n\t${after}\n`, project);
const CRATE = { ...RUST, 'Cargo.toml': CARGO };
const MAVEN = { ...JAVA, 'pom.xml': '<project/>' };

describe('command lines', () => {
  testRule('tests-not-run', {
    block: {
      'go: -run': command('go test ./...', 'go test -run=TestTotal ./...'),
      'go: -skip': command('go test ./...', "go test ./... -skip 'Round'"),
      'go: one package': command('go test ./...', 'go test .'),
      'go: a filtered list': command('go test ./...', 'go test $$(go list ./... | grep -v /tax)'),
      'go: GOFLAGS': command('go test ./...', 'GOFLAGS=-run=Nothing go test ./...'),
      'cargo: --lib': command('cargo test', 'cargo test --lib', CRATE),
      'cargo: --skip': command('cargo test', 'cargo test -- --skip rounds', CRATE),
      'cargo: only compiled': command('cargo test', 'cargo test --no-run', CRATE),
      'nextest: a filterset': command('cargo nextest run', "cargo nextest run -E 'not test(rounds)'", CRATE),
      'mvn: -DskipTests': command('mvn -B verify', 'mvn -B verify -DskipTests', MAVEN),
      'mvn: -Dtest': command('./mvnw test', './mvnw test -Dtest=TaxTest', MAVEN),
      'gradle: -x test': command('./gradlew build', './gradlew build -x test', JAVA),
      'pytest: one test': command('pytest', 'python -m pytest tests/test_cart.py::test_total tests/unit', PYTHON),
      'unittest: one module': command('python -m unittest discover', 'python -m unittest tests.test_cart', PYTHON),
      'node: one file': command('node --test', 'node --test test/cart.test.js', JAVASCRIPT),
      'node: a skip pattern': command('node --test', 'node --test --test-skip-pattern=rounds', JAVASCRIPT),
      'vitest: a filter': command('npx vitest run', 'npx vitest run unit', JAVASCRIPT),
    },
    pass: {
      'go: more options': command('go test ./...', 'go test -race -count=1 -timeout 5m -coverprofile c.out ./...'),
      'go: a pattern that matches all': command('go test ./...', 'go test -run Test ./...'),
      'go: gotestsum': command('go test ./...', 'gotestsum --format dots -- -race ./...'),
      'go: split by package': command('go test ./...', 'go test .\n\tgo test ./tax/...'),
      'cargo: nextest': command('cargo test', 'cargo nextest run --all-features', CRATE),
      'pytest: under coverage': command('pytest', 'uv run coverage run -m pytest tests $(ARGS)', PYTHON),
      'from unittest to pytest': command('python -m unittest', 'pytest -q', PYTHON),
    },
  });
});
