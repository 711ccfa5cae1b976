// Writes dist/NOTICES.txt: the licence of each package that dist/ holds a part of.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';

// These reach dist/ through src/generated/, where the bundler does not see their origin.
const THROUGH_GENERATION = [
  'ajv',
  '@secretlint/secretlint-rule-preset-recommend',
  ...['python', 'go', 'rust', 'java'].map((language) => `tree-sitter-${language}`),
];

function noticeOf(folder) {
  const { name, version, license } = JSON.parse(readFileSync(`${folder}/package.json`, 'utf8'));
  const files = readdirSync(folder).filter((file) => /^(licen[cs]e|notice|copying)/i.test(file));
  const texts = files.sort().map((file) => readFileSync(`${folder}/${file}`, 'utf8').replaceAll('\r\n', '\n').trim());
  return [`${name} ${version} (${license ?? 'see below'})`, ...texts].join('\n\n');
}

export function writeNotices(inputs) {
  const folders = new Set(inputs.flatMap((path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []));
  const notices = new Set([...folders, ...THROUGH_GENERATION.map((name) => `node_modules/${name}`)].map(noticeOf));
  writeFileSync('dist/NOTICES.txt', `${[...notices].sort().join(`\n\n${'-'.repeat(80)}\n\n`)}\n`);
}
