/** Finds a comparison whose two sides now both pass through something that hides their differences. */
import type { Check } from '../../../syntax/tests/facts.ts';
import { keyOf, partsOf } from '../../../syntax/tests/terms.ts';
import type { Node } from '../../../syntax/tree.ts';
import { isOperation, lastName } from '../../../syntax/walk.ts';
import { partsOfName } from './collections.ts';
import type { Fault } from './loss.ts';
import { subjectOf } from './profile.ts';

const SUMS_UP =
  /^(len|type|bool|Boolean|keys|TypeOf|getClass|discriminant|is_(some|none|ok|err)|[aA]bs|sign(um)?|quotient|remainder)$/;
const CUTS = /^(slice|substring|subList)$/;
const LOSES_ORDER = /^(sorted|set|frozenset|Counter|Set|HashSet|sort|toSorted)$/;
const ORDERS = /^(sort|sorted|ordered|rank|ranked)$/;
const SORTS = /^(sort(\.\w+)?|slices\.Sort\w*|Collections\.sort)$/;

const OPERATIONS: Record<string, string> = { '/': 'quotient', '//': 'quotient', '%': 'remainder' };

const losesContent = (name: string) => SUMS_UP.test(name) || CUTS.test(name);

/** A term as a named view of another. */
function viewIn(term: Node | undefined): { name: string; of: Node | undefined } {
  if (term?.kind === 'operation') {
    const [of, by] = term.operands;
    return { name: isOperation(by, 'slice') ? 'slice' : (OPERATIONS[term.operator] ?? ''), of };
  }
  const name = lastName(term)?.replace(/^(length|size)$/, 'len') ?? '';
  if (term?.kind !== 'call') return { name, of: term?.kind === 'member' ? term.object : undefined };
  const receiver = term.callee.kind === 'member' ? term.callee.object : undefined;
  return { name, of: CUTS.test(name) ? term.args[0] && receiver : (term.args[0] ?? receiver) };
}

/** The view that a check takes of both its sides, and the value that it takes it of. */
export function blurOf({ subject, expected }: Check): { name: string; of: Node } | undefined {
  const { name, of } = viewIn(subject);
  const hides = losesContent(name) || LOSES_ORDER.test(name);
  return of && hides && name === viewIn(expected).name ? { name, of } : undefined;
}

const ignoresOrder = (check: Check): boolean =>
  check.detail === 'in any order' ||
  LOSES_ORDER.test(blurOf(check)?.name ?? '') ||
  check.acts.some(
    (act) => act.kind === 'call' && SORTS.test(keyOf(act.callee)) && keyOf(act.args[0]) === keyOf(check.subject),
  );

/** An order is often left to chance, so to stop checking it only warns, unless it is what the subject is for. */
export function blurring(before: Check, after: Check): Fault | undefined {
  if (before.relation !== 'equal' || after.relation !== 'equal') return undefined;
  const blur = blurOf(after);
  if (
    blur &&
    losesContent(blur.name) &&
    blur.name !== viewIn(before.subject).name &&
    [...partsOf([blur.of], 4)].map(keyOf).includes(keyOf(before.subject))
  )
    return { kind: 'weakened', because: `it compares only the \`${blur.name}\` of the two values` };
  if (!ignoresOrder(after) || ignoresOrder(before) || LOSES_ORDER.test(lastName(before.subject) ?? ''))
    return undefined;
  const isAboutOrder = [...subjectOf(before).calls].some(
    (name) => !LOSES_ORDER.test(name) && partsOfName(name).some((part) => ORDERS.test(part)),
  );
  return { kind: 'weakened', because: 'it no longer checks the order', isMild: !isAboutOrder };
}
