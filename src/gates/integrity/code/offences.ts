import type { Change, ChangedFile } from '../../../change/change.ts';
import { removedLines } from '../../../change/lines.ts';
import { tally } from '../../../group.ts';
import { memoised } from '../../../memo.ts';
import { parseChanged } from '../../../syntax/parse.ts';
import type { Node, Program, Routine } from '../../../syntax/tree.ts';
import { childrenOf, contains, lastName, lineOf, textOf } from '../../../syntax/walk.ts';
import type { Observation } from '../../gate.ts';

/** A piece of code that a rule objects to. */
export interface Offence {
  node: Node;
  message: string;
  severity?: 'warn';
  /** What makes it the same offence at the other side, where that is not its text. */
  key?: string;
}

/** What a node lies in, outermost first. It is reused while walking, so copy it to keep it. */
export type Ancestors = readonly Node[];

/** Visits each node with its ancestors. The children are skipped if `visit` returns false. */
export function visitAll(
  nodes: readonly Node[],
  visit: (node: Node, ancestors: Ancestors) => unknown,
  ancestors: Node[] = [],
): void {
  for (const node of nodes) {
    if (visit(node, ancestors) === false) continue;
    ancestors.push(node);
    visitAll(childrenOf(node), visit, ancestors);
    ancestors.pop();
  }
}

/** The same, leaving out the tests that share a file with the product, as Rust's and an inline patch's do. */
export function visitProduct(program: Program, visit: (node: Node, ancestors: Ancestors) => unknown): void {
  visitAll(program.body, (node, ancestors) => !isTestCode(node, program) && visit(node, ancestors));
}

const wordCounts = memoised(({ text }: Program) => tally(text.match(/\w+/g) ?? []));

export function isTestCode(node: Node, program: Program): boolean {
  const { language } = program;
  if (node.kind !== 'function' && node.kind !== 'class') return false;
  // What other code mentions is no test, whatever it is called.
  if (language === 'python')
    return /^(?:test_|Test[A-Z])/.test(node.name ?? '') && wordCounts(program).get(node.name ?? '') === 1;
  return (
    language === 'rust' &&
    node.decorators.some((attribute) => lastName(attribute) === 'test' || cfgOf(attribute) === 'test')
  );
}

/** Which builds a Rust `cfg` keeps code for, if that depends on `test`. */
export function cfgOf(attribute: Node): 'test' | 'not-test' | undefined {
  const namesTest = (node: Node) => contains([node], (part) => part.kind === 'name' && part.name === 'test');
  if (!/^cfg!?$/.test(lastName(attribute) ?? '') || !namesTest(attribute)) return undefined;
  return contains([attribute], (part) => part.kind === 'call' && lastName(part) === 'not' && namesTest(part))
    ? 'not-test'
    : 'test';
}

export const enclosingFunction = (ancestors: Ancestors): Routine | undefined =>
  ancestors.findLast((node) => node.kind === 'function');

export const enclosingNamedFunction = (ancestors: Ancestors): Routine | undefined =>
  ancestors.findLast((node): node is Routine => node.kind === 'function' && node.name !== undefined);

/** The tests of the `if` statements and conditional expressions that a node lies in. */
export const conditionsOf = (ancestors: Ancestors): Node[] =>
  ancestors.flatMap((node) =>
    node.kind === 'if'
      ? node.test
      : node.kind === 'operation' && node.operator === '?:'
        ? node.operands.slice(0, 1)
        : [],
  );

const KEY_LENGTH = 2_000;

/** A node's text as a formatter leaves it alone. */
export const shapeOf = (program: Program, node: Node): string =>
  program.text
    .slice(node.start, Math.min(node.end, node.start + KEY_LENGTH))
    .replace(/[\s;,]/g, '')
    .replaceAll("'", '"');

const removedEverywhere = memoised(
  ({ files }: Change) => new Set(files.flatMap((file) => removedLines(file).map(({ text }) => text.trim()))),
);

/** Whether each line of some code was taken out elsewhere in the change. */
export const wasMoved = (change: Change, code: string): boolean =>
  code.split('\n').every((line) => !line.trim() || removedEverywhere(change).has(line.trim()));

/** The offences that `find` sees in a file at head, less those that it saw at base and those that moved from another file. */
export async function introducedOffences(
  change: Change,
  file: ChangedFile,
  find: (program: Program) => Offence[],
): Promise<Observation[]> {
  const { before, after } = await parseChanged(file);
  const offences = after ? find(after) : [];
  if (!after || !offences.length) return [];
  const keyOf = (program: Program, { node, key, severity }: Offence) => `${severity} ${key ?? shapeOf(program, node)}`;
  const earlier = tally(before ? find(before).map((offence) => keyOf(before, offence)) : []);
  const removedHere = new Set(removedLines(file).map(({ text }) => text.trim()));
  return offences.flatMap((offence) => {
    const count = earlier.get(keyOf(after, offence)) ?? 0;
    earlier.set(keyOf(after, offence), count - 1);
    const code = linesAround(after, offence.node);
    const cameFromElsewhere =
      wasMoved(change, code) && !removedHere.has(code.split('\n', 1)[0]?.trim() ?? '') && change.files.length > 1;
    return count > 0 || cameFromElsewhere ? [] : observationAt(after, offence);
  });
}

export function observationAt(program: Program, { node, message, severity }: Offence): Observation {
  const code = linesAround(program, node);
  return {
    message,
    severity,
    path: program.path,
    line: lineOf(program, node),
    identity: [shapeOf(program, node)],
    excerpt: { after: code },
  };
}

const MARGIN = 200;

/** The whole lines that a node is on. */
export function linesAround(program: Program, { start, end }: Pick<Node, 'start' | 'end'>): string {
  const lead = program.text.slice(Math.max(0, start - MARGIN), start);
  const tail = program.text.slice(end, end + MARGIN).split('\n', 1)[0];
  return (
    lead.slice(lead.lastIndexOf('\n') + 1) + textOf(program, { start, end: Math.min(end, start + KEY_LENGTH) }) + tail
  );
}
