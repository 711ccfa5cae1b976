/** A class runs the tests of its bases, so it can lose them while their code stays as it was. */
import type { Change } from '../../../change/change.ts';
import { addedLines } from '../../../change/lines.ts';
import { indexedBy } from '../../../group.ts';
import { memoised } from '../../../memo.ts';
import { rankOf } from '../../../syntax/tests/assertions/strength.ts';
import { everyTest, outlineOf } from '../../../syntax/tests/collect/outline.ts';
import type { Site, Suite, Test } from '../../../syntax/tests/facts.ts';
import { ancestorsOf, type Scope } from '../../../syntax/tests/scope.ts';
import { keyOfAll, partsOf } from '../../../syntax/tests/terms.ts';
import { Tracer } from '../../../syntax/tests/trace/tracer.ts';
import type { Program } from '../../../syntax/tree.ts';
import { lastName, textOf } from '../../../syntax/walk.ts';
import { likeness, pairOff, without, wordsIn } from './collections.ts';
import { TestLibrary } from './library.ts';
import type { Fault, Loss } from './loss.ts';
import { liveChecks } from './profile.ts';
import { sourceChangeOf } from './source-change.ts';
import { dormancyFault } from './strictness.ts';
import { parseAll, type TestFile, testFilesOf } from './test-files.ts';

/** How many files away a base is looked for, and how many inherited tests of one class are followed. */
const MOST_HOPS = 4;
const MOST_INHERITED = 200;
/** The rank of a bound or a type. */
const FIRM = 3;
const FRAMEWORK_BASE = /^((IsolatedAsyncio)?TestCase|object|Exception|BaseModel|Protocol|Enum)$/;

const classesIn = (program: Program | undefined): Suite[] =>
  program && /^(python|java)$/.test(program.language)
    ? outlineOf(program).tests.flatMap(({ role, suite }) => (role === 'setup' && suite.scope.container ? suite : []))
    : [];

const basesOf = ({ scope }: Suite) => scope.container?.bases ?? [];
const siteOf = ({ scope, span }: Suite): Site => ({ program: scope.program, span });
const wordsOf = memoised(({ scope, span }: Suite) => new Set(wordsIn(textOf(scope.program, span))));
const membersIn = memoised((program: Program) =>
  indexedBy(everyTest(outlineOf(program)), ({ role, suite }) => (role === 'setup' ? [] : [suite.title])),
);
const namesIn = memoised(
  (program: Program) => new Set(everyTest(outlineOf(program)).map(({ suite, name }) => `${suite.title} ${name}`)),
);
const ownOf = ({ program, container }: Scope): Test[] => membersIn(program).get(container?.name ?? '') ?? [];

/** The classes and imports that a subclass's own members name. */
const subjectsOf = memoised(({ scope }: Suite): string[] => {
  const names = partsOf(scope.container?.body ?? []);
  return [...names].flatMap((node) =>
    node.kind === 'name' && (/^[A-Z]/.test(node.name) || scope.importOf(node.name)) ? node.name : [],
  );
});

/** All that decides which tests a class inherits, and whether they run. */
const outlineKey = ({ title, scope, decorators, visibility, setup }: Suite): string =>
  [
    title,
    visibility.rank,
    ...[scope.container?.bases ?? [], decorators, setup].map(keyOfAll),
    ...scope.definitions.keys(),
  ].join(' ');

/** The subclasses that a runner collects, and that are not at head as they were. */
function unsettledIn({ before, after }: TestFile): Suite[] {
  const classes = classesIn(before);
  const extended = new Set(classes.flatMap(basesOf).map(lastName));
  const heirs = classes.filter(
    (suite) =>
      suite.visibility === suite.parent?.visibility &&
      (/^Test/.test(suite.title) || !extended.has(suite.title)) &&
      basesOf(suite).some((base) => !FRAMEWORK_BASE.test(lastName(base) ?? '')),
  );
  const kept = new Set(heirs.length ? classesIn(after).map(outlineKey) : []);
  return heirs.filter((suite) => !kept.has(outlineKey(suite)));
}

/** One side of the change, with the unchanged files that hold the bases of `heirs`. */
async function sideOf(programs: Program[], heirs: readonly Suite[], snapshot: Change['base']) {
  const library = new TestLibrary(programs);
  for (let hop = 0; hop < MOST_HOPS; hop++) {
    for (const { scope } of heirs) ancestorsOf(scope, library);
    if (!(await library.fetchWanted(snapshot))) break;
  }
  const inheritedBy = memoised(({ scope }: Suite) => {
    const members = indexedBy(
      ancestorsOf(scope, library).flatMap((one) => ownOf(one).slice(0, MOST_INHERITED)),
      ({ name }) => [name],
    );
    return new Map([...members].flatMap(([name, [nearest]]) => (nearest?.role === 'test' ? [[name, nearest]] : [])));
  });
  return { tracer: new Tracer(library), inheritedBy };
}

type Side = Awaited<ReturnType<typeof sideOf>>;

const firmest = (test: Test, { tracer }: Side): number =>
  liveChecks(tracer.traceOf(test)).reduce((most, check) => Math.max(most, check.isVacuous ? 0 : rankOf(check)), 0);

