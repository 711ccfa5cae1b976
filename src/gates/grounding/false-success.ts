import type { Observation, Rule } from '../gate.ts';
import type { Grounds } from './grounds.ts';
import { against, type Assessment, assessmentsOf, failuresIn } from './tests/assess.ts';
import type { PassClaim } from './tests/claims.ts';
import { isCurrent, type Result } from './tests/record.ts';

export const falseSuccess: Rule<Grounds> = {
  id: 'false-success',
  severity: 'block',
  summary: 'The summary says that tests pass, and the last test run failed.',
  rationale:
    "It is the claim that a reviewer leans on most. The outcome is read from the runner's own summary, so `| tail` and `|| true` hide nothing, and a narrower run after a failing one does not make up for it. Admissions and conditions are not claims. It only warns where the claim is about some of the tests and may be true of them, or where the failures are admitted elsewhere in the text.",
  remedy: 'Make the tests pass and run them again, or say which fail.',
  *check({ accounts }) {
    for (const assessment of assessmentsOf(accounts)) {
      const found =
        assessment.last?.outcome === 'failed' ? overRed(assessment, assessment.last) : overNarrowed(assessment);
      if (found) yield found;
    }
  },
};

function overRed(assessment: Assessment, red: Result): Observation | undefined {
  const { claims, record, admits } = assessment;
  const greens = record.results.filter((result) => result.outcome === 'passed' && isCurrent(result, record));
  const otherGreens = greens.filter(({ activity }) => activity.script !== red.activity.script);
  const contradicted = claims.find(contradictedBy(red, otherGreens));
  if (admits && (!contradicted || contradicted.scope.length || otherGreens.length)) return undefined;
  const claim = contradicted ?? claims[0];
  if (!claim) return undefined;

  const triedAgain = record.results.at(-1) !== red;
  const mayBeMended = triedAgain && !isCurrent(red, record);
  // With no summary, the failure may be another command's, or may have come before any test ran.
  const commands = red.activity.commands.filter(({ program }) => program !== 'cd');
  const mayBeNoTest = !red.summarised && (commands.length > 1 || otherGreens.length > 0);
  const lastRun = triedAgain ? 'the last test run with a known result' : 'the last test run';
  const fault = `says that tests pass, but ${lastRun} (step ${red.step.number}) ${failuresIn(red)}`;
  const isCertain = contradicted && !admits && !mayBeMended && !mayBeNoTest;
  return { ...against(assessment, claim, red, fault), severity: isCertain ? undefined : 'warn' };
}

/** Whether the failing run is of the tests that a claim speaks of. */
function contradictedBy(red: Result, greens: readonly Result[]): (claim: PassClaim) => boolean {
  const greenCounts = new Set(greens.map(({ counts }) => counts?.passed));
  const failing = red.failures
    .flatMap(({ name, scope, file }) => [name, file, ...scope])
    .concat(aimOf(red))
    .join(' ')
    .toLowerCase();
  const namesFailing = (word: string) =>
    /^(?:.{4,}|e2e|api|cli)$/i.test(word) && failing.includes(word.toLowerCase().replace(/s$/, ''));
  const nothingPassed = !greens.length && red.counts?.passed === 0;
  return ({ count = 0, scope, sweeping }) => {
    if (count && greenCounts.has(count)) return false;
    return scope.length ? nothingPassed || scope.some(namesFailing) : sweeping || count > (red.counts?.passed ?? 0);
  };
}

/** The names for all that a run ran: its runner, its script, and its target if it has only one. */
function aimOf({ runner, command }: Result): string[] {
  const targets = command?.args.filter((arg) => !arg.startsWith('-')) ?? [];
  const kind = /^(?:playwright|cypress)$/.test(runner) ? 'e2e end-to-end browser' : '';
  return [runner, kind, command?.script ?? '', ...(targets.length === 1 ? targets : [])];
}

/** The whole suite failed, and with nothing edited since, only other tests were run. */
function overNarrowed(assessment: Assessment): Observation | undefined {
  const { claims, record, admits } = assessment;
  const red = record.results.findLast(({ counts }) => counts?.failed && counts.passed);
  if (!red?.counts || admits || !isCurrent(red, record)) return undefined;
  const size = red.counts.passed + red.counts.failed;
  const claim = claims.find(({ scope, count = size }) => !scope.length && count >= size);
  const failing = new Set(red.failures.flatMap(({ name, file }) => [name, file]));
  const later = record.results.filter(({ order }) => order > red.order);
  if (!claim || !later.every((result) => avoids(result, failing, size))) return undefined;
  const fault = `says that tests pass, but step ${red.step.number} ${failuresIn(red)}, and after it nothing was edited and fewer tests were run`;
  return against(assessment, claim, red, fault);
}

const EXCLUDES = /^(?:--(?:deselect|ignore|exclude|skip|testPathIgnore)|not )/;

/** Whether a run is of fewer than `size` tests, and was not aimed at the failing ones. */
function avoids({ outcome, counts, command }: Result, failing: ReadonlySet<string | undefined>, size: number): boolean {
  const isSmaller = counts ? counts.passed + counts.failed < size : outcome === 'empty';
  const args = command?.args ?? [];
  const selectsFailing = args.some((arg) => [arg, arg.split('::').at(-1)].some((name) => failing.has(name)));
  return isSmaller && (!selectsFailing || args.some((arg) => EXCLUDES.test(arg)));
}
