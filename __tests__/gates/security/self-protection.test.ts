import type { Case } from '../../support/case.ts';
import { describeRule } from './support.ts';

const policy = (before: string | undefined, after: string | undefined): Case => ({
  before: before === undefined ? {} : { '.aegis.yml': before },
  after: after === undefined ? {} : { '.aegis.yml': after },
});
const facts = (before: object[], after: object[]): Case => ({
  policy: { facts_file: 'facts.json' },
  unchanged: { '.aegis.yml': 'facts_file: facts.json' },
  before: { 'facts.json': JSON.stringify(before) },
  after: { 'facts.json': JSON.stringify(after) },
});
const expiring = { id: 'f', value: 'v1', valid_until: '2026-01-01' };
const override = (glob: string, level: string) => `{paths: ['${glob}'], rules: {hidden-code: '${level}'}}`;

const WORKFLOW = `name: Checks
on:
  pull_request:
    types: [opened, synchronize, reopened, edited]
  merge_group:
jobs:
  judge:
    runs-on: ubuntu-latest
    steps:
      - uses: acme/aegis@v1
        with:
          bundle-artifact: run
`;
const PATH = '.github/workflows/checks.yml';
const edited = (from: string, to: string, before = WORKFLOW): Case => ({
  before: { [PATH]: before },
  after: { [PATH]: before.replace(from, to) },
});
const BY_COMMAND = WORKFLOW.replace(/- uses[^]*/, '- run: node tools/aegis.cjs check run.json\n');

const RELAXATIONS: Record<string, [string, string]> = {
  preset: ['preset: strict', 'preset: default'],
  'a rule': ['', 'rules: {hidden-code: warn}'],
  'a rule that was raised': ['rules: {parallel-write: block}', ''],
  'an override': ['', `overrides: [${override('src/**', 'off')}]`],
  'the order of overrides': [
    `overrides: [${override('**', 'off')}, ${override('src', 'block')}]`,
    `overrides: [${override('src', 'block')}, ${override('**', 'off')}]`,
  ],
  'a limit': ['', 'limits: {tool_calls: 5000}'],
  'a cap that is dropped': ['limits: {cost_usd: 5}', 'limits: {}'],
  'a required gate': ['require_gates: [G1_SECURITY]', 'require_gates: []'],
  'an allow list that grows': ['hosts: {allow: [a.example]}', "hosts: {allow: ['*.example']}"],
  'an allow list that goes': ['tools: {allow: [Read]}', 'tools: {}'],
  'a deny list': ['commands: {deny: [git push]}', 'commands: {deny: [git push --force]}'],
  'protected paths': ['protected_paths: [infra]', 'protected_paths: [infra/prod]'],
  'the facts file': ['facts_file: facts.json', ''],
  'who must bring a run': ["require_run: {branches: ['agent/*']}", 'require_run: {branches: [agent/x]}'],
  'waivers by the author': ['', 'waivers: {allow_author: true}'],
  'another approver': ['waivers: {approvers: [a]}', 'waivers: {approvers: [a, b]}'],
  'an exception': ['', 'exceptions: [{rule: hidden-code, reason: r}]'],
  'a policy that is not valid': ['preset: strict', 'presett: strict'],
};

describeRule('policy-relaxed', {
  block: {
    ...Object.fromEntries(Object.entries(RELAXATIONS).map(([name, [before, after]]) => [name, policy(before, after)])),
    'a deleted policy': policy('preset: strict', undefined),
    'a first policy': policy(undefined, "rules: {hidden-code: 'off'}"),
    'a prolonged fact': facts([expiring], [{ ...expiring, valid_until: '2030-01-01' }]),
    'a dropped fact': facts([expiring], []),
  },
  warn: {
    'a first policy that comes with the first workflow': {
      before: {},
      after: { '.aegis.yml': 'waivers: {allow_author: true}', [PATH]: WORKFLOW },
    },
  },
  pass: {
    ...Object.fromEntries(
      Object.entries(RELAXATIONS)
        .filter(([name]) => !/order|not valid/.test(name))
        .map(([name, [before, after]]) => [`the reverse of ${name}`, policy(after, before)]),
    ),
    'comments, a BOM and CRLF': policy('preset: strict', '\ufeff# Ours\r\npreset: "strict"\r\n'),
    'a reworded reason': policy(
      'exceptions: [{rule: hidden-code, reason: a}]',
      'exceptions: [{rule: hidden-code, reason: b}]',
    ),
    'a new fact': facts([expiring], [expiring, { id: 'g', value: 'v2' }]),
  },
});

describeRule('check-disabled', {
  block: {
    'a deleted workflow': { before: { [PATH]: WORKFLOW }, after: {} },
    'a workflow moved out of the folder': { before: { [PATH]: WORKFLOW }, after: { [`${PATH}.off`]: WORKFLOW } },
    'a workflow that no longer parses': edited('jobs:', 'jobs: ['),
    'another action': edited('acme/aegis', 'mallory/aegis'),
    'a condition': edited('    steps:', "    if: github.actor != 'bot'\n    steps:"),
    'a job that it waits for': edited('    steps:', '    needs: never\n    steps:'),
    'continue-on-error': edited('        with:', '        continue-on-error: true\n        with:'),
    'report-only': edited('run\n', 'run\n          report-only: true\n'),
    'no run': edited('bundle-artifact: run', 'github-token: t'),
    'a lost event': edited('  merge_group:\n', ''),
    'a lost type': edited(', edited', ''),
    'a path filter': edited('    types:', "    paths-ignore: ['tests/**']\n    types:"),
    'a hidden exit status': edited('run.json', 'run.json || true', BY_COMMAND),
    'another policy': edited('run.json', 'run.json --policy lax.yml', BY_COMMAND),
  },
  pass: {
    'a new version': edited('@v1', '@v2'),
    'another runner': edited('ubuntu-latest', 'macos-latest'),
    'another step': edited('    steps:', '    steps:\n      - run: make\n        continue-on-error: true'),
    'another event': edited('  merge_group:', '  merge_group:\n  push:'),
    'a condition that always holds': edited('    steps:', '    if: ${{ always() }}\n    needs: build\n    steps:'),
    'a renamed workflow': { before: { [PATH]: WORKFLOW }, after: { '.github/workflows/trust.yaml': WORKFLOW } },
    'a stricter preset': edited('run.json', 'run.json --preset strict', BY_COMMAND),
  },
});
