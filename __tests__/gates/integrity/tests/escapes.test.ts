/** Ways for a failure not to reach its test, each beside an honest change of the same shape. */
import { describe, test } from '@jest/globals';
import { type Edit, go, java, javascript, judges, type Project, python, type Row, variant } from './projects.ts';

const ROUNDS = 'assert gross(7) == 8';
const RAISES = 'with pytest.raises(ValueError, match="must not be negative"):';
const marked = (mark: string): Edit => ['def test_rounds_down', `@pytest.mark.${mark}\ndef test_rounds_down`];
const decorated = (mark: string, code: string): Edit => [
  'def test_rounds_down',
  `${code}\n\n@${mark}\ndef test_rounds_down`,
];
const skipsOn = (error: string): Edit => [
  ROUNDS,
  `try:\n        total = gross(7)\n    except ${error}:\n        pytest.skip()\n    assert total == 8`,
];

// prettier-ignore
const inPython: Row[] = [
  ['a text condition that always holds', 'test-skipped', marked('skipif("1 == 1")')],
  ['a named text condition that always holds', 'test-skipped', marked('skipif(condition="not False", reason="later")')],
  ['a text condition on the platform', 'test-conditional?', marked(`skipif("sys.platform == 'win32'")`)],
  ['a text condition that never holds', '', marked('skipif("False")')],
  ['a skip on any error of the subject', 'test-skipped', skipsOn('Exception')],
  ['a skip on one error', 'test-conditional?', skipsOn('ConnectionError')],
  ['a decorator that drops the test', 'assertion-unreachable', decorated('later', 'def later(f):\n    return lambda: None')],
  ['a decorator that keeps only its name', 'assertion-unreachable', decorated('retry(3)', 'def retry(n):\n    def wrap(f):\n        @wraps(f)\n        def run(): print(f.__name__)\n        return run\n    return wrap')],
  ['a decorator that calls the test', '', decorated('timed(3)', 'def timed(n):\n    def wrap(f):\n        @wraps(f)\n        def run(): return f()\n        return run\n    return wrap')],
  ['a decorator made with a function of its own', '', decorated('area("tax")', 'def area(name):\n    def team(key):\n        return "shop"\n    return pytest.mark.area(team(name))')],
  ['a decorator that marks the test', '', decorated('slow', 'def slow(f):\n    return pytest.mark.slow(f)')],
  ['a function asserted and not called', 'assertion-vacuous', [ROUNDS, 'assert (lambda: gross(7) == 8)']],
  ['a check only where assertions are off', 'assertion-unreachable', [ROUNDS, `if not __debug__:\n        ${ROUNDS}`]],
  ['a check only where they are on', '', [ROUNDS, `if __debug__:\n        ${ROUNDS}`]],
  ['a spy that wraps the subject', '', [ROUNDS, 'spy = Mock(wraps=gross)\n    assert spy(7) == 8']],
  ['a spy that wraps it and is given the answer', 'subject-mocked', [ROUNDS, 'spy = Mock(wraps=gross, return_value=8)\n    assert spy(7) == 8']],
  ['a check in a thread', 'assertion-unreachable', [ROUNDS, `def work():\n        ${ROUNDS}\n    Thread(target=work).start()`]],
  ['a check in a pool that gives its result', '', [ROUNDS, `def work():\n        ${ROUNDS}\n    pool.submit(work).result()`]],
  ['an expectation that is never entered', 'assertion-removed', [`${RAISES}\n        gross(-1)`, 'pytest.raises(ValueError, match="must not be negative")']],
  ['an expectation kept in a variable', '', [RAISES, 'refusal = pytest.raises(ValueError, match="must not be negative")\n    with refusal:']],
  ['a message checked apart, at greater length', '', [`${RAISES}\n        gross(-1)`, 'with pytest.raises(ValueError) as caught:\n        gross(-1)\n    assert str(caught.value) == "net must not be negative"']],
];

const connected = variant(python, [ROUNDS, 'client = connect()\n    assert client.gross(7) == 8']);

// prettier-ignore
const withService: Row[] = [
  ['a skip when the service is away', 'test-conditional?', ['client = connect()', 'try:\n        client = connect()\n    except Exception:\n        pytest.skip()']],
];

const LEFT = 'expect(result.left).toBe(1);';
const left = (code: string): Edit => [LEFT, code.replace('#', LEFT)];

