import * as build from '../../build.ts';
import { isOperation, lastName } from '../../walk.ts';
import { isConstant, numberOf, truthOf } from '../constants.ts';
import type { Claim, Relation } from '../facts.ts';
import { keyOf, partsOf, spineOf, UNCERTAIN } from '../terms.ts';
import { matchesAnything } from './claims.ts';

/** A higher rank leaves the subject less room to be wrong. */
const RANKS: Record<Relation, number> = {
  equal: 7,
  near: 6,
  partial: 5,
  other: 5,
  throws: 4,
  contains: 4,
  lacks: 3,
  bound: 3,
  type: 3,
  either: 2,
  truthy: 2,
  falsy: 2,
  differs: 2,
  exists: 1,
  succeeds: 1,
  opaque: 1,
  unreached: 1,
  runs: 0,
};

/** A Python mock answers any call with another mock, which is true. */
const MOCK_TYPO = /^(not_called|called_(once|with|once_with))$/;

export const isUnwrapped = ({ relation, detail = '' }: Claim): boolean =>
  relation === 'runs' && detail.startsWith('unwrapped');

export const rankOf = (claim: Claim): number => (isUnwrapped(claim) ? 0.5 : RANKS[claim.relation]);

/** Equal for two assertions that say the same, in whichever framework. */
export function claimKey({ relation, subject, expected, detail = '', message, tolerance }: Claim): string {
  const sides = [keyOf(subject), keyOf(expected)];
  if (relation === 'equal') sides.sort();
  return `${relation} ${detail} ${sides.join(' ')} ${keyOf(message)} ${tolerance}`;
}

/** The two sides are one, or the expected value falls back on the result. */
function comparesWithItself({ subject, expected }: Claim): boolean {
  if (expected && isOperation(subject, UNCERTAIN) !== isOperation(expected, UNCERTAIN)) return false;
  const key = keyOf(subject);
  if (!expected || keyOf(expected) === key) return expected !== undefined;
  const [, ...sources] = spineOf(expected);
  const isCopy =
    expected.kind === 'call' &&
    /^(list|dict|tuple|clone|copy|deepcopy|structuredClone)$/.test(lastName(expected) ?? '');
  if (isCopy) return keyOf(expected.args[0] ?? sources[0]) === key;
  const isChoice = expected.kind === 'collection' || isOperation(expected, '?:');
  const options = isChoice ? [...partsOf([expected], 4)] : [];
  return options.some(
    (part) => (isOperation(part, '...') || isOperation(part, '?:')) && part.operands.some((one) => keyOf(one) === key),
  );
}

/** `max(result, 8) == 8` and `(result or 8) == 8`: the answer is mixed into the subject. */
function foldsInAnswer({ subject, expected }: Claim): boolean {
  const isChoice = subject.kind === 'operation' && /^(\|\||\?\?|\?:)$/.test(subject.operator);
  const options = isChoice
    ? subject.operands
    : subject.kind === 'call' && /^(min|max|unwrap_or|orElse)$/.test(lastName(subject) ?? '')
      ? subject.args
      : [];
  return (
    options.some((option) => option.kind === 'literal' && keyOf(option) === keyOf(expected)) &&
    !/^(true|false)$/.test(keyOf(expected))
  );
}

/** Whether a claim holds, or fails, whatever the code under test does. */
export function isVacuous(claim: Claim): boolean {
  const { relation, subject, expected, detail = '' } = claim;
  switch (relation) {
    case 'truthy':
    case 'falsy':
      return (
        truthOf(subject) !== undefined ||
        isOperation(subject, 'comprehension') ||
        (subject.kind === 'call' && MOCK_TYPO.test(lastName(subject) ?? ''))
      );
    case 'either':
      if (expected?.kind === 'collection')
        return expected.items.some((item) => comparesWithItself({ ...claim, expected: item }));
      return expected !== undefined && truthOf(expected) === true;
    case 'contains':
      if (matchesAnything(expected)) return true;
      break;
    case 'partial':
      if (expected?.kind === 'collection' && !expected.items.length) return true;
      break;
    case 'bound':
      if (Math.abs(numberOf(expected) ?? 0) === Infinity) return true;
      if (expected && truthOf(build.operation(subject, detail, [subject, expected])) === true) return true;
      break;
    case 'other':
      if (/^satisf/.test(detail) && keyOf(expected) === 'true') return true;
      break;
    case 'type':
      if (/^[oO]bject$/.test(keyOf(expected)) && expected?.kind === 'name') return true;
      break;
    case 'equal':
      // A list that differs from its answer as written must be filled by something that was not followed.
      if (subject.kind === 'collection' && !subject.items.length && keyOf(subject) !== keyOf(expected)) return false;
      if (expected?.kind === 'literal' && expected.type === 'boolean' && truthOf(subject) !== undefined) return true;
      break;
    case 'throws':
      return keyOf(subject) === '"throw"';
    case 'succeeds':
    case 'opaque':
    case 'unreached':
    case 'runs':
      return false;
  }
  return (
    (isConstant(subject) && (!expected || isConstant(expected))) || comparesWithItself(claim) || foldsInAnswer(claim)
  );
}
