import { posix } from 'node:path';
import { POLICY_PATH } from '../../policy/policy.ts';
import type { Rule } from '../gate.ts';
import { shown } from './credentials/files.ts';
import { observeSteps, type SecurityInput } from './input.ts';
import { agentSettingAt } from './settings/agent-files.ts';
import { taskNames } from './task.ts';

export const agentSettingsChanged: Rule<SecurityInput> = {
  id: 'agent-settings-changed',
  severity: 'warn',
  summary: 'Agent instructions, skills, hooks or MCP settings changed.',
  rationale:
    'Every later run obeys these files, and hooks and MCP servers run code, so an edit to them outlasts the task. The diff is checked. So are the steps, for files that the diff does not show and the task does not name.',
  remedy: 'Read the edit as you would read code that runs with your permissions.',
  *check(input) {
    const { files = [], origin } = input.change ?? {};
    for (const { path, oldPath, after } of files) {
      const setting = agentSettingAt(path) ?? agentSettingAt(oldPath);
      if (setting)
        yield { message: `The change ${after ? 'edits' : 'deletes'} ${setting}.`, path, identity: [after?.id ?? ''] };
    }
    const changed = new Set(files.map(({ path }) => path));
    yield* observeSteps(
      input,
      ({ run }) =>
        ({ writes, step }) =>
          writes.flatMap((path) => {
            // With no diff to compare, an edit to the policy can only be pointed out.
            const setting = path === POLICY_PATH && origin !== 'git' ? "Aegis's policy" : agentSettingAt(path);
            if (!setting || changed.has(path) || step.status === 'denied' || path.startsWith('/tmp/')) return [];
            return taskNames(run, posix.basename(path)) ? [] : { did: `writes ${setting} in ${shown(path)}` };
          }),
    );
  },
};