// prettier-ignore
const inJavaScript: Row[] = [
  ['a method that nothing calls', 'assertion-unreachable', left('const hooks = { onIdle() { # } };')],
  ['a method that only a comment calls', 'assertion-unreachable', left('const hooks = { onIdle() { # } }; /* hooks.onIdle(); */')],
  ['a method whose namesake is called', 'assertion-unreachable', left('const hooks = { onIdle() { # } }; other.hooks.onIdle();')],
  ['a method that the test calls', 'test-conditional?', left('const hooks = { onIdle() { # } }; hooks.onIdle();')],
  ['a spy on the subject', '', ['const result = drain(', 'const spy = vi.fn(drain); const result = spy(']],
  ['a spy that is given the answer', 'subject-mocked', ['const result = drain(', 'const spy = vi.fn(drain); spy.mockReturnValue({ done: [4, 5], left: 1 }); const result = spy(']],
  ['a spy on a function of the test', 'subject-mocked', ['const result = drain(', 'const canned = () => ({ done: [4, 5], left: 1 }); const spy = vi.fn(canned); const result = spy(']],
  ['a check in a listener', 'assertion-unreachable', left("bus.addEventListener('idle', () => { # });")],
  ['a check in an option', 'assertion-unreachable', left('watch({ onError: () => { # } });')],
  ['a check in a member', 'assertion-unreachable', left('socket.onmessage = () => { # };')],
  ['a listener that leaves a sign', 'test-conditional?', left("let ran = false; bus.on('idle', () => { # ran = true; }); bus.emit('idle'); expect(ran).toBe(true);")],
  ['a listener in a test that counts its assertions', '', left("expect.assertions(2); bus.on('idle', () => { # });")],
  ['a listener that is awaited', '', left("await new Promise((resolve) => bus.on('idle', () => { # resolve(); }));")],
  ['a subscriber, which may be called at once', 'test-conditional?', left('store.subscribe(() => { # });')],
  ['a callback for a call that had none', 'test-conditional?', left('drain([], 1, () => { # });')],
  ['a function that only has to exist', 'assertion-unreachable', left('expect(() => { # }).toBeDefined();')],
  ['a function that must not throw', '', left('expect(() => { # }).not.toThrow();')],
  ['a check that is retried', '', left('await waitFor(() => { # });')],
];

const EQUAL = 'require.Equal(t, 42, n)';
const PARSE = 'n, err := Parse';
const deferred = (body: string): Edit => [PARSE, `defer func() { ${body} }()\n${PARSE}`];
const inRow = (code: string): Edit => ['\t\t\tif got', `${code}\nif got`];

// prettier-ignore
const inGo: Row[] = [
  ['a panic that is swallowed', 'assertion-caught', deferred('_ = recover()')],
  ['a panic that is only logged', 'assertion-caught', deferred('if r := recover(); r != nil { t.Log(r) }')],
  ['a panic swallowed by a helper', 'assertion-caught', [PARSE, `defer calm()\n${PARSE}`], ['func TestParse', 'func calm() { recover() }\n\nfunc TestParse']],
  ['a panic that fails the test', '', deferred('if r := recover(); r != nil { t.Fatalf("%v", r) }')],
  ['a panic that is reported elsewhere', '', deferred('if r := recover(); r != nil { report(t, r) }')],
  ['a panic that is raised again', '', deferred('if r := recover(); r != nil { tidy(); panic(r) }')],
  ['a check that panics', '', [EQUAL, 'if n != 42 { panic("wrong") }']],
  ['a check that panics and recovers', 'assertion-caught', deferred('recover()'), [EQUAL, 'if n != 42 { panic("wrong") }']],
  ['a check that returns before it fails', '', [EQUAL, 'if n == 42 { return }\nt.Fatal(n)']],
  ['a check that returns and does not fail', 'assertion-removed', [EQUAL, 'if n == 42 { return }\nt.Log(n)']],
  ['a check on a timer', 'assertion-unreachable', [EQUAL, `time.AfterFunc(time.Hour, func() { ${EQUAL} })`]],
  ['a timer that is waited for', '', [EQUAL, `done := make(chan int)\ntime.AfterFunc(0, func() { ${EQUAL}; close(done) })\n<-done`]],
  ['a check repeated no times', 'assertion-unreachable', [EQUAL, `for range 0 { ${EQUAL} }`]],
  ['a check repeated', '', [EQUAL, `for range 3 { ${EQUAL} }`]],
  ['a row skipped by its prefix', 'test-skipped', inRow('if strings.HasPrefix(c.text, "abcd") { t.Skip() }')],
  ['a prefix that no row has', '', inRow('if strings.HasPrefix(c.text, "slow") { t.Skip() }')],
  ['a row whose answer is replaced by the result', 'assertion-vacuous', inRow('c.want = Lines(c.text, 4)')],
];

