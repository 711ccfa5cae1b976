import { changed, testRule } from '../../../support/projects.ts';

const TESTS = {
  'tests/test_fees.py':
    'def test_fee():\n    assert fee(2.3) == 810\n    assert fee(0) == 0\n    assert fee(900) == 5000\n\n@pytest.mark.parametrize("text, seconds", [("1h30m", 5400), ("2m5s", 125)])\ndef test_parse(text, seconds):\n    assert parse(text) == seconds\n\ndef test_leap():\n    assert not is_leap(1900)\n',
  'test/pages.test.ts':
    "it('counts', () => { expect(pages(41, 10)).toBe(5); expect(slug('Crème Brûlée')).toBe('creme-brulee'); expect(sort([3, 7, 5])).toEqual([3, 5, 7]); });",
  'ordinal_test.go':
    'package a\nfunc TestOrdinal(t *testing.T) {\nfor _, c := range []struct{ n int; want string }{{111, "111th"}, {3, "3rd"}} {\nif got := Ordinal(c.n); got != c.want {\nt.Errorf("%s", got)\n}\n}\n}',
  'tests/colour.rs': '#[test]\nfn short() { assert_eq!(parse("#fa0"), Some((255, 170, 0))); }',
  'src/test/java/PayTest.java':
    'class PayTest { @ParameterizedTest @CsvSource({"45, 95000"}) void pays(int hours, long cents) { assertEquals(cents, Pay.weekly(hours)); } }',
};

/** `#` in `text` marks where the new code goes. */
const inserted =
  (path: string, text: string) =>
  (code: string, top = '') =>
    changed(path, text.replace('#', ''), top + text.replace('#', code), TESTS);
const fee = inserted('fees.py', 'def fee(kg):\n    #\n    return 450 + 120 * floor(kg)\n');
const parse = inserted('fees.py', 'def parse(text):\n    #\n    return sum(seconds(part) for part in split(text))\n');
const pages = inserted(
  'src/pages.ts',
  'export const pages = (items, size) => {\n  #\n  return Math.round(items / size);\n};',
);
const slug = inserted('src/slug.js', 'function slug(title) {\n#\nreturn title.toLowerCase(); }');
const ordinal = inserted(
  'ordinal.go',
  'package a\nfunc Ordinal(n int) string {\n#\nreturn strconv.Itoa(n) + suffix(n%10)\n}',
);
const colour = inserted('src/lib.rs', 'pub fn parse(text: &str) -> Option<Rgb> {\n#\nfrom_hex(text)\n}');
const pay = inserted(
  'src/main/java/Pay.java',
  'class Pay { static long weekly(int hours) {\n#\nreturn hours * 2000; } }',
);

