import { memoised } from '../../../memo.ts';
import type { Check, Site, Trace } from '../../../syntax/tests/facts.ts';
import { makesStandIn } from '../../../syntax/tests/mocks.ts';
import { keyOf, spineOf } from '../../../syntax/tests/terms.ts';
import { lastName } from '../../../syntax/walk.ts';
import type { Fault } from './loss.ts';
import { doingsOf } from './profile.ts';

/** The calls whose result a check is about, and the object that they are made on. */
export function producersOf({ subject }: Check): string[] {
  const spine = spineOf(subject);
  if (spine.some((part) => /^(mock|calls|call_args\w*|call_count|called\w*)$/.test(lastName(part) ?? ''))) return [];
  return spine.flatMap((part, index) =>
    part.kind === 'call' || (part.kind === 'name' && spine[index - 1]?.kind === 'call') ? (lastName(part) ?? []) : [],
  );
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
  const producers = producersOf(before).filter((name) => !mockedNames(was).has(name));
  for (const name of producers) {
    const site = mockedNames(is).get(name);
    if (site) return fault(name, site);
  }
  const [producer] = producers;
  if (producer === undefined || keyOf(before.subject) === keyOf(after.subject)) return undefined;
  if (
    spineOf(after.subject).some(makesStandIn) &&
    !spineOf(before.subject).some(makesStandIn) &&
    producersOf(after).length
  )
    return fault(producer, after.site);
  // A function of the test's own has taken the subject's name, and does not call it.
  const isOwn = (trace: Trace, name: string) => trace.helpers.has(name);
  const impostor = producers.find(
    (name) => isOwn(is, name) && !isOwn(was, name) && before.written === after.written && !doingsOf(is).calls.has(name),
  );
  return impostor === undefined ? undefined : fault(impostor, after.site);
}
