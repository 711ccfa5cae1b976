import { type Command, Option } from 'commander';
import { addressOf, type Attachment, prepareAttachment, pushAttachment } from '../src/attach/attachment.ts';
import { withRepository } from '../src/change/git/repository.ts';
import { AegisError } from '../src/errors.ts';
import { inertLine } from '../src/report/inert.ts';
import { clipped, counted } from '../src/text.ts';
import { canAsk, confirm } from './ask.ts';
import { note, print, printJson } from './output.ts';

interface Flags {
  repo: string;
  head: string;
  remote: string;
  yes?: boolean;
  show?: boolean;
}

const PREVIEW_LENGTH = 100;

export function define(command: Command): void {
  command
    .argument('<run>', 'a bundle or a transcript; - is standard input')
    .option('--repo <dir>', 'the repository', '.')
    .option('--head <ref>', 'the commit of the pull request that the run belongs to', 'HEAD')
    .option('--remote <name>', "the remote that holds the pull request's branch", 'origin')
    .option('--show', 'print all that would be shared, and push nothing')
    .addOption(new Option('--yes', 'push without asking').conflicts('show'))
    .action(run);
}

async function run(path: string, { repo, head, remote, yes, show }: Flags): Promise<void> {
  await withRepository(repo, async (repository) => {
    const attachment = await prepareAttachment(path, (await repository.resolveCommit(head)).id);
    if (show) return printJson(attachment.bundle);

    const preview = describe(attachment, await addressOf(repository, remote));
    process.stderr.write(`${preview.map(inertLine).join('\n')}\n`);
    if (!yes && !(canAsk() && (await confirm('Push it?')))) {
      throw new AegisError('nothing was pushed. To push without being asked, add --yes.');
    }
    await pushAttachment(repository, remote, attachment);
    print(attachment.ref);
    note('attached. The next check reads it: push the branch, or comment `/aegis check` on the pull request.');
  });
}

function describe({ ref, bundle, text }: Attachment, address: string): string[] {
  const opening = (prose?: string | null) => (prose ? clipped(prose.replace(/\s+/g, ' '), PREVIEW_LENGTH) : 'none');
  const secrets = text.split('[aegis-masked:').length - 1;
  return [
    `Run ${bundle.run_id} of ${bundle.agent_id}, ${counted(Buffer.byteLength(text), 'byte')}:`,
    `  Prompt     ${opening(bundle.task_prompt)}`,
    `  Reply      ${opening(bundle.final_response)}`,
    `  Calls      ${counted(bundle.tool_trajectory?.length ?? 0, 'tool call')}, with their arguments and output`,
    `  Context    ${counted(bundle.retrieved_context?.length ?? 0, 'document')}`,
    `  Removed    ${counted(secrets, 'secret')}, and the names of home folders`,
    `  Goes to    ${address}`,
    `  As         ${ref}`,
    'Anyone who can read that repository can read all of it. Only secrets of known shapes are found: read it with --show.',
  ];
}
