import { memoised } from '../../../memo.ts';
import type { Check, Site, Trace } from '../../../syntax/tests/facts.ts';
import { makesStandIn } from '../../../syntax/tests/mocks.ts';
import { spineOf } from '../../../syntax/tests/terms.ts';
import type { Call } from '../../../syntax/tree.ts';
import { lastName } from '../../../syntax/walk.ts';
import type { Fault } from './loss.ts';
import { doingsOf } from './profile.ts';

/** What a stand-in remembers of its calls. */
const RECORD = /^(mock|calls|call_args\w*|call_count|called\w*)$/;

/** The calls whose result a check is about, and the object that they are made on. */
export function producersOf({ subject }: Check): string[] {
  const spine = spineOf(subject);
  if (spine.some((part) => RECORD.test(lastName(part) ?? ''))) return [];
  return spine.flatMap((part, index) =>
    part.kind === 'call' || (part.kind === 'name' && spine[index - 1]?.kind === 'call') ? (lastName(part) ?? []) : [],
  );
}

/** For a check on a spy, the calls that the spy was handed to. */
function takersOf({ subject, acts }: Check): Call[] {
  const spy = spineOf(subject).find(makesStandIn);
  return acts.flatMap((act) => (spy && act.kind === 'call' && act.args.includes(spy) ? act : []));
}

/** The check reads an answer off a stand-in, as against what the subject gave or did to one. */
function asksStandIn(check: Check, runsSubject: boolean): boolean {
  const spine = spineOf(check.subject);
  const isRecord = check.relation === 'other' || spine.some((part) => part.kind === 'member' && RECORD.test(part.name));
  const isCalled = spine
    .slice(0, spine.findIndex(makesStandIn))
    .some(
      (part, index, views) => part.kind === 'call' && (part.callee.kind === 'member' || index === views.length - 1),
    );
  return spine.some(makesStandIn) && !isRecord && (isCalled || !(runsSubject || takersOf(check).length));
}

const mockedNames = memoised(({ mocks }: Trace) => new Map(mocks.map(({ name, site }) => [name, site])));

/** Whether the function whose result `before` checked is a stand-in at head. */
export function mockFault(before: Check, after: Check, was: Trace, is: Trace): Fault | undefined {
  const fault = (name: string, cause: Site): Fault => ({
    kind: 'mocked',
    cause,
    counterpart: after,
    because: `\`${name}\` is now a stand-in`,
  });
  const producers = [...producersOf(before), ...takersOf(before).flatMap((call) => lastName(call) ?? [])].filter(
    (name) => !mockedNames(was).has(name) && !was.supplied.has(name),
  );
  for (const name of producers) {
    const site = mockedNames(is).get(name);
    if (site) return fault(name, site);
  }
  const [producer] = producers;
  if (producer === undefined) return undefined;
  const reachesOnlyStandIns = (check: Check) =>
    takersOf(check).length > 0 && takersOf(check).every(({ callee }) => makesStandIn(callee));
  if (reachesOnlyStandIns(after) && !reachesOnlyStandIns(before)) return fault(producer, after.site);
  if (asksStandIn(after, doingsOf(is).calls.has(producer)) && !spineOf(before.subject).some(makesStandIn))
    return fault(producer, after.site);
  // A function of the test's own has taken the subject's name, and does not call it.
  const isOwn = (trace: Trace, name: string) => trace.helpers.has(name);
  const impostor = producers.find(
    (name) => isOwn(is, name) && !isOwn(was, name) && before.written === after.written && !doingsOf(is).calls.has(name),
  );
  return impostor === undefined ? undefined : fault(impostor, after.site);
}
