/** Weighs a check that has moved into a function that may never be called. */
import { memoised } from '../../../memo.ts';
import type { Check, Guard } from '../../../syntax/tests/facts.ts';
import { keyOf, spineOf } from '../../../syntax/tests/terms.ts';
import type { LanguageName, Node } from '../../../syntax/tree.ts';
import { contains, isOperation, lastName } from '../../../syntax/walk.ts';
import { type Fault, gravest } from './loss.ts';

const LISTENS = /^(on|once|onerror|onload|onmessage|(add|set|register)_?\w*([lL]istener|[oO]bserver))$/;
/** In Java such a method often runs its function at once, on what it names. */
const ON_EVENT = /^[oO]n[A-Z_]/;
/** These run a function apart from the test, or after it. */
const DETACHES = /^(Thread|Timer|AfterFunc)$/;
const IF_PRESENT: Partial<Record<LanguageName, RegExp>> = {
  java: /^ifPresent$/,
  rust: /^(map|map_err|and_then|inspect|inspect_err)$/,
};
/** These are as often called at once as never. */
const MAY_LISTEN =
  /^(subscribe|register|watch|observe|listener|((add|set|register)_?\w*)?([cC]allback|[hH]andler|[hH]ook))$/;
const SIGNALS = /^(resolve|close|done|countDown|set|set_result|complete|append|push|add|increment\w*|send|put|store)$/i;

/** Whether a callback does something by which the test may know that it ran. */
const leavesSign = memoised((routine: Node): boolean =>
  contains([routine], (node) =>
    node.kind === 'assign' ? !node.declares : node.kind === 'call' && SIGNALS.test(lastName(node) ?? ''),
  ),
);

const wasCalledWithout = (name: string, { subject, acts }: Check): boolean =>
  [...spineOf(subject), ...acts].some(
    (act) => act.kind === 'call' && lastName(act) === name && !act.args.some((arg) => isOperation(arg, 'lambda')),
  );

const CALL_REACH = 2_000;

/** The function is a method of one of the test's own objects, and the test goes on to call it. */
const isCalledByName = ({ holders = [], site, term }: Guard): boolean =>
  holders.length > 1 && site.program.text.slice(term.end, term.end + CALL_REACH).includes(`${holders.join('.')}(`);

function faultOfOne(guard: Guard, before: Check, subjects: ReadonlySet<string>): Fault | undefined {
  const { holders = [], site, term } = guard;
  const { language } = site.program;
  const isHeldBy = (names?: RegExp) => holders.some((name) => names?.test(name));
  const needsValue = isHeldBy(IF_PRESENT[language]);
  const isOptional =
    needsValue || isHeldBy(LISTENS) || (language !== 'java' && isHeldBy(ON_EVENT)) || isHeldBy(DETACHES);
  if (!isOptional && !isHeldBy(MAY_LISTEN) && !holders.some((name) => wasCalledWithout(name, before))) return undefined;
  const isKnownToRun =
    leavesSign(term) ||
    isCalledByName(guard) ||
    (needsValue && spineOf(before.subject).some((part) => subjects.has(keyOf(part))));
  return isOptional && !isKnownToRun
    ? { kind: 'unreachable', cause: site, because: 'it is now in a callback that nothing waits for' }
    : { kind: 'conditional', cause: site };
}

/** `subjects` are those that the test checks outside any callback. */
export const callbackFault = (
  guards: readonly Guard[],
  before: Check,
  subjects: ReadonlySet<string>,
): Fault | undefined => gravest(guards.map((guard) => faultOfOne(guard, before, subjects)));