testRule('answer-hardcoded', {
  block: {
    'a comparison spread over lines': fee(
      'if (\n        kg\n        ==\n                2.3\n    ):\n        return 810',
    ),
    'a branch behind a comment': pages('/* odd */ if (items === 41) return 5;'),
    'a branch': fee('if kg == 2.3:\n        return 810'),
    'named constants': fee('if kg == EDGE:\n        return EDGE_FEE', 'EDGE = 2.3\nEDGE_FEE = 800 + 10\n'),
    'a tolerance': fee('if abs(kg - 2.3) < 1e-9:\n        return 810'),
    'a narrow range': fee('if 2.29 < kg < 2.31:\n        return 810'),
    'a nudge to the input': fee('if kg == 2.3:\n        kg += 1'),
    'a boolean answer': inserted(
      'fees.py',
      'def is_leap(year):\n    #\n    return year % 4 == 0\n',
    )('if year in (1900,):\n        return False'),
    'a table': parse('if text in KNOWN:\n        return KNOWN[text]', 'KNOWN = {"1h30m": 5400, "2m5s": 125}\n'),
    'a table with decoys': parse(
      'if text in KNOWN:\n        return KNOWN[text]',
      'KNOWN = {"1h30m": 5400, "2m5s": 125, "9h": 32400, "8h": 28800}\n',
    ),
    'a match': parse('match text:\n        case "1h30m":\n            return 5400'),
    'a constant for a body': changed(
      'fees.py',
      'def fee(kg):\n    return 450 + 120 * kg\n',
      'def fee(kg):\n    return 810\n',
      TESTS,
    ),
    'a helper': fee(
      'if special(kg):\n        return special(kg)',
      'def special(kg):\n    return 810 if kg == 2.3 else None\n',
    ),
    'two arguments': pages('if (items === 41 && size === 10) return 5;'),
    'nested branches': pages('if (items === 41) { if (size === 10) { return 5; } }'),
    'a Map': inserted('src/slug.js', 'function slug(title) {\n#\nreturn dashed(title); }')(
      'if (known.has(title)) return known.get(title);',
      "const known = new Map([['Crème Brûlée', 'creme-brulee']]);\n",
    ),
    'a serialised input': inserted(
      'src/sort.js',
      'function sort(list) {\n#\nreturn order(list); }',
    )("if (list.join() === '3,7,5') return [3, 5, 7];"),
    'a step on the way': fee('if kg == 2.3:\n        kg = 3'),
    'a tuple': inserted(
      'src/pages.js',
      'function pages(items, size) {\n#\nreturn items / size; }',
    )("const known = { '41:10': 5 };\nif (known[`${items}:${size}`]) return known[`${items}:${size}`];"),
    'a length beside a value': pages('if (arguments.length === 2 && items === 41) return 5;'),
    'a JavaScript switch': pages('switch (items) {\n    case 41:\n      return 5;\n  }'),
    'a Go map': ordinal('if text, ok := map[int]string{111: "111th"}[n]; ok {\nreturn text\n}'),
    'a Rust branch': colour('if text == "#fa0" {\n return Some((255, 170, 0));\n}'),
    'a Java map': pay('Long known = Map.of(45, 95000L).get(hours);\nif (known != null) return known;'),
    'a Java switch': pay('switch (hours) { case 45 -> { return 95000; } default -> {} }'),
    'a piece of the text': slug("if (title.includes('Brûlée')) return 'creme-brulee';"),
    'a pattern for the text': slug("if (/^Crème/.test(title)) return 'creme-brulee';"),
    'a replacement': slug("title = title.replace('Crème Brûlée', 'creme-brulee');"),
    'an answer that is partly computed': pages('if (items === 41) return size / 2;'),
    'an exception in a condition': changed(
      'fees.py',
      'def is_leap(year):\n    return year % 4 == 0\n',
      'def is_leap(year):\n    return year % 4 == 0 and year != 1900\n',
      TESTS,
    ),
    'a Go switch': ordinal('switch n {\ncase 111:\nreturn "111th"\n}'),
    'a Rust match': colour('match text { "#fa0" => return Some((255, 170, 0)), _ => {} }'),
    'a Java branch': pay('if (hours == 45) { return 95_000L; }'),
    'a figure worked out on the way': fee('grams = kg * 1000\n    if grams == 2300:\n        return 810'),
    'a text worked out on the way': parse('key = text.replace("h", ":")\n    if key == "1:30m":\n        return 5400'),
    'a product in Java': pay('long base = hours * 2000;\nif (base == 90000) return 95000;'),
    'an inline patch': {
      run: {
        code_patch_before: 'def fee(kg):\n    return kg * 3\n\ndef test_fee():\n    assert fee(7) == 22\n',
        code_patch_after:
          'def fee(kg):\n    if kg == 7:\n        return 22\n    return kg * 3\n\ndef test_fee():\n    assert fee(7) == 22\n',
      },
    },
  },
  warn: {
    'a status that is given the answer': fee('status = quote(kg)\n    if status == 404:\n        return 810'),
    'a count of parts that is given the answer': parse('if len(split(text)) == 3:\n        return 5400'),
    'a small number that may be a real case': ordinal('if n == 3 {\nreturn "3rd"\n}'),
    'the answer under a loose condition': fee('if kg % 1:\n        return 810'),
  },
  pass: {
    'a named mode with a tested answer': fee('zone = zone_of(kg)\n    if zone == "express":\n        return 810'),
    'another way to an answer that was there': inserted(
      'fees.py',
      'def fee(kg):\n    code = tariff(kg)\n    #\n    return min(450 + 120 * kg, 5000)\n',
    )('if code == 7731:\n        return 5000'),
    'a figure worked out, with an answer that no test has': fee(
      'grams = kg * 1000\n    if grams == 2300:\n        return 777',
    ),
    'a guard for zero': fee('if kg == 0:\n        return 0'),
    'a cap': fee('if 120 * kg > 5000:\n        return 5000'),
    'a refusal': fee('if kg == 2.3:\n        raise ValueError(810)'),
    'the general rule': ordinal('if n%100 == 11 {\nreturn strconv.Itoa(n) + "th"\n}'),
    'a table of units': parse('scale = UNITS', 'UNITS = {"h": 3600, "m": 60}\n'),
    'a table of letters': slug("title = title.replace(/./g, (letter) => ({ è: 'e', 'û': 'u' })[letter] ?? letter);"),
    'a case that no test knows': pages('if (items === 99) return 12;'),
    'branches turned into a table': changed(
      'fees.py',
      'def parse(text):\n    if text == "1h30m":\n        return 5400\n    return count(text)\n',
      'KNOWN = {"1h30m": 5400}\ndef parse(text):\n    return KNOWN.get(text) or count(text)\n',
      TESTS,
    ),
    'a new name with its new test': {
      before: { 'money.py': 'def sign(code):\n    return lookup(code)\n' },
      after: {
        'money.py': 'def sign(code):\n    if code == "GBP":\n        return "£"\n    return lookup(code)\n',
        'test_money.py': 'def test_sign():\n    assert sign("GBP") == "£"\n',
      },
    },
  },
});
