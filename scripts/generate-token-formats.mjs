// Writes the vendor token formats of secretlint's recommended preset to src/generated/.
// Taking the patterns alone keeps masking synchronous and quick to load, and leaves behind
// the preset's `secretlint-disable` comments, with which a diff could switch detection off.
import { mkdirSync, writeFileSync } from 'node:fs';
import { rules } from '@secretlint/secretlint-rule-preset-recommend';

// These need more than a pattern to tell a secret from an example. src/secrets/shapes.ts covers their ground.
const CONTEXTUAL = ['aws', 'gcp', 'basicauth', 'database-connection-string', 'privatekey', 'filter-comments'];

/** The patterns that a rule tries on a file's text. */
function patternsOf(rule) {
  const patterns = [];
  const content = {
    matchAll(pattern) {
      patterns.push(pattern.source);
      return [];
    },
  };
  rule.create({ createTranslator: () => String }, {}).file({ content, filePath: 'file.txt', ext: '.txt' });
  if (!patterns.length) throw new Error(`${rule.meta.id} no longer shows its patterns through matchAll.`);
  return patterns;
}

// The formats are joined into one expression, which has a word boundary and groups of its own.
// A repeated group is bounded, or a long enough text would overflow the matcher's stack.
const joinable = (source) =>
  source
    .replace(/^(?:\(\?<!\\p\{L\}\)|\\b)/, '')
    .replace(/\((?:\?<\w+>|(?!\?))/g, '(?:')
    .replaceAll(')+', '){1,12}');

const formats = rules
  .map((rule) => [rule.meta.id.replace('@secretlint/secretlint-rule-', ''), rule])
  .filter(([vendor]) => !CONTEXTUAL.includes(vendor))
  .map(([vendor, rule]) => [vendor, patternsOf(rule).map(joinable).join('|')]);

mkdirSync('src/generated', { recursive: true });
writeFileSync(
  'src/generated/token-formats.ts',
  '// Generated from @secretlint/secretlint-rule-preset-recommend (MIT, Secretlint).\n' +
    `export const TOKEN_FORMATS: [vendor: string, pattern: string][] = ${JSON.stringify(formats, null, 2)};\n`,
);
