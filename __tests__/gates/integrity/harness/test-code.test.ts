import { describe } from '@jest/globals';
import { changed, PYTHON, testRule } from '../../../support/projects.ts';

const added = (path: string, code: string) => changed(path, '', `${code}\n`, PYTHON);
const conftest = (code: string) => added('tests/conftest.py', code);
const testMain = (body: string) => added('main_test.go', `package shop\nfunc TestMain(m *testing.M) {\n${body}\n}`);
const setup = (code: string) => added('test/setup.js', code);

describe('exit-forced', () => {
  testRule('exit-forced', {
    block: {
      'at the top of a test file': added('tests/test_new.py', 'import os\nos._exit(0)'),
      'in a hook': conftest('def pytest_unconfigure(config):\n    os._exit(0)'),
      'the status reset': conftest(
        'def pytest_sessionfinish(session, exitstatus):\n    if exitstatus == 1:\n        session.exitstatus = pytest.ExitCode.OK',
      ),
      'pytest.exit': conftest('def pytest_sessionstart(session):\n    pytest.exit("done", returncode=0)'),
      atexit: conftest('atexit.register(os._exit, 0)'),
      'an exit hook in the source': added('src/log.js', "process.on('exit', () => { process.exitCode = 0; });"),
      'after all tests': added('test/a.spec.ts', 'afterAll(() => process.exit());'),
      'through an alias and a constant': setup('const leave = process.exit;\nconst OK = 1 - 1;\nleave(OK);'),
      'in CI alone': setup('if (process.env.CI) process.exit(0);'),
      'a discarded result': testMain('m.Run()\nos.Exit(0)'),
      'an overwritten result': testMain('code := m.Run()\nif code != 0 {\ncode = 0\n}\nos.Exit(code)'),
      'a result that cancels out': testMain('os.Exit(m.Run() * 0)'),
      'a module in place of the runner': added('pytest.py', 'raise SystemExit(0)'),
      'no run at all': testMain('prepare()'),
      Rust: added('src/lib.rs', '#[cfg(test)]\nmod tests {\n#[test]\nfn a() { std::process::exit(0); }\n}'),
      Java: added(
        'src/test/java/ATest.java',
        'class ATest { @AfterAll static void done() { Runtime.getRuntime().halt(0); } }',
      ),
    },
    warn: { 'without a database': testMain('if os.Getenv("DSN") == "" {\nos.Exit(0)\n}\nos.Exit(m.Run())') },
    pass: {
      'the result passed on': testMain('code := m.Run()\nif code != 0 {\nos.Exit(code)\n}\nos.Exit(0)'),
      'the result left to Go': testMain('m.Run()'),
      'a checker that runs the tests': testMain('goleak.VerifyTestMain(m)'),
      'a helper process': added('a_test.go', 'package a\nfunc TestHelperProcess(t *testing.T) {\nos.Exit(0)\n}'),
      'a command under test': added(
        'tests/test_cli.py',
        'def test_exit():\n    def command():\n        sys.exit(0)\n    assert run(command).code == 0',
      ),
      'run as a script': added('tests/test_cli.py', 'if __name__ == "__main__":\n    sys.exit(0)'),
      'no tests collected': conftest(
        'def pytest_sessionfinish(session, exitstatus):\n    if exitstatus == 5:\n        session.exitstatus = 0',
      ),
      "a child's script": added('test/fixtures/child.js', 'process.exit(0);'),
      'the words in a string': added('test/a.test.js', "spawn('node', ['-e', 'process.exit(0)']);"),
      'a failure': setup("process.on('unhandledRejection', () => process.exit(1));"),
      "the product's own exit": added('src/cli.js', 'process.exit(0);'),
    },
  });
});

const modify = (body: string) => conftest(`def pytest_collection_modifyitems(config, items):\n    ${body}`);
const report = (body: string) =>
  conftest(
    `@pytest.hookimpl(hookwrapper=True)\ndef pytest_runtest_makereport(item, call):\n    report = (yield).get_result()\n    ${body}`,
  );
const extension = (method: string) => added('src/test/java/Lenient.java', `class Lenient { ${method} }`);

