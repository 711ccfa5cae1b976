import type { CallToolResult } from '@modelcontextprotocol/server';
import { messageOf } from '../errors.ts';
import type { CheckOptions } from '../options.ts';
import { inertLine } from '../report/inert.ts';
import { redactSecrets } from '../secrets/redact.ts';

/** Set by whoever starts the server. No tool takes a policy or a signing key, since its caller is the one being judged. */
export interface ServerOptions extends Pick<CheckOptions, 'policy' | 'preset'> {
  key?: string;
  pubkey?: string;
}

export const READ_ONLY = { readOnlyHint: true, openWorldHint: false };

/** Gives what `work` returns both as data and as text, since clients show one or the other, and a failure as a tool error. */
export function answering<Input>(work: (input: Input) => Promise<object>): (input: Input) => Promise<CallToolResult> {
  return async (input) => {
    try {
      const result = { ...(await work(input)) };
      return { structuredContent: result, content: [{ type: 'text', text: JSON.stringify(result) }] };
    } catch (error) {
      return { isError: true, content: [{ type: 'text', text: inertLine(redactSecrets(messageOf(error))) }] };
    }
  };
}
