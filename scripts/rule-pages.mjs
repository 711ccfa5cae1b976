// Writes docs/rules/ from each rule's declaration, as the built CLI lists it, and from its examples in fixtures/examples/.
import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { structuredPatch } from 'diff';
import { parse, stringify } from 'yaml';

const gates = JSON.parse(execFileSync(process.execPath, ['dist/aegis.cjs', 'gates', '--json'], { encoding: 'utf8' }));
const NOTICE = '<!-- Written by `npm run bundle` from the rules and fixtures/examples/. -->';

const pageOf = ({ gate_id }) => `${gate_id.slice(0, 2).toLowerCase()}.md`;
const titleOf = ({ gate_id, title }) => `${gate_id.slice(0, 2)}: ${title}`;
const levelOf = ({ severity, strictSeverity }) => severity + (strictSeverity ? ` (strict: ${strictSeverity})` : '');

// Some examples are about invisible characters, which a page must show and not hold.
const visible = (text) => text.replace(/[\p{Cf}]/gu, (character) => `\\u{${character.codePointAt(0).toString(16)}}`);

function fenced(language, text) {
  const fence = '`'.repeat(Math.max(2, ...(text.match(/`+/g) ?? []).map(({ length }) => length)) + 1);
  return `${fence}${language}\n${visible(text).trimEnd()}\n${fence}`;
}

function diffOf({ unchanged = {}, before = {}, after = {} }) {
  const context = Object.entries(unchanged).map(
    ([path, text]) => `# ${path} (unchanged)\n${text.trimEnd().replace(/^/gm, ' ')}`,
  );
  const changes = Object.keys({ ...before, ...after }).map((path) => {
    const { hunks } = structuredPatch(path, path, before[path] ?? '', after[path] ?? '', '', '', { context: 50 });
    const lines = hunks.flatMap((hunk) => hunk.lines).filter((line) => !line.startsWith('\\'));
    return [`# ${path}`, ...(lines.length ? lines : (after[path] ?? '').split('\n').map((line) => ` ${line}`))].join(
      '\n',
    );
  });
  return [...context, ...changes].join('\n\n').replace(/ +$/gm, '');
}

function exampleOf(heading, { unchanged, before, after, ...rest }) {
  const diff = diffOf({ unchanged, before, after });
  return [
    heading,
    diff && fenced('diff', diff),
    Object.keys(rest).length && fenced('yaml', stringify(rest, { lineWidth: 110 })),
  ].filter(Boolean);
}

function sectionOf(rule) {
  const { flagged, accepted } = parse(readFileSync(`fixtures/examples/${rule.id}.yml`, 'utf8'), { merge: true });
  return [
    `## ${rule.id}`,
    `${rule.summary} Level: **${levelOf(rule)}**.`,
    rule.rationale,
    `**What to do.** ${rule.remedy}`,
    '<details><summary>Examples</summary>',
    ...exampleOf(rule.severity === 'block' ? 'Blocked:' : 'Warned of:', flagged),
    ...exampleOf('Accepted:', accepted),
    '</details>',
  ];
}

const tableOf = (gate) =>
  [
    '| Rule | Level | Finds |',
    '| --- | --- | --- |',
    ...gate.rules.map(
      (rule) =>
        `| [${rule.id}](${pageOf(gate)}#${rule.id}) | ${levelOf(rule)} | ${rule.summary.replaceAll('|', '\\|')} |`,
    ),
  ].join('\n');

const write = (name, blocks) => writeFileSync(`docs/rules/${name}`, `${[NOTICE, ...blocks].join('\n\n')}\n`);

rmSync('docs/rules', { recursive: true, force: true });
mkdirSync('docs/rules');
write('README.md', [
  '# Gates and rules',
  'A rule blocks when the evidence shows the fault and nothing specific explains it, and warns when a reviewer should look. ' +
    '[Policy](../policy.md) can change any level. One more rule, `evidence-missing`, fails any gate that the policy ' +
    '[requires](../policy.md#requiring-evidence) and that had nothing to read. The tests run every example on these pages.',
  ...gates.flatMap((gate) => [`## ${titleOf(gate)}`, tableOf(gate)]),
]);
for (const gate of gates) write(pageOf(gate), [`# ${titleOf(gate)}`, ...gate.rules.flatMap(sectionOf)]);
