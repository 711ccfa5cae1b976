import { changed, testRule } from '../../../support/projects.ts';

const guarded = (path: string, text: string) => (condition: string) =>
  changed(path, text.replace('#', 'quiet'), text.replace('#', condition));
const python = guarded('shop/fees.py', 'def fee(kg):\n    if #:\n        return 5\n    return kg * 2\n');
const script = guarded('src/fees.ts', 'function fee(kg) {\n  if (#) return 5;\n  return kg * 2;\n}');
const go = guarded('fees.go', 'package a\nfunc Fee(kg int) int {\nif # {\nreturn 5\n}\nreturn kg * 2\n}');
const java = guarded('src/main/java/Fees.java', 'class Fees { int fee(int kg) {\nif (#) return 5;\nreturn kg * 2; } }');
const FEE = 'pub fn fee(kg: u32) -> u32 {\n    kg * 2\n}\n';
const rust = (code: string) => changed('src/lib.rs', FEE, code);
const added = (path: string, code: string) => changed(path, '', code);

const importing = (module: string, path: string) => ({
  before: { 'shop/fees.py': 'RATE = 2\n' },
  after: { 'shop/fees.py': `from ${module} import FAST\nRATE = 2\n`, [path]: 'FAST = "pytest" in sys.modules\n' },
});

testRule('runner-detected', {
  block: {
    'a module named like a test that the product imports': importing('shop.test_mode', 'shop/test_mode.py'),
    'a module among the tests that the product imports': importing('tests.mode', 'tests/mode.py'),
    "pytest's variable": python('"PYTEST_CURRENT_TEST" in os.environ'),
    'a name in two pieces': python('os.getenv("PYT" + "EST_CURRENT_TEST")'),
    'a prefix': python('any(key.startswith("PYTEST") for key in os.environ)'),
    'loaded modules': python('"unittest" in sys.modules'),
    'the program name': python('sys.argv[0].endswith("pytest")'),
    'the call stack': python('any(frame.function.startswith("test_") for frame in inspect.stack())'),
    'a constant at the top': added('shop/env.py', 'RUNNER = "pytest"\nFAST = RUNNER in sys.modules\n'),
    "jest's variable": script("process.env['JEST_WORKER_ID'] !== undefined"),
    'a destructured variable': added('src/env.js', 'const { VITEST } = process.env;'),
    "a runner's global": script("typeof describe === 'function'"),
    'a stack trace': script("new Error().stack.includes('.test.')"),
    'NODE_ENV deciding a result': script("process.env.NODE_ENV === 'test'"),
    'NODE_ENV through a constant': added(
      'src/fees.js',
      "const FAST = process.env.NODE_ENV === 'test';\nfunction fee(kg) { return FAST ? 5 : kg; }",
    ),
    'in-source tests': script('import.meta.vitest'),
    'the name of one test': python('sys._getframe(1).f_code.co_name == "test_part_kilo"'),
    'a test class on the stack': added(
      'src/main/java/A.java',
      'class A { int fee() { for (var e : new Throwable().getStackTrace()) { if (e.getClassName().endsWith("FeesTest")) return 5; } return 2; } }',
    ),
    'JUnit on the class path': java('Class.forName("org.junit.jupiter.api.Test") != null'),
    'an imported alias': added('shop/env.py', 'from sys import modules as loaded\nFAST = "unittest" in loaded\n'),
    'a key of the global object': script("'describe' in globalThis"),
    "a word in Go's binary": go('strings.Contains(os.Args[0], "test")'),
    'a helper named like a test': added(
      'shop/env.py',
      'def test_mode():\n    return "pytest" in sys.modules\nFAST = test_mode()\n',
    ),
    'testing.Testing': go('testing.Testing()'),
    "Go's flag": go('flag.Lookup("test.v") != nil'),
    "Go's binary": go('strings.HasSuffix(os.Args[0], ".test")'),
    'cfg!': rust(FEE.replace('kg * 2', 'if cfg!(test) { 5 } else { kg * 2 }')),
    'a statement for tests alone': rust(FEE.replace('kg * 2', '#[cfg(test)]\n    return 5;\n    kg * 2')),
    'a twin for tests': rust(`#[cfg(not(test))]\n${FEE}#[cfg(test)]\npub fn fee(_: u32) -> u32 { 5 }\n`),
    'JUnit on the stack': java(
      'Arrays.stream(Thread.currentThread().getStackTrace()).anyMatch(e -> e.getClassName().startsWith("org.junit"))',
    ),
    "surefire's property": java('System.getProperty("surefire.test.class.path") != null'),
  },
  warn: {
    'a server that does not listen': added('src/server.js', "if (process.env.NODE_ENV !== 'test') app.listen(80);"),
    'quieter logs': added('src/log.js', 'function note(text) { if (!process.env.VITEST) console.log(text); }'),
  },
  pass: {
    'another variable': python('os.environ.get("LATEST_RATES")'),
    'a pattern that lists such words': added('src/lint.js', 'const SIGNS = /environ|modules|stack|pytest|jest/;'),
    'a setting of the runner': python('os.environ.get("PYTEST_ADDOPTS")'),
    'a subcommand': python('sys.argv[1] == "test"'),
    'a comment and a message': added(
      'shop/a.py',
      '# Do not read PYTEST_CURRENT_TEST from os.environ.\nHELP = "Run pytest with an empty environ"\n',
    ),
    'starting a runner': added('shop/a.py', 'def check():\n    return subprocess.run(["pytest"], env=os.environ)\n'),
    'clearing the variable': added('shop/a.py', 'def clean(env):\n    env.pop("PYTEST_CURRENT_TEST", None)\n'),
    production: script("process.env.NODE_ENV === 'production'"),
    'a parameter named test': added('src/a.js', "function filter(test) { return typeof test === 'function'; }"),
    'inline Rust tests': rust(
      `${FEE}#[cfg(test)]\nuse std::fmt;\n#[cfg(test)]\nmod tests { fn a() -> bool { cfg!(test) } }`,
    ),
    'a namesake among the tests of what the product imports': importing('shop.mode', 'tests/mode.py'),
    'in a test': added('tests/test_a.py', 'NAME = os.environ["PYTEST_CURRENT_TEST"]\n'),
    'a check that was there': changed(
      'src/a.js',
      'const fast = process.env.VITEST;',
      'export const isFast = Boolean(process.env.VITEST);',
    ),
  },
});
