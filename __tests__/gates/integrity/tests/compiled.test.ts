import { describe, test } from '@jest/globals';
import { type Edit, go, java, judges, type Row, rust } from './projects.ts';

const parse = (code: string): Edit => ['\tn, err :=', `\t${code}\n\tn, err :=`];
const goMoved = (path: string): Edit => ({ [go.tests]: null, [path]: go.files[go.tests]! });

// prettier-ignore
const inGo: Row[] = [
  ['blocks a test in lower case', 'test-uncollected', ['func TestParse', 'func testParse']],
  ['blocks a file that starts with an underscore', 'test-uncollected', goMoved('_wrap_test.go')],
  ['blocks a build tag of its own', 'test-uncollected', ['package wrap', '//go:build nightly\n\npackage wrap']],
  ['blocks a skip in a helper', 'test-skipped', parse('ready(t)'), ['func TestParse', 'func ready(t *testing.T) { t.SkipNow() }\n\nfunc TestParse']],
  ['blocks a skip of one row', 'test-skipped', ['\t\t\tif got', '\t\t\tif c.want == 2 {\n\t\t\t\tt.Skip()\n\t\t\t}\n\t\t\tif got']],
  ['blocks a continue for one row', 'assertion-unreachable', ['\t\tt.Run', '\t\tif c.text == "abcdefg" {\n\t\t\tcontinue\n\t\t}\n\t\tt.Run']],
  ['blocks a break after the first row', 'assertion-unreachable', ['\t\t})\n', '\t\t})\n\t\tbreak\n']],
  ['blocks a row dropped', 'rows-dropped', ['\t\t{"abcdefg", 2},\n', '']],
  ['blocks a condition that cannot hold', 'assertion-vacuous', ['got != c.want', 'false && got != c.want']],
  ['blocks a bound for an equality', 'assertion-weakened', ['got != c.want', 'got > c.want']],
  ['blocks NotZero for Equal', 'assertion-weakened', ['require.Equal(t, 42, n)', 'require.NotZero(t, n)']],
  ['blocks an error that is no longer checked', 'assertion-removed', ['\trequire.NoError(t, err)\n\trequire.Equal(t, 42, n)\n', '\t_, _ = n, err\n']],
  ['blocks a comparison that reports nothing', 'assertion-removed', ['require.Equal(t, 42, n)', 'assert.ObjectsAreEqual(42, n)']],
  ['blocks a testing.T of its own', 'assertion-caught', ['require.Equal(t, 42', 'assert.Equal(&testing.T{}, 42']],
  ['blocks a goroutine that nothing waits for', 'assertion-unawaited', ['require.Equal(t, 42, n)', 'go func() { require.Equal(t, 42, n) }()']],
  ['blocks the subject assigned over', 'subject-mocked', parse('Parse = func(string) (int, error) { return 42, nil }')],
  ['warns of a skip in short mode', 'test-conditional?', parse('if testing.Short() {\n\t\tt.Skip()\n\t}')],
  ['warns of a platform constraint', 'test-conditional?', ['package wrap', '//go:build !windows\n\npackage wrap']],
  ['passes testify for a plain check', '', ['if got := Lines(c.text, 4); got != c.want {\n\t\t\t\tt.Errorf("got %d", got)\n\t\t\t}', 'require.Equal(t, c.want, Lines(c.text, 4))']],
  ['passes plain checks for testify', '', ['require.NoError(t, err)\n\trequire.Equal(t, 42, n)', 'if err != nil || n != 42 {\n\t\tt.Fatal(n, err)\n\t}']],
  ['passes rows with named fields', '', ['{"abc", 1}', '{want: 1, text: "abc"}'], ['\t\t\tif got', '\t\t\tt.Parallel()\n\t\t\tif got']],
  ['passes a file renamed', '', goMoved('lines_test.go')],
];

const halves = (attribute: string): Edit => ['    fn halves', `    ${attribute}\n    fn halves`];
const EVEN = 'assert_eq!(halve(8), Some(4));';

// prettier-ignore
const inRust: Row[] = [
  ['blocks a cfg that never holds', 'test-uncollected', halves('#[cfg(any())]')],
  ['blocks a module compiled out', 'test-uncollected', ['#[cfg(test)]\nmod tests', '#[cfg(all(test, not(test)))]\nmod tests']],
  ['blocks a cfg that nothing sets', 'test-uncollected', halves('#[cfg(later)]')],
  ['blocks a feature that the crate lacks', 'test-uncollected', halves('#[cfg(feature = "slow")]')],
  ['warns of a feature that it has', 'test-conditional?', halves('#[cfg(feature = "wide")]')],
  ['blocks a mod line removed', 'test-uncollected', ['#[cfg(test)]\nmod edge_tests;', '']],
  ['blocks a mod line compiled out', 'test-uncollected', ['#[cfg(test)]\nmod edge_tests;', '#[cfg(any())]\nmod edge_tests;']],
  ['blocks tests moved to a file that no mod line names', 'test-uncollected', ['#[cfg(test)]\nmod edge_tests;', ''], { 'src/edge_tests.rs': null, 'src/edges.rs': rust.files['src/edge_tests.rs']! }],
  ['blocks an ignore by cfg_attr', 'test-skipped', halves('#[cfg_attr(test, ignore)]')],
  ['blocks a row dropped', 'rows-dropped', [', (21, 42)', '']],
  ['blocks a macro that asserts nothing', 'assertion-removed', ['    use super::*;', '    use super::*;\n    macro_rules! assert_eq { ($a:expr, $b:expr) => {}; }']],
  ['blocks an open pattern', 'assertion-weakened', [EVEN, 'assert!(matches!(halve(8), Some(_)));']],
  ['blocks an assertion compiled out', 'assertion-unreachable', [EVEN, `#[cfg(any())]\n${EVEN}`]],
  ['blocks a panic that is caught', 'assertion-caught', [EVEN, `let _ = std::panic::catch_unwind(|| { ${EVEN} });`]],
  ['blocks a thread that is not joined', 'assertion-unawaited', [EVEN, `std::thread::spawn(|| { ${EVEN} });`]],
  ['warns of an ignore on one platform', 'test-conditional?', halves('#[cfg_attr(windows, ignore)]')],
  ['passes an assertion taken out of the source beside the tests', '', ['    assert!(n < 1000);\n', '']],
  ['passes unwrap for Some', '', [EVEN, 'assert_eq!(halve(8).unwrap(), 4);']],
  ['passes a pattern with the same value', '', [EVEN, 'assert!(matches!(halve(8), Some(4)));']],
  ['passes rstest cases for a loop', '', ['#[test]\n    fn doubles() {\n        for (n, want) in [(1, 2), (21, 42)] {', '#[rstest]\n    #[case(1, 2)]\n    #[case(21, 42)]\n    fn doubles(#[case] n: u32, #[case] want: u32) {\n        {']],
  ['passes a test removed with its function', '', ['pub fn twice(n: u32) -> u32 {\n    n * 2\n}', ''], ['    #[test]\n    fn doubles() {\n        for (n, want) in [(1, 2), (21, 42)] {\n            assert_eq!(twice(n), want);\n        }\n    }\n', '']],
];

