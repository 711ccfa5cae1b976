/** Finds a comparison whose two sides now both pass through something that hides their differences. */
import type { Check } from '../../../syntax/tests/facts.ts';
import { keyOf, partsOf } from '../../../syntax/tests/terms.ts';
import type { Node } from '../../../syntax/tree.ts';
import { lastName } from '../../../syntax/walk.ts';
import { partsOfName } from './collections.ts';
import type { Fault } from './loss.ts';
import { subjectOf } from './profile.ts';

const LOSES_CONTENT = /^(len|length|size|type|bool|Boolean|keys|TypeOf|getClass|[aA]bs)$/;
const LOSES_ORDER = /^(sorted|set|frozenset|Counter|Set|HashSet|sort|toSorted)$/;
const ORDERS = /^(sort|sorted|ordered|rank|ranked)$/;
const SORTS = /^(sort(\.\w+)?|slices\.Sort\w*|Collections\.sort)$/;

function innerOf(view: Node | undefined): Node | undefined {
  if (view?.kind === 'member') return view.object;
  return view?.kind === 'call' ? (view.args[0] ?? innerOf(view.callee)) : undefined;
}

/** The view that a check takes of both its sides, and the value that it takes it of. */
export function blurOf({ subject, expected }: Check): { name: string; of: Node } | undefined {
  const [name = '', of] = [lastName(subject), innerOf(subject)];
  const isShared = name === lastName(expected) || (name === 'len' && /^(length|size)$/.test(lastName(expected) ?? ''));
  return of && isShared && (LOSES_CONTENT.test(name) || LOSES_ORDER.test(name)) ? { name, of } : undefined;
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
    LOSES_CONTENT.test(blur.name) &&
    blur.name !== lastName(before.subject) &&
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
