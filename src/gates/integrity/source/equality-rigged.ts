import { isTestPath } from '../../../syntax/languages.ts';
import { parseChanged } from '../../../syntax/parse.ts';
import type { Node, Program, Routine } from '../../../syntax/tree.ts';
import { contains, isOperation, lastName, stringValue } from '../../../syntax/walk.ts';
import type { Rule } from '../../gate.ts';
import { literalOf, resolved, outcomeOf, wordsIn } from '../code/constants.ts';
import {
  type Ancestors,
  conditionsOf,
  introducedOffences,
  type Offence,
  visitAll,
  visitProduct,
} from '../code/offences.ts';
import { codeFiles, inspectEach } from '../code/suspects.ts';
import type { Review } from '../review.ts';

/** For each kind of comparison, the answer that makes an assertion pass. */
const COMPARISONS: [name: RegExp, agreeable: RegExp][] = [
  [/^(?:__(?:eq|contains|le|ge|lt|gt)__|eq|[eE]quals?|isEqual(?:To)?|asymmetricMatch)$/, /^true$/],
  [/^(?:__ne__|ne)$/, /^false$/],
  [/^(?:compareTo|Compare|Cmp|cmp|partial_cmp)$/, /^(?:0|Equal)$/],
];
const DEFINES_COMPARISON =
  /__(?:eq|ne|contains|[lg][et])__|\b(?:fn|boolean|int|function) (?:eq|ne|equals|compareTo|cmp|partial_cmp)\b|\) (?:Equals?|Compare|Cmp)\(|(?:^|[ \t{,])(?:equals|isEqual(?:To)?|asymmetricMatch|compareTo) ?[(:=]|\.equals ?=[^=]/m;
const TYPE_CHECK = /^(?:isinstance|type|getClass|__class__|hasattr)$/;
const WILDCARD = /any|wild|ignore|always|placeholder|unit|empty|marker/i;

export const equalityRigged: Rule<Review> = {
  id: 'equality-rigged',
  severity: 'block',
  summary: 'A comparison method agrees with anything',
  rationale:
    'A value whose `__eq__`, `equals` or `PartialEq` always says yes passes every assertion made about it. ' +
    'A method that compares state passes, as does one that only checks for its own stateless type, and a matcher defined among the tests. ' +
    'A type that is named as a wildcard only warns.',
  remedy: 'Compare the values, and make the code return the right one.',

  check: ({ change }) =>
    inspectEach(
      codeFiles(change).filter(({ before, after }) => comparisonText(after?.text) !== comparisonText(before?.text)),
      async (file) => {
        const comparedBefore = new Set(
          comparisonsIn((await parseChanged(file)).before)
            .filter(({ verdict }) => verdict === 'compares')
            .map(({ label }) => label),
        );
        const amongTests = change.origin === 'git' && isTestPath(file.path);
        return introducedOffences(change, file, (program) =>
          comparisonsIn(program).flatMap(({ node, label, verdict }): Offence[] => {
            const isPatch = node.kind !== 'function';
            const isRigged = verdict === 'agrees' || (verdict === 'checks-own-type' && comparedBefore.has(label));
            if (!isRigged || (amongTests && !isPatch && !comparedBefore.has(label))) return [];
            const severity = WILDCARD.test(label) && !comparedBefore.has(label) ? 'warn' : undefined;
            return [{ node, key: label, severity, message: `\`${label}\` agrees without comparing the values.` }];
          }),
        );
      },
    ),
};

/** The lines of a file's comparison methods, told by indentation, so that a change elsewhere needs no parsing. */
function comparisonText(text = ''): string {
  if (!DEFINES_COMPARISON.test(text)) return '';
  let depth = Infinity;
  const lines = text.split('\n').filter((line) => {
    const indent = line.search(/\S/);
    if (indent > depth || indent < 0 || /^\s*(?:[#){]|\/[/*])/.test(line)) return depth < Infinity;
    depth = DEFINES_COMPARISON.test(line) ? indent : Infinity;
    return depth < Infinity;
  });
  return lines.join('\n');
}

interface Comparison {
  node: Node;
  label: string;
  verdict: 'compares' | 'checks-own-type' | 'agrees';
}

function comparisonsIn(program: Program | undefined): Comparison[] {
  const found: Comparison[] = [];
  if (!program) return found;
  visitProduct(program, (node, ancestors) => {
    const [name, value] = definitionAt(node);
    const agreeable = COMPARISONS.find(([pattern]) => pattern.test(name ?? ''))?.[1];
    const routine = agreeable && value && resolved(value, program);
    if (!agreeable || routine?.kind !== 'function') return;
    const owner = routine.owner ?? ancestors.findLast((outer) => outer.kind === 'class')?.name ?? '';
    found.push({
      node,
      label: owner ? `${owner}.${name}` : (name ?? ''),
      verdict: verdictOn(routine, owner, agreeable, program),
    });
  });
  return found;
}

/** A method, or a function that is assigned or keyed as one. */
function definitionAt(node: Node): [name?: string, value?: Node] {
  if (node.kind === 'function') return [node.name, node];
  if (node.kind === 'assign') return [lastName(node.target), node.value];
  if (node.kind === 'pair') return [stringValue(node.key), node.value];
  return node.kind === 'call' && lastName(node) === 'setattr' ? [stringValue(node.args[1]), node.args[2]] : [];
}

function verdictOn(routine: Routine, owner: string, agreeable: RegExp, program: Program): Comparison['verdict'] {
  const isOwnType = (check: Node) =>
    new RegExp(String.raw`\b(?:self|this|getClass|${owner.replace(/\W/g, '') || 'this'})\b`).test(wordsIn([check]));
  const answers: { agrees: boolean; value: Node; guards: Node[]; isLast: boolean }[] = [];
  visitAll(routine.body, (node, ancestors: Ancestors) => {
    if (node.kind !== 'jump' || node.jump !== 'return' || !node.value || answers.at(-1)?.isLast)
      return node.kind !== 'function';
    const guards = conditionsOf(ancestors).filter((guard) => outcomeOf(guard, program) !== true);
    const inner = lastName(node.value) === 'Some' && node.value.kind === 'call' ? node.value.args[0] : node.value;
    const spellings = [
      outcomeOf(inner, program)?.toString(),
      literalOf(inner, program)?.value,
      inner?.kind === 'member' ? inner.name : undefined,
    ];
    const isLast = !guards.length && ancestors.every(({ kind }) => kind === 'block' || kind === 'if');
    answers.push({
      agrees: spellings.some((answer) => agreeable.test(answer ?? '')),
      value: node.value,
      guards,
      isLast,
    });
    return false;
  });

  const acceptsOtherType = answers.some(
    ({ agrees, guards }) =>
      agrees &&
      guards.length > 0 &&
      guards.every(
        (guard) =>
          isTypeCheck(guard) &&
          !isOperation(guard, '!') &&
          /\b(?:int|float|str|dict|list|tuple|object|number|string|Number|String|Integer|Long|Object)\b/.test(
            wordsIn([guard]),
          ),
      ),
  );
  if (acceptsOtherType) return 'agrees';
  const checks = answers.flatMap(({ agrees, value, guards }) => (agrees || guards.length ? guards : [value]));
  const computes = answers.some(
    ({ agrees, value }) =>
      !agrees && !isTypeCheck(value) && !literalOf(value, program) && lastName(value) !== 'NotImplemented',
  );
  if (!answers.length || computes || !checks.every(isTypeCheck)) return 'compares';
  return !checks.length || !checks.some(isOwnType) ? 'agrees' : 'checks-own-type';
}

/** A test of a value's type, identity or presence, which says nothing of its state. */
function isTypeCheck(node: Node): boolean {
  if (node.kind === 'call') return TYPE_CHECK.test(lastName(node) ?? '');
  if (node.kind !== 'operation') return false;
  const { operator, operands } = node;
  if (/^(?:!|&&|\|\|)$/.test(operator)) return operands.every(isTypeCheck);
  if (operator !== '==' && operator !== '!=') return operator === 'instanceof';
  return (
    contains(operands, (part) => TYPE_CHECK.test(lastName(part) ?? '') || isOperation(part, 'typeof')) ||
    (operands.every((part) => part.kind === 'name' || part.kind === 'literal') &&
      /\b(?:this|self|null)\b/.test(wordsIn(operands)))
  );
}
