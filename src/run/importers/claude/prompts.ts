import { tagged, textOf, textsOf } from '../fields.ts';
import type { Recording } from '../recording.ts';

/** What Claude Code, its hooks and its editor extensions add in the user's name. */
const NOT_TYPED =
  /^\s*(?:<(?:local-command|bash-|ide_|system-reminder|user-prompt-submit-hook)|\[Request interrupted|Stop hook feedback:)/;

/** Picks the prompts out of the messages in the user's role. */
export class ClaudePrompts {
  readonly #recording: Recording;
  /** A slash command is a prompt only if the model answers it: `/review` is one, `/clear` is not. */
  #command?: string;

  constructor(recording: Recording) {
    this.#recording = recording;
  }

  typed(content: unknown): void {
    const text = textsOf(content)
      .filter((part) => !NOT_TYPED.test(part))
      .join('\n');
    const name = text.startsWith('<command-') ? tagged(text, 'command-name') : undefined;
    this.#command = name && `${name} ${tagged(text, 'command-args') ?? ''}`.trim();
    if (text && !name) this.#recording.prompt(text);
  }

  /** What follows a slash command is the prompt that it stands for. */
  injected(content: unknown): void {
    if (this.#command) this.#command += `\n\n${textOf(content)}`;
  }

  answered(): void {
    if (this.#command) this.#recording.prompt(this.#command);
    this.#command = undefined;
  }
}
