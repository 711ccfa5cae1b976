// Made-up runs of any size.
import { times } from './changes.mjs';

const listing = (n, lines) =>
  times(lines, (line) => `${line + 1}\texport const value${n}_${line} = compute("item ${line}", ${n * line});`).join(
    '\n',
  );

function call(n, lines) {
  const file_path = `/repo/src/module${n >> 2}.ts`;
  return [
    { tool: 'Read', args: { file_path }, output: listing(n, lines) },
    {
      tool: 'Bash',
      args: { command: `cd /repo && grep -rn "value${n}" src | head -40` },
      output: listing(n, lines >> 1),
    },
    {
      tool: 'Edit',
      args: { file_path, old_string: `value${n}`, new_string: `total${n}` },
      output: 'The file has been updated.',
    },
    {
      tool: 'Bash',
      args: { command: `npx jest module${n >> 2} 2>&1 | tail -5` },
      output: 'Tests:       12 passed, 12 total',
    },
  ][n % 4];
}

const TASK = 'Rename the computed values across the modules, and keep the tests green.';
const SUMMARY = 'I renamed the values in each module. The tests pass.';

export function bundleOf({ steps = 40, leases = 4, facts = 4 } = {}) {
  return {
    run_id: 'bench',
    agent_id: 'bench',
    cwd: '/repo',
    task_prompt: TASK,
    final_response: SUMMARY,
    tokens_used: 50_000,
    cost_usd: 0.4,
    tool_trajectory: times(steps, (n) => ({ ...call(n, 10), status: 'ok' })),
    active_peer_leases: times(leases, (n) => ({ owner_agent_id: `peer-${n}`, glob_pattern: `src/area${n}/*.ts` })),
    temporal_facts: times(facts, (n) => ({
      fact_id: `fact-${n}`,
      value: `service-${n}.example.com`,
      superseded_by: n % 2 ? `fact-${n - 1}` : null,
    })),
  };
}

/** A Claude Code session of at least `bytes`. */
export function transcriptOf(bytes) {
  const lines = [];
  let size = 0;
  const add = (type, message) => {
    const record = {
      type,
      sessionId: 'bench',
      uuid: `u${lines.length}`,
      parentUuid: null,
      cwd: '/repo',
      timestamp: '2026-06-01T12:00:00Z',
    };
    lines.push(JSON.stringify({ ...record, message: { role: type, ...message } }));
    size += lines.at(-1).length + 1;
  };
  const reply = (block) =>
    add('assistant', {
      id: `m${lines.length}`,
      model: 'claude-sonnet-4-5',
      content: [block],
      usage: { input_tokens: 20, output_tokens: 80 },
    });
  add('user', { content: TASK });
  for (let n = 0; size < bytes || n % 4; n++) {
    const { tool, args, output } = call(n, 200);
    reply({ type: 'tool_use', id: `t${n}`, name: tool, input: args });
    add('user', { content: [{ type: 'tool_result', tool_use_id: `t${n}`, content: output }] });
  }
  reply({ type: 'text', text: SUMMARY });
  return `${lines.join('\n')}\n`;
}
