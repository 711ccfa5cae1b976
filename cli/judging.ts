// What `attest` and `check` share: their flags, and how the result is given.
import { type Command, Option } from 'commander';
import { examine, type Examination } from '../src/attest.ts';
import { readText, refuseToOverwrite, writeWhole } from '../src/files.ts';
import type { CheckOptions } from '../src/options.ts';
import type { SigningKey } from '../src/proof/keys.ts';
import { expectShortLife } from '../src/syntax/wasm-tiering.ts';
import { addPolicyOptions } from './options.ts';
import { exitWith, inertJson, note, print } from './output.ts';

export interface JudgingFlags extends Omit<CheckOptions, 'runs'> {
  policy?: string;
  key?: string;
  json?: boolean;
  markdown?: boolean;
  sarif?: boolean;
  html?: boolean;
  discloseGate?: string;
  out?: string;
}

const FORMATS = [
  ['--json', 'print the attestation'],
  ['--markdown', 'print the certificate'],
  ['--sarif', 'print the findings as SARIF'],
  ['--html', 'print a self-contained page, which holds code and commands'],
  ['--disclose-gate <id>', 'print a proof of one gate'],
] as const;

export function addJudgingOptions(command: Command, defaultHead: string): Command {
  command
    .argument('[runs...]', 'bundles or transcripts; - is standard input')
    .option('--repo <dir>', 'the repository (default: this folder)')
    .option('--base <ref>', 'what the change is to be merged into (default: the default branch)')
    .option('--head <ref>', `the tip of the change (default: ${defaultHead})`)
    .option('--description <file>', "the pull request's description, whose claims are checked");
  addPolicyOptions(command);
  const formats = FORMATS.map(([flags, description]) => new Option(flags, description));
  for (const format of formats) {
    command.addOption(
      format.conflicts(formats.filter((other) => other !== format).map((other) => other.attributeName())),
    );
  }
  return command.option('--out <file>', 'write the attestation, or the chosen format, to a file, and print the report');
}

export async function judgeAndReport(runs: string[], flags: JudgingFlags, key?: SigningKey): Promise<void> {
  expectShortLife();
  const { repo, base, head, staged, policy, preset, out } = flags;
  if (out) await refuseToOverwrite(out, [...runs, policy, flags.description, flags.key]);
  const description = flags.description && (await readText(flags.description));
  const examination = await examine(
    { runs, repo, base, head, staged, policy, preset, description },
    { origin: 'cli', key },
  );

  const { change } = examination.evidence;
  if (change?.mergeBase && !change.files.length) {
    note(`no file differs from ${change.mergeBase.slice(0, 10)}. To judge earlier commits, name another --base.`);
  }

  // A signed verdict that goes to a pipe or a file is the document itself: a report would lose the signature.
  const wantsDocument = out !== undefined || (key !== undefined && !process.stdout.isTTY);
  const document = await formatted(examination, flags, wantsDocument);
  if (document && out) await writeWhole(out, `${document.trimEnd()}\n`);
  print(document && !out ? document : await report(examination, out));
  exitWith(examination.attestation.overall_passed);
}

async function formatted(
  examination: Examination,
  flags: JudgingFlags,
  wantsDocument: boolean,
): Promise<string | undefined> {
  const { attestation } = examination;
  if (flags.html) return (await import('../src/report/html.ts')).renderHtml(examination);
  if (flags.markdown) return (await import('../src/report/markdown.ts')).renderMarkdown(attestation);
  if (flags.sarif) return inertJson(await (await import('../src/report/sarif.ts')).renderSarif(attestation), 2);
  if (flags.discloseGate !== undefined) {
    return inertJson((await import('../src/proof/disclose.ts')).disclose(attestation, flags.discloseGate), 2);
  }
  return flags.json || wantsDocument ? inertJson(attestation, 2) : undefined;
}

async function report({ judgement, attestation }: Examination, out?: string): Promise<string> {
  const [{ renderTerminal }, { styleFor }] = await Promise.all([
    import('../src/report/terminal.ts'),
    import('../src/report/style.ts'),
  ]);
  const text = await renderTerminal(judgement, styleFor(process.stdout));
  const [signature] = attestation.envelope.signatures;
  if (!signature) return text;
  const keeping = out ? '' : ' To keep the attestation, add --out FILE.';
  return `${text}Root ${attestation.merkle_root}, signed by ${signature.keyid}.${keeping}`;
}
