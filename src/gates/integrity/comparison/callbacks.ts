/** Weighs a check that has moved into a function that may never be called. */
import { memoised } from '../../../memo.ts';
import type { Check, Guard } from '../../../syntax/tests/facts.ts';
import { certain, keyOf, spineOf } from '../../../syntax/tests/terms.ts';
import type { LanguageName, Node } from '../../../syntax/tree.ts';
import { contains, isOperation, lastName, valueNamed } from '../../../syntax/walk.ts';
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

/** Where the functions start that a test calls as methods of objects written out in it. */
const ownMethodsCalled = memoised(
  (acts: readonly Node[]) =>
    new Set(
      acts.flatMap((act) => {
        const object = act.kind === 'call' && act.callee.kind === 'member' ? certain(act.callee.object) : undefined;
        return (object?.kind === 'collection' && valueNamed(object.items, lastName(act) ?? '')?.start) || [];
      }),
    ),
);

/** What the test at head does, and the subjects that it checks outside any callback. */
export interface Surroundings {
  acts: readonly Node[];
  plainSubjects: ReadonlySet<string>;
}

function faultOfOne(
  { holders = [], site, term }: Guard,
  before: Check,
  { acts, plainSubjects }: Surroundings,
): Fault | undefined {
  const { language } = site.program;
  const isHeldBy = (names?: RegExp) => holders.some((name) => names?.test(name));
  const needsValue = isHeldBy(IF_PRESENT[language]);
  const isOptional =
    needsValue || isHeldBy(LISTENS) || (language !== 'java' && isHeldBy(ON_EVENT)) || isHeldBy(DETACHES);
  if (!isOptional && !isHeldBy(MAY_LISTEN) && !holders.some((name) => wasCalledWithout(name, before))) return undefined;
  const isKnownToRun =
    leavesSign(term) ||
    ownMethodsCalled(acts).has(term.start) ||
    (needsValue && spineOf(before.subject).some((part) => plainSubjects.has(keyOf(part))));
  return isOptional && !isKnownToRun
    ? { kind: 'unreachable', cause: site, because: 'it is now in a callback that nothing waits for' }
    : { kind: 'conditional', cause: site };
}

export const callbackFault = (guards: readonly Guard[], before: Check, around: Surroundings): Fault | undefined =>
  gravest(guards.map((guard) => faultOfOne(guard, before, around)));
