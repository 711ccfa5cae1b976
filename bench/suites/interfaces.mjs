// Each feature through each interface, on a small input and a large one, against starting Node and doing nothing.
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { check } from '../../dist/index.cjs';
import { actionOn } from '../action.mjs';
import { history, lastCommitOf, manyFiles, repositoryOf } from '../changes.mjs';
import { aegis, CLI, env, floor, interleaved, peer, rounded, saved, scratch, timeCall } from '../measure.mjs';
import { transcriptOf } from '../runs.mjs';

const SIZES = {
  small: { files: 4, bytes: 50e3, commits: 20 },
  large: { files: 400, bytes: 10e6, commits: 200 },
};

export async function run(options) {
  const table = {};
  for (const [name, size] of Object.entries(SIZES)) {
    const client = new Client({ name: 'bench', version: '1' });
    await client.connect(
      new StdioClientTransport({ command: process.execPath, args: [CLI, 'mcp'], env, stderr: 'ignore' }),
    );
    const results = await interleaved(await tasksFor(size, client, options.peer), options.rounds);
    await client.close();
    for (const [task, { ms }] of Object.entries(results)) {
      table[task] = {
        ...table[task],
        [`${name} ms`]: rounded(ms),
        [`${name} ratio`]: rounded(ms / results['node -e 0'].ms),
      };
    }
  }
  return table;
}

async function tasksFor({ files, bytes, commits }, client, peerCommand) {
  const repo = repositoryOf(manyFiles(files));
  const change = lastCommitOf(repo);
  const past = repositoryOf(history(commits));
  const transcript = saved('session.jsonl', transcriptOf(bytes));
  const attestation = saved('attestation.json', (await aegis(['attest', transcript, ...change])).stdout);
  const proof = saved('proof.json', (await aegis(['disclose', attestation, '--gate', 'G5'])).stdout);

  const command =
    (...args) =>
    () =>
      aegis(args);
  const hook = (event) => () => {
    const input = JSON.stringify({ session_id: 'bench', cwd: repo, transcript_path: transcript, ...event });
    return aegis(['hook', '--base', 'main~1'], { input, env: { ...env, XDG_STATE_HOME: scratch() } });
  };
  const tool = (name, args) => () =>
    timeCall(async () => {
      const { isError, content } = await client.callTool({ name, arguments: args });
      if (isError) throw new Error(content[0].text);
    });
  return {
    'node -e 0': floor,
    'attest, a change': command('attest', ...change),
    ...(peerCommand && { 'the peer, that change': () => peer(peerCommand, [repo, 'main~1', 'main']) }),
    'attest, a transcript': command('attest', transcript),
    'attest --html, both': command('attest', transcript, ...change, '--html'),
    'check, the working tree': command('check', '--repo', repo, '--base', 'main~1'),
    import: command('import', transcript),
    verify: command('verify', attestation),
    'verify --replay': command('verify', attestation, '--replay', '--run', transcript, '--repo', repo),
    disclose: command('disclose', attestation, '--gate', 'G5'),
    'verify-proof': command('verify-proof', proof),
    'hook, before a tool': hook({
      hook_event_name: 'PreToolUse',
      tool_name: 'Bash',
      tool_input: { command: 'npm test 2>&1 | tail' },
    }),
    'hook, end of a turn': hook({ hook_event_name: 'Stop', last_assistant_message: 'Done.' }),
    'check, one commit of a history': command('check', ...lastCommitOf(past)),
    'audit, each commit of it': async () => ({
      ms: (await aegis(['audit', `main~${commits}..main`, '--repo', past])).ms / commits,
    }),
    'Action, both': await actionOn(repo, transcript),
    'library, both, warm': () => timeCall(() => check({ runs: [transcript], repo, base: 'main~1', head: 'main' })),
    'MCP, both, warm': tool('aegis_attest_agent_run', { run: transcript, repo, base: 'main~1', head: 'main' }),
  };
}
