import { GATE_TITLES } from '../gates/ids.ts';
import type { Attestation } from '../generated/attestation.ts';
import type { Basis, Verdict } from '../verdict.ts';
import { allFindings, findingCounts, gatesRun, headline, sortFindings, type Verdicts } from './findings.ts';
import { findingsSection } from './markdown-findings.ts';
import { blocks, code, fenced, folded, prose } from './markdown-text.ts';
import { catalogFor } from './rules.ts';

export interface MarkdownOptions {
  /** Findings are left out, and counted, until the certificate fits in this many bytes of UTF-8. */
  maxBytes?: number;
  /** Sentences to show under the headline. They are treated as untrusted text. */
  notes?: readonly string[];
  /** Where the attestation can be downloaded. */
  attestationUrl?: string;
  /** The command that checks the root's keyless signature, if it has one. */
  keylessCommand?: string;
}

const EVIDENCE: Record<Basis, string> = { observed: 'observed', reported: 'reported', both: 'observed and reported' };
const SHORT_COMMIT = 10;

/** The certificate of an attestation, or the same report of an unsigned judgement. It holds no salt or excerpt. */
export async function renderMarkdown(report: Attestation | Verdicts, options: MarkdownOptions = {}): Promise<string> {
  const attestation = 'merkle_root' in report ? report : undefined;
  const [findings, catalog] = [sortFindings(report), await catalogFor(report)];
  const top = blocks(
    `## ${icon(report)} Aegis: ${headline(report)}`,
    attestation && subject(attestation),
    ...(options.notes ?? []).map((note) => `> ${prose(note)}`),
  );
  const bottom = blocks(gateTable(report), attestation && proof(attestation, options));
  const render = (count: number) => `${blocks(top, findingsSection(findings, count, catalog), bottom)}\n`;
  return longestWithin(options.maxBytes ?? Infinity, allFindings(report).length, render);
}

const icon = (report: Verdicts): string => (!report.overall_passed ? '❌' : gatesRun(report) ? '✅' : '➖');

function subject({ head_commit, target_branch }: Attestation): string | undefined {
  if (!head_commit) return undefined;
  return `Commit ${code(head_commit.slice(0, SHORT_COMMIT))}${target_branch ? ` into ${code(target_branch)}` : ''}.`;
}

function gateTable({ gate_verdicts }: Verdicts): string {
  const rows = gate_verdicts.map((verdict) => {
    const { gate_id, basis } = verdict;
    return `| ${gate_id.slice(0, 2)} ${GATE_TITLES[gate_id]} | ${result(verdict)} | ${basis ? EVIDENCE[basis] : 'none'} |`;
  });
  return blocks(
    ['| Gate | Result | Evidence |', '| --- | --- | --- |', ...rows].join('\n'),
    '<sub>Observed: Aegis read it from the change. Reported: it is the word of whoever supplied the run.</sub>',
  );
}

function result({ status, findings, relaxed }: Verdict): string {
  if (status === 'not_evaluated') return '➖ _not evaluated_';
  const label = { pass: '✅ passed', warn: '⚠️ passed', fail: '❌ **failed**' }[status];
  return [label, ...findingCounts(findings), ...(relaxed ? ['relaxed by policy'] : [])].join(', ');
}

function proof(attestation: Attestation, { attestationUrl, keylessCommand }: MarkdownOptions): string {
  const { certificate_id, merkle_root, head_commit, merge_base, timestamp_utc, aegis_version } = attestation;
  const fingerprint = attestation.envelope.signatures[0]?.keyid;
  const signing = fingerprint ? 'signed' : keylessCommand ? 'signed without a key' : 'UNSIGNED';
  const keyless = keylessCommand
    ? 'this workflow, through Sigstore'
    : 'none, so the root is only as good as its source';
  const facts = [
    `Certificate: ${code(certificate_id)}${attestationUrl ? ` ([download](${attestationUrl}))` : ''}`,
    `Root: ${code(merkle_root)}`,
    `Signer: ${fingerprint ? code(fingerprint) : keyless}`,
    head_commit && `Head: ${code(head_commit)}`,
    merge_base && `Merge base: ${code(merge_base)}`,
    `Judged at ${code(timestamp_utc)} by Aegis ${code(aegis_version)}`,
  ];
  const trust = fingerprint ? '--pubkey aegis.pub' : `--root ${merkle_root}`;
  const verify = `aegis verify attestation.json ${trust}${head_commit ? ` --head ${head_commit}` : ''}`;
  return folded(
    `Proof (${signing})`,
    blocks(
      facts.flatMap((fact) => (fact ? [`- ${fact}`] : [])).join('\n'),
      fenced('sh', keylessCommand ? `${keylessCommand}\n${verify}` : verify),
    ),
  );
}

/** The rendering with the most findings, out of `total`, that fits. */
function longestWithin(maxBytes: number, total: number, render: (count: number) => string): string {
  const whole = render(total);
  if (Buffer.byteLength(whole) <= maxBytes) return whole;
  let [fits, tooMany] = [0, total];
  while (tooMany - fits > 1) {
    const middle = Math.floor((fits + tooMany) / 2);
    if (Buffer.byteLength(render(middle)) <= maxBytes) fits = middle;
    else tooMany = middle;
  }
  return render(fits);
}
