import { resolve } from 'node:path';
import { AegisError } from '../errors.ts';
import { isRecord, parseJson } from '../json.ts';
import { asArguments, asText, type Entry } from '../run/importers/fields.ts';

/** What the three agents send, under one set of names. */
export interface Payload {
  event: string;
  session: string;
  cwd: string;
  /** Codex may send null, and Gemini CLI an empty string. */
  transcript?: string;
  /** The final response, which the transcript may not hold yet. */
  response?: string;
  /** The agent is ending a turn that a hook has already sent it back to. */
  isRetry: boolean;
  tool?: string;
  args: Entry;
}

export function parsePayload(text: string): Payload {
  const sent = parseJson(text, "the hook's input");
  const event = isRecord(sent) && asText(sent.hook_event_name);
  if (!event) throw new AegisError("the hook's input has no hook_event_name. Run `aegis hook` from an agent's hook.");
  const cwd = asText(sent.cwd) ?? process.cwd();
  const transcript = asText(sent.transcript_path);
  const args = asArguments(sent.tool_input);
  return {
    event,
    session: asText(sent.session_id) ?? cwd,
    cwd,
    transcript: transcript && resolve(cwd, transcript),
    response: asText(sent.last_assistant_message ?? sent.prompt_response),
    isRetry: sent.stop_hook_active === true,
    tool: asText(sent.tool_name),
    // Codex sends a patch as `command`, where its transcript has `input`.
    args: sent.tool_name === 'apply_patch' ? { input: args.command ?? args.input } : args,
  };
}