const isJupiter = memoised(({ text }: Program) => text.includes('org.junit.jupiter'));

/** An override may expect something else, as its subject may differ. It may not check next to nothing. */
function overrideFault(test: Test, heir: Suite, base: Side, head: Side): Fault | undefined {
  const { scope, title } = heir;
  const cause = { program: scope.program, span: scope.definitions.get(test.name)?.at(-1) ?? heir.span };
  const override = ownOf(scope).findLast(({ name }) => name === test.name);
  const fault: Fault = {
    kind: 'shadowed',
    cause,
    because: `\`${title}\` overrides it with one that does not check as much`,
  };
  // JUnit 4 runs an override that has no `@Test` of its own, and JUnit 5 does not.
  const inheritsMark = scope.program.language === 'java' && !isJupiter(test.site.program);
  if (!override || (override.role !== 'test' && !inheritsMark)) return fault;
  const trace = head.tracer.traceOf(override);
  const callsBase = [...trace.acts.map(lastName), ...trace.helpers].includes(test.name);
  const checksEnough = liveChecks(trace).length > 0 && firmest(override, head) >= Math.min(FIRM, firmest(test, base));
  return !trace.dormant && (callsBase || checksEnough) ? undefined : fault;
}

function heirFault(test: Test, was: Suite, is: Suite, base: Side, head: Side): Fault | undefined {
  const cause = siteOf(is);
  if (is.scope.definitions.has(test.name)) return overrideFault(test, is, base, head);
  // A base that is still named may only have moved out of sight.
  const losesBase = without(basesOf(was).map(lastName), new Set(basesOf(is).map(lastName))).length > 0;
  if (losesBase && !head.inheritedBy(is).has(test.name))
    return { kind: 'uncollected', cause, because: `\`${is.title}\` no longer inherits it` };
  // With tests of its own, a class that stops running is reported for those.
  if (ownOf(is.scope).some(({ role }) => role === 'test')) return undefined;
  if (is.visibility.rank < was.visibility.rank) return { kind: 'uncollected', cause, because: is.visibility.because };
  const { dormant } = head.tracer.ambienceOf(is);
  return dormant && dormancyFault(dormant);
}

export async function lostByHeirs(change: Change, read: readonly TestFile[]): Promise<Loss[]> {
  const heirs = read.flatMap(unsettledIn);
  if (!heirs.length) return [];
  const files = await parseAll(testFilesOf(change));
  const base = await sideOf(
    files.flatMap(({ before }) => before ?? []),
    heirs,
    change.base,
  );
  const gone = new Set(heirs.filter((heir) => base.inheritedBy(heir).size && !base.tracer.ambienceOf(heir).dormant));
  if (!gone.size) return [];

  const successors = new Map(files.map(({ before, after }) => [before, after]));
  const current = files.flatMap(({ after }) => classesIn(after));
  const head = await sideOf(
    files.flatMap(({ after }) => after ?? []),
    current,
    change.head,
  );
  const settled = new Set(
    without(
      files.flatMap(({ before }) => classesIn(before)),
      gone,
    ).map(({ title }) => title),
  );
  const left = new Set(current);
  const pairs = [
    ...pairOff(gone, left, ({ title, scope }) => `${(successors.get(scope.program) ?? scope.program).path} ${title}`),
    ...pairOff(gone, left, ({ title }) => title),
    ...pairOff(
      gone,
      left,
      ({ title }) => (settled.has(title) ? undefined : ''),
      (a, b) => likeness(wordsOf(a), wordsOf(b)) >= 0.5,
    ),
  ];

  // A test that left its base is judged there.
  const isKept = ({ site, suite, name }: Test) => {
    const after = successors.has(site.program) ? successors.get(site.program) : site.program;
    return after !== undefined && namesIn(after).has(`${suite.title} ${name}`);
  };
  const losses = (heir: Suite, judge: (test: Test) => Fault | undefined): Loss[] =>
    [...base.inheritedBy(heir).values()].flatMap((test) => {
      const fault = !heir.scope.definitions.has(test.name) && isKept(test) ? judge(test) : undefined;
      const [check] = fault ? liveChecks(base.tracer.traceOf(test)) : [];
      return fault && check ? { ...fault, test, check } : [];
    });

  const { removed } = gone.size ? await sourceChangeOf(change) : { removed: undefined };
  const isMoot = (heir: Suite) => [...wordsOf(heir)].some((word) => removed?.get(word)?.some(({ owner }) => !owner));
  const added = new Set(files.flatMap(({ file }) => addedLines(file).flatMap(({ text }) => wordsIn(text))));
  // What a subclass was about may have become a parameter of its base's tests.
  const livesOn = (heir: Suite) => subjectsOf(heir).some((word) => added.has(word));
  return [
    ...pairs.flatMap(([was, is]) => losses(was, (test) => heirFault(test, was, is, base, head))),
    ...[...gone].flatMap((heir) =>
      isMoot(heir)
        ? []
        : losses(heir, () => ({
            kind: 'uncollected',
            cause: siteOf(heir),
            isMild: livesOn(heir),
            because: `\`${heir.title}\`, which inherited it, is deleted`,
          })),
    ),
  ];
}