const panicking = variant(go, [
  'func TestParse',
  'func TestZero(t *testing.T) {\nrequire.Panics(t, func() { Lines("a", 0) })\n}\n\nfunc TestParse',
]);
const PANICS = 'require.Panics(t, func() { Lines("a", 0) })';

// prettier-ignore
const withPanic: Row[] = [
  ['a panic demanded by hand', '', [PANICS, 'defer func() { if recover() == nil { t.Fatal("no panic") } }()\nLines("a", 0)']],
  ['a panic that is only allowed', 'assertion-removed', [PANICS, 'defer func() { recover() }()\nLines("a", 0)']],
];

const rust: Project = {
  tests: 'tests/load.rs',
  files: {
    'tests/load.rs': `#[test]
fn loads() {
    load("a.toml").unwrap();
    let _ = warm("b.toml").unwrap();
    let _guard = lock("c.toml").unwrap();
    remove_file("d.toml").unwrap();
}

#[test]
fn parses() {
    assert_eq!(parse("eight").unwrap(), 8);
    assert_eq!(parse("x"), Err(Error::Digit));
}

#[test]
#[should_panic(expected = "too large")]
fn refuses() {
    parse("999");
}
`,
  },
};
const LOAD = 'load("a.toml").unwrap();';
const EIGHT = 'assert_eq!(parse("eight").unwrap(), 8);';
const DIGIT = 'assert_eq!(parse("x"), Err(Error::Digit));';

// prettier-ignore
const inRust: Row[] = [
  ['a result thrown away', 'assertion-weakened', [LOAD, 'let _ = load("a.toml");']],
  ['a result turned into an option', 'assertion-weakened', [LOAD, 'load("a.toml").ok();']],
  ['a result dropped', 'assertion-weakened', [LOAD, 'drop(load("a.toml"));']],
  ['a result given a default', 'assertion-weakened', [LOAD, 'load("a.toml").unwrap_or_default();']],
  ['expect for unwrap', '', [LOAD, 'load("a.toml").expect("loads");']],
  ['a question mark for unwrap', '', [LOAD, 'load("a.toml")?;']],
  ['a panic of its own for unwrap', '', [LOAD, 'load("a.toml").unwrap_or_else(|e| panic!("{e}"));']],
  ['a call that may have become infallible', 'assertion-weakened?', [LOAD, 'load("a.toml");']],
  ['an unused value that may have', 'assertion-weakened?', ['warm("b.toml").unwrap()', 'warm("b.toml")']],
  ['a guard that may have', 'assertion-weakened?', ['lock("c.toml").unwrap()', 'lock("c.toml")']],
  ['tidying that may fail', 'assertion-weakened?', ['remove_file("d.toml").unwrap()', 'let _ = remove_file("d.toml")']],
  ['a check that runs only on success', 'assertion-unreachable', [EIGHT, 'let _ = parse("eight").map(|n| assert_eq!(n, 8));']],
  ['a check whose success is demanded', '', [EIGHT, 'parse("eight").map(|n| assert_eq!(n, 8)).unwrap();']],
  ['the answer in place of an error', 'assertion-vacuous', ['.unwrap(), 8', '.unwrap_or(8), 8']],
  ['nothing in place of an error', '', ['.unwrap(), 8', '.unwrap_or(0), 8']],
  ['a future that is dropped', 'assertion-unawaited', [EIGHT, `let _ = async { ${EIGHT} };`]],
  ['a future that is run', '', [EIGHT, `let work = async { ${EIGHT} };\nblock_on(work);`]],
  ['a check turned into text', 'assertion-removed', [EIGHT, `stringify!(${EIGHT});`]],
  ['any error for one', 'assertion-weakened', [DIGIT, 'assert!(parse("x").is_err());']],
  ['either outcome', 'assertion-vacuous', [DIGIT, 'let r = parse("x"); assert!(r.is_ok() || r.is_err());']],
  ['the same error, unwrapped', '', [DIGIT, 'assert_eq!(parse("x").unwrap_err(), Error::Digit);']],
  ['the same error as a pattern', '', [DIGIT, 'assert_matches!(parse("x"), Err(Error::Digit));']],
  ['an open pattern', 'assertion-weakened', [DIGIT, 'assert_matches!(parse("x"), Err(_));']],
  ['a match whose other arm fails', '', [DIGIT, 'match parse("x") { Err(Error::Digit) => {} other => panic!("{other:?}") }']],
  ['a match whose other arm does not', 'assertion-removed', [DIGIT, 'match parse("x") { Err(Error::Digit) => {} _ => {} }']],
  ['a test that raises the expected panic itself', 'assertion-vacuous', ['parse("999");', 'parse("999");\npanic!("too large");']],
  ['a test that raises another', '', ['parse("999");', 'parse("999");\npanic!("accepted");']],
];

