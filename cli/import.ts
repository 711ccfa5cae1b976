import type { Command } from 'commander';
import { importTranscript } from '../src/run/read.ts';
import { counted } from '../src/text.ts';
import { note, printJson } from './output.ts';

export function define(command: Command): void {
  command.argument('<transcript>', "an agent's transcript, or - for standard input").action(async (path: string) => {
    const bundle = await importTranscript(path);
    const skipped = bundle.unreadable_lines ?? [];
    if (skipped.length) note(`skipped ${counted(skipped.length, 'unreadable line')}, from line ${skipped[0]}.`);
    printJson(bundle);
  });
}
