import type { Sources } from '../gather.ts';
import { HOOK_AGENTS } from './agents.ts';
import { parsePayload } from './payload.ts';

export type HookOptions = Pick<Sources, 'base' | 'policy' | 'preset'>;

/** What to print for a hook's input. Nothing lets the agent go on, and leaves its own permission prompts as they are. */
export async function answerHook(input: string, options: HookOptions): Promise<object | undefined> {
  const payload = parsePayload(input);
  for (const { protocol } of HOOK_AGENTS) {
    if (payload.event === protocol.beforeTool) {
      const reason = await (await import('./before-tool.ts')).reasonToDeny(payload, options);
      return reason ? protocol.deny(reason) : undefined;
    }
    if (payload.event === protocol.endOfTurn) {
      const { forAgent, forUser } = await (await import('./end-of-turn.ts')).reviewTurn(payload, options);
      if (!forAgent && !forUser) return undefined;
      return { ...(forAgent && protocol.sendBack(forAgent)), systemMessage: forUser };
    }
  }
  return undefined;
}