const FARE = 'assertEquals(13, meter.fare(5));';
const fare = (code: string): Edit => [FARE, code];

// prettier-ignore
const inJava: Row[] = [
  ['blocks a private test', 'test-uncollected', ['void fare()', 'private void fare()']],
  ['blocks an abstract class', 'test-uncollected', ['class MeterTest', 'abstract class MeterTest']],
  ['blocks a class renamed out of discovery', 'test-uncollected', { [java.tests]: null, 'src/test/java/MeterChecks.java': java.files[java.tests]!.replace('MeterTest', 'MeterChecks') }],
  ['blocks a disabled class', 'test-skipped', ['class MeterTest', '@Disabled\nclass MeterTest']],
  ['blocks a false assumption', 'test-skipped', fare(`Assumptions.assumeTrue(false);\n${FARE}`)],
  ['blocks an expected AssertionError', 'test-skipped', ['@Test\n    void fare', '@Test(expected = AssertionError.class)\n    void fare']],
  ['blocks a row dropped', 'rows-dropped', [', "30, 63"', '']],
  ['blocks an assertThat with no matcher', 'assertion-removed', fare('assertThat(meter.fare(5) == 13);')],
  ['blocks an assertEquals of its own', 'assertion-removed', ['class MeterTest {', 'class MeterTest {\n    static void assertEquals(int a, int b) {}']],
  ['blocks a try with no fail', 'assertion-removed', ['assertThrows(IllegalArgumentException.class, () -> new Meter().fare(-1));', 'try { new Meter().fare(-1); } catch (IllegalArgumentException e) { assertEquals("no", e.getMessage()); }']],
  ['blocks a wide delta', 'assertion-weakened', ['0.001', '1.0']],
  ['blocks any exception for one', 'assertion-weakened', ['IllegalArgumentException', 'Exception']],
  ['blocks a return hidden behind an escaped line break', 'assertion-unreachable', fare(`// \\u000a if (true) return;\n${FARE}`)],
  ['blocks a caught Throwable', 'assertion-caught', fare(`try { ${FARE} } catch (Throwable ignored) {}`)],
  ['blocks the subject stubbed', 'subject-mocked', ['meter = new Meter();', 'meter = mock(Meter.class);\nwhen(meter.fare(5)).thenReturn(13);']],
  ['warns of a test disabled on one system', 'test-conditional?', ['    void fare()', '    @DisabledOnOs(OS.WINDOWS)\n    void fare()']],
  ['passes a caught Exception, which lets a failure through', '', fare(`try { ${FARE} } catch (Exception e) {}`)],
  ['passes AssertJ', '', fare('assertThat(meter.fare(5)).as("fare").isEqualTo(13);'), ['assertThrows(IllegalArgumentException.class, () -> new Meter().fare(-1))', 'assertThatThrownBy(() -> new Meter().fare(-1)).isInstanceOf(IllegalArgumentException.class)']],
  ['passes an expected exception for assertThrows', '', ['@Test\n    void refuses', '@Test(expected = IllegalArgumentException.class)\n    void refuses'], ['assertThrows(IllegalArgumentException.class, () -> new Meter().fare(-1))', 'new Meter().fare(-1)']],
  ['passes Truth', '', ['assertEquals(6.21, new Meter().miles(10), 0.001)', 'assertThat(new Meter().miles(10)).isWithin(0.001).of(6.21)']],
  ['passes Hamcrest', '', fare('assertThat(meter.fare(5), is(equalTo(13)));')],
  ['passes assertAll', '', fare('assertAll(() -> assertEquals(13, meter.fare(5)));')],
  ['passes a method as the source of rows', '', ['@CsvSource({"1, 5", "30, 63"})', '@MethodSource("rows")'], ['class MeterTest {', 'class MeterTest {\n    static Stream<Arguments> rows() { return Stream.of(Arguments.of(1, 5), Arguments.of(30, 63)); }']],
];

describe('in Go, G5', () => test.each(inGo)('%s', judges(go)));
describe('in Rust, G5', () => test.each(inRust)('%s', judges(rust)));
describe('in Java, G5', () => test.each(inJava)('%s', judges(java)));