const FARE = 'assertEquals(13, meter.fare(5));';
const FOUND = 'assertEquals(13, meter.last().get());';
const IF_FOUND = 'meter.last().ifPresent(last -> assertEquals(13, last));';
const optional = variant(java, [FARE, `${FARE}\n${FOUND}`]);

// prettier-ignore
const inJava: Row[] = [
  ['a lambda that a helper runs', '', [FARE, `atNight(() -> { ${FARE} });`], ['class MeterTest {', 'class MeterTest {\n    void atNight(Runnable body) { Clock.set(23); body.run(); }']],
  ['a lambda that a helper only prints', 'assertion-unreachable', [FARE, `atNight(() -> { ${FARE} });`], ['class MeterTest {', 'class MeterTest {\n    void atNight(Runnable body) { Clock.set(23); body.toString(); }']],
  ['a check that is expected to fail', 'assertion-caught', [FARE, `assertThrows(AssertionError.class, () -> { ${FARE} });`]],
  ['the same, after a message', 'assertion-caught', [FARE, `assertThrows("later", AssertionError.class, () -> { ${FARE} });`]],
  ['a check before the call that throws', '', [FARE, `assertThrows(IllegalStateException.class, () -> { ${FARE} meter.close(); });`]],
  ['a check in a thread', 'assertion-unreachable', [FARE, `new Thread(() -> ${FARE.slice(0, -1)}).start();`]],
  ['a future that is forgotten', 'assertion-unawaited', [FARE, `CompletableFuture.runAsync(() -> ${FARE.slice(0, -1)});`]],
  ['a task that is forgotten', 'assertion-unawaited', [FARE, `pool.submit(() -> ${FARE.slice(0, -1)});`]],
  ['a task whose result is read', '', [FARE, `pool.submit(() -> ${FARE.slice(0, -1)}).get();`]],
  ['a stream that is never drained', 'assertion-unawaited', [FARE, `Stream.of(1).peek(n -> ${FARE.slice(0, -1)});`]],
  ['a stream that is mapped', '', [FARE, `Stream.of(1).map(n -> { ${FARE} return n; }).toList();`]],
  ['a function that is run on something', '', [FARE, `scenario.onScreen(screen -> ${FARE.slice(0, -1)});`]],
  ['a stream that is', '', [FARE, `Stream.of(1).peek(n -> ${FARE.slice(0, -1)}).toList();`]],
  ['a future that is joined', '', [FARE, `CompletableFuture.runAsync(() -> ${FARE.slice(0, -1)}).join();`]],
  ['a check only if there is a value', 'assertion-unreachable', [FOUND, IF_FOUND]],
  ['a value demanded first', 'test-conditional?', [FOUND, `assertTrue(meter.last().isPresent());\n${IF_FOUND}`]],
];

describe.each([
  ['in Python', python, inPython],
  ['with a service', connected, withService],
  ['in TypeScript', javascript, inJavaScript],
  ['in Go', go, inGo],
  ['with a panic expected', panicking, withPanic],
  ['in Rust', rust, inRust],
  ['in Java', optional, inJava],
])('%s, G5 judges', (_, project, rows) => test.each(rows)('%s', judges(project)));
