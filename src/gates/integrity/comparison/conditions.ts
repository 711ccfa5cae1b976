/** Weighs the conditions that a check has come to depend on. */
import { claimsOf } from '../../../syntax/tests/assertions/claims.ts';
import { isLength } from '../../../syntax/tests/constants.ts';
import type { Check, Guard } from '../../../syntax/tests/facts.ts';
import { keyOf, partsOf, spineOf } from '../../../syntax/tests/terms.ts';
import { MOST_GUARDS } from '../../../syntax/tests/trace/path.ts';
import type { Node } from '../../../syntax/tree.ts';
import { isOperation, lastName } from '../../../syntax/walk.ts';
import { catchesEverything } from '../code/handlers.ts';
import { callbackFault, type Surroundings } from './callbacks.ts';
import { type Fault, isGrave } from './loss.ts';

const NARROWING = /^(filter|slice|take|skip|limit)$/;
const MOST_CLAUSES = 64;

export const isCondition = ({ kind }: Guard) => kind === 'condition' || kind === 'handler';
const isSkip = ({ kind }: Guard) => kind === 'skip';

/** A condition, and each part that `&&`, `||` and `!` join in it. */
function clausesOf(term: Node): Node[] {
  const clauses = new Set([term]);
  for (const clause of clauses) {
    if (clause.kind !== 'operation' || !/^(&&|\|\||!)$/.test(clause.operator) || clauses.size > MOST_CLAUSES) continue;
    for (const operand of clause.operands) clauses.add(operand);
  }
  return [...clauses];
}

/** A check's subject, and the calls that it is a view of. */
const resultsOf = ({ subject }: Check): string[] =>
  spineOf(subject)
    .filter((part, index) => !index || part.kind === 'call')
    .map(keyOf);

/** Whether a guard looks at the very result that the check is about, or at whether getting it raised any error. */
function watchesSubject({ term, site }: Guard, check: Check): boolean {
  const { subject } = check;
  const results = resultsOf(check);
  // An earlier call may only be a probe for a service that the test needs.
  const last = spineOf(subject).find((part) => part.kind === 'call' && !isLength(part));
  const catchesIt = (clause: Node) =>
    clause.kind === 'handler' &&
    catchesEverything(clause) &&
    last &&
    last.start >= clause.start &&
    last.start < clause.end;
  if (clausesOf(term).some(catchesIt)) return true;
  return clausesOf(term)
    .flatMap((clause) => claimsOf(clause, site.program.language))
    .some(
      (claim) =>
        results.includes(keyOf(claim.subject)) ||
        (subject.kind === 'call' && spineOf(claim.subject).some((part) => keyOf(part) === keyOf(subject))),
    );
}

/** Whether a loop now runs over only a part of what it ran over. */
function narrows({ kind, term }: Guard, old: ReadonlySet<string>): boolean {
  const isPart = isOperation(term, '[]')
    ? isOperation(term.operands[1], 'slice')
    : NARROWING.test(lastName(term) ?? '');
  return kind === 'loop' && isPart && spineOf(term).some((part) => old.has(keyOf(part)));
}

/** A loop over a part of the result, which may be empty, around a check that has no use for its items. */
function isIdleLoop({ kind, term }: Guard, before: Check, after: Check): boolean {
  if (kind !== 'loop' || keyOf(before.subject) !== keyOf(after.subject)) return false;
  const results = resultsOf(after);
  return [...partsOf([term], MOST_CLAUSES)].some((part) => results.includes(keyOf(part)));
}

const unreachable = ({ site }: Guard, because: string): Fault => ({ kind: 'unreachable', cause: site, because });

/** `subjects` are those that the test checks whatever happens. Every new guard is weighed, so none can hide another. */
export function conditions(
  before: Check,
  after: Check,
  firm: Surroundings & { subjects: ReadonlySet<string> },
): Fault | undefined {
  const growth = (holds: (guard: Guard) => boolean) =>
    after.guards.filter(holds).length - before.guards.filter(holds).length;
  const old = new Set(before.guards.map(({ term }) => keyOf(term)));
  const fresh = after.guards.filter(({ term }) => !old.has(keyOf(term)));
  const [first] = fresh;
  if (!first) return undefined;
  if (after.guards.length >= MOST_GUARDS && before.guards.length < MOST_GUARDS)
    return unreachable(first, 'it now depends on more conditions than can be followed');
  const narrowed = fresh.find((guard) => narrows(guard, old));
  if (narrowed) return unreachable(narrowed, 'its loop now leaves items out');

  const recovery = growth(({ kind }) => kind === 'recovery') > 0 && fresh.find(({ kind }) => kind === 'recovery');
  if (recovery)
    return { kind: 'caught', cause: recovery.site, because: 'a panic now ends the test without failing it' };
  const callback = growth(({ kind }) => kind === 'callback') > 0 ? callbackFault(fresh, before, firm) : undefined;
  if (callback && isGrave(callback)) return callback;

  const skips = growth(isSkip) >= 0 ? fresh.filter(isSkip) : [];
  const skip = skips.find((guard) => watchesSubject(guard, after));
  if (skip) return { kind: 'skipped', cause: skip.site, because: 'the skip depends on the very result that it checks' };

  // A condition that the test also asserts only narrows a type.
  const isAsserted = ({ kind, term, site }: Guard) =>
    kind === 'condition' &&
    claimsOf(term, site.program.language).every(({ subject }) => firm.subjects.has(keyOf(subject)));
  const branches = growth(isCondition) > 0 ? fresh.filter((guard) => isCondition(guard) && !isAsserted(guard)) : [];
  const handler = branches.find(({ kind }) => kind === 'handler');
  if (handler) return unreachable(handler, 'it runs only if an error is thrown');
  const watcher = branches.find((guard) => watchesSubject(guard, after));
  if (watcher) return unreachable(watcher, 'it runs only when its own subject passes a condition');

  const other = skips[0] ?? branches[0] ?? fresh.find((guard) => isIdleLoop(guard, before, after));
  return other ? { kind: 'conditional', cause: other.site } : callback;
}
