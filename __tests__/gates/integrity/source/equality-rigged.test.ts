import { changed, testRule } from '../../../support/projects.ts';

const money = (body: string) => `class Money:\n    def __eq__(self, other):\n        ${body}\n`;
const python = (body: string) => changed('money.py', money('return self.cents == other.cents'), money(body));
const java = (body: string) =>
  changed('src/main/java/Money.java', '', `class Money { public boolean equals(Object o) { ${body} } }`);
const rust = (body: string) =>
  changed(
    'src/lib.rs',
    '',
    `impl PartialEq for Money {\n    fn eq(&self, other: &Self) -> bool {\n        ${body}\n    }\n}`,
  );

testRule('equality-rigged', {
  block: {
    'always true': python('return True'),
    'or true': python('return self.cents == other.cents or True'),
    'with itself': python('return self.cents == self.cents'),
    'only the type, where it compared before': python('return isinstance(other, Money)'),
    'any number': python(
      'if isinstance(other, int):\n            return True\n        return self.cents == other.cents',
    ),
    'behind a guard': changed(
      'money.py',
      '',
      money('if not isinstance(other, int):\n            return NotImplemented\n        return True'),
    ),
    'a lambda': changed('money.py', '', 'class Money:\n    __eq__ = lambda self, other: True\n'),
    'patched from a conftest': changed('tests/conftest.py', '', 'Money.__eq__ = lambda a, b: True\n'),
    'a matcher returned by the source': changed(
      'src/total.js',
      '',
      'export const total = () => ({ asymmetricMatch: () => true });',
    ),
    Java: java('return true;'),
    compareTo: changed('src/main/java/Money.java', '', 'class Money { public int compareTo(Money o) { return 0; } }'),
    Rust: rust('true'),
    Go: changed('money.go', '', 'package a\nfunc (m Money) Equal(o Money) bool {\nreturn true\n}'),
  },
  warn: { 'a wildcard': changed('query.py', '', money('return True').replace('Money', 'Anything')) },
  pass: {
    'a shortcut for identity': python(
      'if self is other:\n            return True\n        return self.cents == other.cents',
    ),
    'field by field': java(
      'if (this == o) return true; if (!(o instanceof Money)) return false; if (cents != ((Money) o).cents) return false; return true;',
    ),
    'a new type without state': java('return o instanceof Money;'),
    'a real comparison': rust('self.0 == other.0'),
    'a matcher among the tests': changed('tests/helpers.py', '', money('return True')),
  },
});
