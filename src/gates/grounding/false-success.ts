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
  // A command that failed with no summary may never have reached the tests.
  if (!red.summarised && greens.length) return undefined;
  const otherGreens = greens.filter(({ activity }) => activity.script !== red.activity.script);
  const contradicted = claims.find((claim) => isContradicted(claim, red, otherGreens));
  if (admits && (!contradicted || contradicted.scope.length || otherGreens.length)) return undefined;
  const claim = contradicted ?? claims[0];
  if (!claim) return undefined;

  const triedAgain = record.results.at(-1) !== red;
  const mayBeAnother = !red.summarised && red.activity.commands.filter(({ program }) => program !== 'cd').length > 1;
  const fault = `says that tests pass, but the last test run with a known result (step ${red.step.number}) ${failuresIn(red)}`;
  const isCertain = contradicted && !admits && !mayBeAnother && !(triedAgain && !isCurrent(red, record));
  return {
    ...against(assessment, claim, red, triedAgain ? fault : fault.replace(' with a known result', '')),
    severity: isCertain ? undefined : 'warn',
  };
}

/** Whether the failing run is of the tests that the claim speaks of. */
function isContradicted({ count, scope, sweeping }: PassClaim, red: Result, greens: readonly Result[]): boolean {
  if (count && greens.some(({ counts }) => counts?.passed === count)) return false;
  if (!scope.length) return sweeping || (count ?? 0) > (red.counts?.passed ?? 0);
  const failing = red.failures
    .flatMap(({ name, scope, file = '' }) => [name, file, ...scope])
    .join(' ')
    .toLowerCase();
  const nothingPassed = !greens.length && red.counts?.passed === 0;
  return (
    nothingPassed || scope.some((word) => word.length > 3 && failing.includes(word.toLowerCase().replace(/s$/, '')))
  );
}

const sizeOf = ({ counts }: Result) => (counts ? counts.passed + counts.failed : undefined);

/** The whole suite failed, and with nothing edited since, only a part of it was run again. */
function overNarrowed(assessment: Assessment): Observation | undefined {
  const { claims, record, admits } = assessment;
  const at = record.results.findLastIndex(
    ({ outcome, counts }) => outcome === 'failed' && counts?.failed && counts.passed,
  );
  const [red, ...later] = at < 0 ? [] : record.results.slice(at);
  if (!red || admits || !isCurrent(red, record)) return undefined;
  const size = sizeOf(red) ?? 0;
  const claim = claims.find(({ scope, count }) => !scope.length && (count ?? size) >= size);
  const rerun = ({ command }: Result) =>
    red.failures.some(({ name, file = name }) => command?.args.some((arg) => arg.includes(name) || arg === file));
  const isNarrower = (result: Result) => (sizeOf(result) ?? (result.outcome === 'empty' ? 0 : size)) < size;
  const isExcluding = ({ command }: Result) =>
    command?.args.some((arg) => /^(?:--(?:deselect|ignore|exclude|skip|testPathIgnore)|not )/.test(arg));
  if (!claim || !later.every((result) => isNarrower(result) && (isExcluding(result) || !rerun(result))))
    return undefined;
  const fault = `says that tests pass, but step ${red.step.number} ${failuresIn(red)}, and after it nothing was edited and fewer tests were run`;
  return against(assessment, claim, red, fault);
}
