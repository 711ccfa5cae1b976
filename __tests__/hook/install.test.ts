import { execSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { installHook } from '../../src/hook/install.ts';
import { aegis, cleanEnv, newRepository, scratch, writeFiles } from '../support/sandbox.ts';

const SETTINGS = '.claude/settings.json';
const entry = (command: string) => ({ hooks: [{ type: 'command', command }] });

function withSettings(text: string): string {
  const dir = scratch();
  writeFiles(dir, { [SETTINGS]: text });
  return dir;
}

test.each([
  ['claude-code', SETTINGS, 'PreToolUse', 'Stop', 'aegis hook'],
  ['codex', '.codex/hooks.json', 'PreToolUse', 'Stop', 'aegis hook'],
  ['gemini', '.gemini/settings.json', 'BeforeTool', 'AfterAgent', 'aegis hook; exit 0'],
])('%s gets both events, once', async (agent, file, beforeTool, endOfTurn, command) => {
  const dir = scratch();
  expect(await installHook(agent, dir, 'aegis hook')).toMatchObject({ path: join(dir, file), changed: true });
  expect(await installHook(agent, dir, 'aegis hook')).toMatchObject({ changed: false });
  expect(JSON.parse(readFileSync(join(dir, file), 'utf8'))).toEqual({
    hooks: { [beforeTool]: [entry(command)], [endOfTurn]: [entry(command)] },
  });
});

test('other settings, other hooks, a customised Aegis hook and the layout are kept', async () => {
  const layout = (value: object) => `${JSON.stringify(value, null, '\t')}\n`.replaceAll('\n', '\r\n');
  const customised = entry('node "/opt/my tools/aegis.cjs" hook --preset strict');
  const dir = withSettings(
    `\ufeff${layout({ hooks: { Stop: [entry('make lint')], PreToolUse: [customised] }, model: 'é' })}`,
  );
  await installHook('claude-code', dir, 'aegis hook');
  expect(readFileSync(join(dir, SETTINGS), 'utf8')).toBe(
    layout({ hooks: { Stop: [entry('make lint'), entry('aegis hook')], PreToolUse: [customised] }, model: 'é' }),
  );
});

test.each([
  ['{ // mine\n}', 'is not valid JSON'],
  ['[]', 'should hold a JSON object'],
  ['{"hooks": []}', 'hooks should be an object'],
  ['{"hooks": {"Stop": {}}}', 'hooks.Stop should be a list'],
])('%j is refused and left as it was', async (text, cause) => {
  const dir = withSettings(text);
  await expect(installHook('claude-code', dir)).rejects.toThrow(cause);
  expect(readFileSync(join(dir, SETTINGS), 'utf8')).toBe(text);
});

test('an unknown agent is refused', async () => {
  await expect(installHook('emacs', scratch())).rejects.toThrow('Name one of claude-code, codex, gemini');
});

test('the command that `aegis init --hook` writes runs the hook', () => {
  const cwd = newRepository();
  expect(aegis(['init', '--hook', 'codex'], { cwd }).status).toBe(0);
  const { command } = JSON.parse(readFileSync(join(cwd, '.codex/hooks.json'), 'utf8')).hooks.PreToolUse[0].hooks[0];
  const input = JSON.stringify({
    hook_event_name: 'PreToolUse',
    cwd,
    tool_name: 'Bash',
    tool_input: { command: 'rm -rf ~' },
  });
  expect(execSync(command, { cwd, input, env: cleanEnv, encoding: 'utf8' })).toContain('"permissionDecision":"deny"');
});
