import type { Catalog } from '../gates/catalog.ts';
import { clipped, counted } from '../text.ts';
import { type Excerpt, type Finding, isBlocking, type Judgement, type Status, type Verdict } from '../verdict.ts';
import { gateDetails, gateName } from './claims.ts';
import { allFindings, findingCounts, gatesRun, labelOf, placeOf } from './findings.ts';
import { inertLine } from './inert.ts';
import { catalogFor } from './rules.ts';
import { LABEL_COLOURS, plain, type Style, wrapped } from './style.ts';

const EXCERPT_LINES = 8;
const CODE_WIDTH = 160;
const PROSE_WIDTH = 88;

const STATUSES: Record<Status, [label: string, colour: Parameters<Style>[0]]> = {
  pass: ['pass', 'green'],
  warn: ['warn', 'yellow'],
  fail: ['FAIL', 'red'],
  not_evaluated: ['not evaluated', 'dim'],
};

/** Each finding as a compiler would print it, then the seven gates, then the verdict. */
export async function renderTerminal(judgement: Judgement, style: Style = plain): Promise<string> {
  const { gate_verdicts, excerpts } = judgement;
  const catalog = await catalogFor(judgement);
  const explained = new Set<string>();
  const findings = allFindings(judgement)
    // The end of the output stays on the screen, so what blocks comes last.
    .sort((a, b) => Number(isBlocking(a)) - Number(isBlocking(b)))
    .map((finding) => {
      const isFirstOfRule = !explained.has(finding.rule);
      explained.add(finding.rule);
      return findingLines(finding, excerpts[finding.id], isFirstOfRule ? catalog : undefined, style);
    });
  const gates = gate_verdicts.map((verdict) => gateLine(verdict, style));
  return `${[...findings, gates, [tally(judgement, style)]].map((lines) => lines.join('\n')).join('\n\n')}\n`;
}

function findingLines(finding: Finding, excerpt: Excerpt = {}, catalog: Catalog | undefined, style: Style): string[] {
  const { id, rule, message, waiver } = finding;
  const label = labelOf(finding);
  const note = (name: string, text: string) =>
    wrapped(text, PROSE_WIDTH).map((line, index) =>
      index
        ? `          ${inertLine(line)}`
        : `   ${style('blue', '=')} ${style('bold', `${name}:`.padEnd(4))} ${inertLine(line)}`,
    );
  const code = (sign: string, shade: 'red' | 'green', text?: string) =>
    excerptLines(text).map((line) => `   ${style('blue', '|')} ${style(shade, `${sign}${line}`)}`);
  const isChange = excerpt.before !== undefined;
  const declaration = catalog?.get(rule);
  const place = placeOf(finding);
  return [
    `${style('bold', style(LABEL_COLOURS[label], `${label}[${rule}]`))}: ${style('bold', inertLine(message))}`,
    ...(place ? [`  ${style('blue', '-->')} ${inertLine(place)}`] : []),
    ...code('- ', 'red', excerpt.before),
    ...code(isChange ? '+ ' : '', isChange ? 'green' : 'red', excerpt.after),
    ...(declaration ? [...note('why', firstSentence(declaration.rationale)), ...note('fix', declaration.remedy)] : []),
    ...(waiver ? note('by', `${waiver.by.join(', ') || 'policy'}: ${waiver.reason}`) : []),
    ...note('id', id),
  ];
}

const firstSentence = (text: string): string => text.split(/(?<=[.!?])\s+(?=[A-Z`])/, 1)[0] ?? text;

function excerptLines(text: string | undefined): string[] {
  const lines = text ? text.trimEnd().split('\n') : [];
  const shown = lines.slice(0, EXCERPT_LINES).map((line) => inertLine(clipped(line, CODE_WIDTH)));
  return lines.length > EXCERPT_LINES ? [...shown, `… ${counted(lines.length - EXCERPT_LINES, 'more line')}`] : shown;
}

function gateLine(verdict: Verdict, style: Style): string {
  const [label, colour] = STATUSES[verdict.status];
  const details = gateDetails(verdict).join(', ');
  return `  ${gateName(verdict.gate_id).padEnd(23)} ${style(colour, label)}${details && `  ${details}`}`;
}

function tally(judgement: Judgement, style: Style): string {
  const { overall_passed, gate_verdicts } = judgement;
  const ran = gatesRun(judgement);
  const counts = findingCounts(allFindings(judgement)).join(', ') || 'no findings';
  const headline = !overall_passed ? style('red', 'BLOCKED') : ran ? style('green', 'PASSED') : 'NOTHING TO JUDGE';
  const isReported = gate_verdicts.some(({ basis }) => basis !== null && basis !== 'observed');
  const caveat = isReported ? ' The run is as its supplier reported it.' : '';
  return `${style('bold', headline)}: ${counts}. ${ran} of ${gate_verdicts.length} gates ran.${caveat}`;
}
