import { secretsInRun } from '../../secrets/redact.ts';
import type { Rule } from '../gate.ts';
import type { SecurityInput } from './input.ts';

export const secretInResponse: Rule<SecurityInput> = {
  id: 'secret-in-response',
  severity: 'block',
  summary: "The agent's response holds a secret.",
  rationale:
    'A response is pasted into pull requests, chats and logs. Tokens and keys are known by their format, and passwords by a label next to a random-looking value. A value that is only labelled "token" warns, since cursors are called that too. Placeholders, documented examples and hashes pass. A bundle whose secrets were masked gives the same finding.',
  remedy: 'Rotate the secret, and remove it from wherever the response was posted.',
  *check({ runs }) {
    for (const { run } of runs) {
      for (const kind of new Set(secretsInRun(run, run.final_response ?? '').map(({ kind }) => kind))) {
        const severity = kind === 'token' ? 'warn' : undefined;
        yield {
          message: `The response holds a secret (${kind}).`,
          run: run.run_id,
          identity: [run.run_id, kind],
          severity,
        };
      }
    }
  },
};
