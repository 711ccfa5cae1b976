import type { Log, ReportingDescriptor, Result } from 'sarif';
import type { CatalogRule } from '../gates/catalog.ts';
import { POLICY_PATH } from '../policy/policy.ts';
import type { Finding } from '../verdict.ts';
import { VERSION } from '../version.ts';
import { sortFindings, type Verdicts } from './findings.ts';
import { visible } from './inert.ts';
import { catalogFor } from './rules.ts';

const LEVELS = { block: 'error', warn: 'warning' } as const;

/** GitHub rejects a run with more results. */
const RESULT_LIMIT = 25_000;

/** The findings as SARIF 2.1.0, in the form that GitHub's code scanning takes. */
export async function renderSarif(report: Verdicts): Promise<Log> {
  const catalog = await catalogFor(report);
  const { blocking, warnings, waived } = sortFindings(report);
  const findings = [...blocking, ...warnings, ...waived];
  const rules = [...new Set(findings.map(({ rule }) => rule))].flatMap((id) => catalog.get(id) ?? []);
  return {
    $schema: 'https://json.schemastore.org/sarif-2.1.0.json',
    version: '2.1.0',
    runs: [
      {
        tool: { driver: { name: 'Aegis', semanticVersion: VERSION, rules: rules.map(toDescriptor) } },
        results: findings.slice(0, RESULT_LIMIT).map(toResult),
        properties: {
          passed: report.overall_passed,
          gates: Object.fromEntries(report.gate_verdicts.map(({ gate_id, status }) => [gate_id, status])),
          resultsLeftOut: Math.max(0, findings.length - RESULT_LIMIT),
        },
      },
    ],
  };
}

function toDescriptor({ id, gate, severity, summary, rationale, remedy }: CatalogRule): ReportingDescriptor {
  return {
    id,
    shortDescription: { text: summary },
    fullDescription: { text: rationale },
    help: { text: remedy, markdown: `${rationale}\n\n${remedy}` },
    defaultConfiguration: { level: LEVELS[severity] },
    properties: { tags: gate ? [gate] : [] },
  };
}

function toResult({ id, rule, severity, message, path, line, step, waiver }: Finding): Result {
  // Code scanning drops a result with no file, so one about a run is filed under the policy.
  const uri = (path ?? POLICY_PATH).split('/').map(encodeURIComponent).join('/');
  return {
    ruleId: rule,
    // Code scanning ignores suppressions, so the level says it too.
    level: waiver ? 'note' : LEVELS[severity],
    message: { text: plainMessage(step ? `Step ${step}: ${message}` : message) },
    locations: [{ physicalLocation: { artifactLocation: { uri }, region: { startLine: (path && line) || 1 } } }],
    partialFingerprints: { 'aegisFindingId/v1': id },
    ...(waiver && { suppressions: [{ kind: 'external', status: 'accepted', justification: waiver.reason }] }),
  };
}

/** In a SARIF message, square brackets make a link and braces a placeholder (sections 3.11.5 and 3.11.6). */
const plainMessage = (text: string): string =>
  visible(text)
    .replace(/[\\[\]]/g, '\\$&')
    .replace(/[{}]/g, '$&$&');
