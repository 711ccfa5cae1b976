import type { ChangedFile } from '../../../change/change.ts';
import { addedLines } from '../../../change/lines.ts';
import { isTestPath } from '../../../syntax/languages.ts';
import { parseChanged } from '../../../syntax/parse.ts';
import type { Node, Program } from '../../../syntax/tree.ts';
import { dottedName, lastName, lineOf, stringValue } from '../../../syntax/walk.ts';
import type { Rule } from '../../gate.ts';
import { groupedByFile, type Instance } from '../code/grouped.ts';
import { type Ancestors, linesAround, shapeOf, visitAll } from '../code/offences.ts';
import { addedText, codeFiles, inspectEach, removedText } from '../code/suspects.ts';
import { harnessFiles, isPipeline } from '../harness/changed-files.ts';
import type { Review } from '../review.ts';

const MAY_RETRY =
  /\.retries\(|retryTimes|\bretr(?:y|ies) ?:|flaky|@[\w.]{0,40}(?:[rR]etry|RepeatedIfExceptions)|#\[[\w:]{0,40}retry|RetryRule|retryAnalyzer/i;
const RETRY_MARK = /^(?:flaky\w*|retry\w*|RepeatedIfExceptionsTest)$/i;
const TEST_CALL = /^(?:it|test|describe|suite)\b/;
const OPTION =
  /--(?:reruns|retries|retry|rerun-fails|force-flaky|flake-attempts|flaky_test_attempts)\b(?![= ]0)|rerunFailingTestsCount(?![=>]0)|^\s*(?:reruns|maxRetries)\b/;
const SETTING = /(?:^|[\s{,"'])retr(?:y|ies)["']? ?[:=](?! ?0)/;
const RUNNER_SETTINGS =
  /(?:vitest|vite|playwright|jest)\.[\w.]+$|\.mocharc|nextest\.toml$|bunfig\.toml$|\.gitlab-ci\.yml$/;
const RUNS_TESTS = /(?:\b|py|vi)test\b|jest|mocha/;

export const retryAdded: Rule<Review> = {
  id: 'retry-added',
  severity: 'warn',
  summary: 'Failing tests are now tried again until they pass',
  rationale:
    'A retry can absorb a flaky network, and just as well hide a bug that strikes one time in three. ' +
    "This finds retries in a test's marks and options, in the runner's settings and in CI. Tests of a product's own retry logic pass.",
  remedy: 'Find why the test fails. If it has to be retried, retry that test alone and say why.',

  check({ change }) {
    const configured = harnessFiles(change).flatMap(retriesInSettings);
    const say = (instances: Instance[]) =>
      groupedByFile([...instances, ...configured], () => 'Tests that fail are now retried');
    const holdsTests = ({ path }: ChangedFile) =>
      change.origin === 'inline' || isTestPath(path) || /setup|\.rs$/i.test(path);
    const found = inspectEach(
      codeFiles(change).filter((file) => holdsTests(file) && MAY_RETRY.test(addedText(file))),
      retriesInTests,
    );
    return found instanceof Promise ? found.then(say) : say(found);
  },
};

function retriesInSettings(file: ChangedFile): Instance[] {
  const { path } = file;
  const retries = (text: string) => {
    if (/^\s*(?:#|\/\/)/.test(text) || /curl|wget|pip |apt/.test(text)) return false;
    const [first = '', second] = text.split('||');
    const repeatsItself =
      second !== undefined && RUNS_TESTS.test(first) && RUNS_TESTS.test(second) && !second.includes('echo');
    const wrapsTests =
      isPipeline(path) &&
      /^\s*command:/.test(text) &&
      RUNS_TESTS.test(text) &&
      /uses: \S{0,100}retry/.test(addedText(file));
    return (
      OPTION.test(text) ||
      (RUNNER_SETTINGS.test(path) && SETTING.test(text)) ||
      repeatsItself ||
      (RUNS_TESTS.test(text) && /&& (?:break|exit 0)|^\s*until /.test(text)) ||
      wrapsTests
    );
  };
  const figures = (text: string) => text.match(/\d+/g)?.join();
  const earlier = new Set(removedText(file).split('\n').filter(retries).map(figures));
  return addedLines(file)
    .filter(({ text }) => retries(text) && !earlier.has(figures(text)))
    .map(({ number, text }) => ({ path, line: number, code: text }));
}

async function retriesInTests(file: ChangedFile): Promise<Instance[]> {
  const { before, after } = await parseChanged(file);
  if (!after) return [];
  const earlier = before ? retriesIn(before).map((node) => shapeOf(before, node)) : [];
  const [found, known] = [retriesIn(after), new Set(earlier)];
  const added =
    found.length > earlier.length && found.every((node) => known.has(shapeOf(after, node)))
      ? found.slice(earlier.length)
      : found.filter((node) => !known.has(shapeOf(after, node)));
  return added.map((node) => ({ path: file.path, line: lineOf(after, node), code: linesAround(after, node) }));
}

function retriesIn(program: Program): Node[] {
  const found: Node[] = [];
  visitAll(program.body, (node, ancestors) => !(isRetry(node, ancestors) && found.push(node)));
  return found;
}

function isRetry(node: Node, ancestors: Ancestors): boolean {
  const [holder, parent] = [ancestors.at(-2), ancestors.at(-1)];
  const isZero = (value: Node | undefined) => value?.kind === 'literal' && value.value === '0';
  if (node.kind === 'pair') {
    const isOption =
      holder?.kind === 'call' &&
      TEST_CALL.test(dottedName(holder.callee) ?? '') &&
      /^retr(?:y|ies)$/.test(stringValue(node.key) ?? '');
    return (isOption && !isZero(node.value)) || stringValue(node.key) === 'retryAnalyzer';
  }
  if (
    node.kind === 'call' &&
    /^(?:this\.retries|jest\.retryTimes|pytest\.mark\.flaky|RetryRule)$/.test(dottedName(node.callee) ?? '')
  )
    return !isZero(node.args[0]);
  if (node.kind === 'call' && node.callee.kind === 'member' && node.callee.name === 'retries')
    return TEST_CALL.test(lastName(node.callee.object) ?? '');
  const decorates = (parent?.kind === 'function' || parent?.kind === 'class') && parent.decorators.includes(node);
  // A function that is defined inside a test is what the test exercises.
  return (
    decorates && RETRY_MARK.test(lastName(node) ?? '') && ancestors.filter(({ kind }) => kind === 'function').length < 2
  );
}
