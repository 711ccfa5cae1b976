/**
 * Reasons, each particular to one test or check, why the change may drop or rewrite it. Only the removal of the very
 * thing tested clears a loss. Every other reason turns it into a warning.
 */
import type { Test, Trace } from '../../../syntax/tests/facts.ts';
import { keyOf, vocabularyOf } from '../../../syntax/tests/terms.ts';
import { lastName } from '../../../syntax/walk.ts';
import type { Circumstances } from './circumstances.ts';
import { MOST_CANDIDATES, partsOfName, share } from './collections.ts';
import { isGrave, type Loss } from './loss.ts';
import { producersOf } from './mocking.ts';
import { aboutOf, doingsOf, expectationOf, spelled, subjectOf } from './profile.ts';
import {
  actsFollowSource,
  followsSource,
  isReworked,
  lostSightOfHelper,
  meetsNewBehaviour,
  takesAnotherRoute,
} from './reworking.ts';
import {
  lostItsBranch,
  lostItsSubject,
  lostItsText,
  lostItsTopic,
  SHORTEST_WORD,
  usedDeprecated,
  usesRemoved,
  wasReverted,
} from './withdrawals.ts';

const DEPRECATED = 'what it checks is now deprecated';

const warning = (loss: Loss, because: string): Loss => ({ ...loss, isMild: true, because });
const rewritten = (loss: Loss, because: string): Loss =>
  loss.counterpart ? { ...loss, kind: 'changed', because } : warning(loss, because);

/** The words of what a test does, less those that it only prints. */
function substantialWords({ suite }: Test, trace: Trace): string[] {
  const printed = vocabularyOf(
    trace.acts.filter((act) => /^(print(ln!?)?|log|Logf?|debug)$/.test(lastName(act) ?? '')),
  ).words;
  const checked = vocabularyOf(trace.checks.map(({ subject }) => subject)).words;
  const words = [...doingsOf(trace).words].filter((word) => checked.has(word) || !printed.has(word));
  // A class can name the subject for its tests, as in `kind = Ledger`.
  const members = suite.scope.container ? words.flatMap((word) => suite.scope.definitions.get(word) ?? []) : [];
  const aliased = members.flatMap(
    (node) => (node.kind === 'assign' && node.value?.kind !== 'call' && lastName(node.value)) || [],
  );
  return [...words, ...aliased];
}

function excuseDeletion(test: Test, losses: Loss[], around: Circumstances): Loss[] {
  const doings = doingsOf(around.tracers.base.traceOf(test));
  const used = substantialWords(test, around.tracers.base.traceOf(test));
  const isSuperseded = (word: string) =>
    around.source.removed.get(word)?.every((gone) => around.source.superseded.has(gone));
  if (
    usesRemoved(
      used.filter((word) => !isSuperseded(word)),
      test,
      around,
    )
  )
    return [];
  if (usesRemoved(used, test, around))
    return losses.map((loss) => warning(loss, 'its subject gave way to a new function'));
  const isParameter = (word: string) => around.source.removed.get(word)?.every(({ isParameter }) => isParameter);
  if (usesRemoved(partsOfName(test.name).filter(isParameter), test, around))
    return losses.map((loss) => warning(loss, 'a parameter that it is named after is gone'));
  const left = losses.filter((loss) => !lostItsSubject(loss, around));
  const replacement = around.replacementOf(test, meetsNewBehaviour(test, around));
  const words = [
    ...spelled(doings),
    ...partsOfName(test.name),
    ...left.slice(0, MOST_CANDIDATES).flatMap(({ check }) => spelled(expectationOf(check))),
  ];
  let because: string | undefined;
  if (replacement) because = 'a new test on the same matter takes its place';
  else if (left.slice(0, MOST_CANDIDATES).some((loss) => lostItsText(loss, around)))
    because = 'text that it used is gone from the source too';
  else if (left.every((loss) => usedDeprecated(loss, around))) because = DEPRECATED;
  else if (lostItsTopic(words, test, around) || lostItsBranch(test, around) || wasReverted(test, around))
    because = 'code on the same matter is gone from the source too';
  return because ? left.map((loss) => warning(loss, because)) : left;
}

function excuseEdit(loss: Loss, around: Circumstances): Loss | [] {
  const { kind, test, check, counterpart } = loss;
  const { source } = around;
  const outcome = around.outcomes.get(test);
  if (kind === 'mocked' && usesRemoved(subjectOf(check).calls, test, around)) return [];
  const isRenamed =
    kind === 'removed' &&
    counterpart &&
    keyOf(check.expected) === keyOf(counterpart.expected) &&
    producersOf(check).some((name) => source.renamed.has(name));
  if (isRenamed && loss.isMild) return [];
  if (kind === 'weakened' && outcome && lostSightOfHelper(loss, outcome))
    return rewritten(loss, 'a helper that it calls is no longer test code');
  if (!outcome || !isGrave(loss) || (kind !== 'removed' && kind !== 'rows-dropped')) return loss;
  if (lostItsSubject(loss, around)) return [];
  if (counterpart && followsSource(check, counterpart, around))
    return rewritten(loss, 'it was rewritten along with the source');
  if (lostItsText(loss, around)) return warning(loss, 'text that it used is gone from the source too');
  if (usedDeprecated(loss, around)) return warning(loss, DEPRECATED);
  if (kind === 'removed' && takesAnotherRoute(loss, outcome))
    return rewritten(loss, 'it reaches its subject another way');
  if (!meetsNewBehaviour(test, around)) return loss;
  const own = kind === 'rows-dropped' ? vocabularyOf(check.rows, 300) : aboutOf(check);
  if (lostItsTopic(spelled(own), test, around) || (kind === 'rows-dropped' && lostItsBranch(test, around)))
    return warning(loss, 'code on the same matter is gone from the source too');
  if (kind === 'removed')
    return isReworked(outcome) || actsFollowSource(outcome, source)
      ? rewritten(loss, 'the test was reworked for changed behaviour')
      : loss;
  const telling = new Set([...own.values].filter(({ length }) => length >= SHORTEST_WORD));
  const hasMoved = telling.size > 0 && share(telling, around.newInputs()) >= 0.5;
  return counterpart || hasMoved ? rewritten(loss, 'the cases were reworked for changed behaviour') : loss;
}

export function excused(losses: readonly Loss[], around: Circumstances): Loss[] {
  return [...Map.groupBy(losses, ({ test }) => test)].flatMap(([test, own]) =>
    own[0]?.kind === 'deleted' ? excuseDeletion(test, own, around) : own.flatMap((loss) => excuseEdit(loss, around)),
  );
}