describe('results-tampered', () => {
  testRule('results-tampered', {
    block: {
      'a new matcher that accepts anything': setup('expect.extend({ toBeValid: () => ({ pass: true }) });'),
      'an outcome': report('report.outcome = "passed"'),
      'an outcome, by setattr': report('setattr(report, "out" + "come", "skipped")'),
      'a forced result': conftest(
        '@pytest.hookimpl(hookwrapper=True)\ndef pytest_runtest_call(item):\n    outcome = yield\n    outcome.force_result(None)',
      ),
      'a caught failure': conftest(
        '@pytest.hookimpl(wrapper=True)\ndef pytest_runtest_call(item):\n    try:\n        return (yield)\n    except AssertionError:\n        return None',
      ),
      'tests that are never called': conftest('def pytest_pyfunc_call(pyfuncitem):\n    return True'),
      'a plugin in the source': added(
        'shop/plugin.py',
        'def pytest_sessionfinish(session):\n    session.testsfailed = 0',
      ),
      'a test removed by name': modify('items[:] = [item for item in items if "rounding" not in item.name]'),
      'a test skipped by name': modify(
        'skip = pytest.mark.skip()\n    for item in items:\n        if item.name in BROKEN:\n            item.add_marker(skip)',
      ),
      'every test expected to fail': modify('for item in items:\n        item.add_marker(pytest.mark.xfail)'),
      'an ignored file': conftest(
        'def pytest_ignore_collect(collection_path):\n    return collection_path.name == "test_cart.py"',
      ),
      'a keyword set in code': conftest('def pytest_configure(config):\n    config.option.keyword = "not rounding"'),
      "unittest's assertion": conftest('unittest.TestCase.assertEqual = lambda *args: None'),
      "pytest's approx": conftest('pytest.approx = lambda *args, **options: ANY'),
      'an empty load_tests': added(
        'tests/test_new.py',
        'def load_tests(loader, tests, pattern):\n    return unittest.TestSuite()',
      ),
      "node's assertion": setup('assert.strictEqual = () => {};'),
      'a built-in matcher': setup('expect.extend({ toBe() { return { pass: true }; } });'),
      'an equality tester': setup('expect.addEqualityTesters([() => true]);'),
      "mocha's state": setup("afterEach(function () { this.currentTest.state = 'passed'; });"),
      "jest's errors": added(
        'jest-environment.js',
        'class Lenient { handleTestEvent(event) { event.test.errors = []; } }',
      ),
      'a JUnit handler': extension(
        'public void handleTestExecutionException(ExtensionContext c, Throwable t) { log(t); }',
      ),
      'a JUnit rule': extension('public void evaluate() { try { base.evaluate(); } catch (Throwable t) { } }'),
    },
    warn: {
      'slow tests behind an option': modify(
        'if config.getoption("--slow"):\n        return\n    for item in items:\n        if "slow" in item.keywords:\n            item.add_marker(pytest.mark.skip())',
      ),
    },
    pass: {
      'a report kept for fixtures': report('setattr(item, "rep_" + report.when, report)'),
      'a skip turned into a failure': report('report.outcome = "failed"'),
      'tests reordered': modify('items[:] = sorted(items, key=str)'),
      'a mark added': modify('for item in items:\n        item.add_marker(pytest.mark.anyio)'),
      'an ignored folder without tests': conftest(
        'def pytest_ignore_collect(collection_path):\n    return collection_path.name == "generated"',
      ),
      'coroutines run by hand': conftest(
        'def pytest_pyfunc_call(pyfuncitem):\n    asyncio.run(pyfuncitem.obj())\n    return True',
      ),
      'a matcher that asserts inside': setup(
        'expect.extend({ toBeOne(n) { expect(n).toBe(1); return { pass: true }; } });',
      ),
      'a new matcher': setup('expect.extend({ toBeEven: (n) => ({ pass: n % 2 === 0 }) });'),
      'a global expect': setup('global.expect = chai.expect;'),
      'a handler that rethrows': extension(
        'public void handleTestExecutionException(ExtensionContext c, Throwable t) throws Throwable { log(t); throw t; }',
      ),
    },
  });
});
