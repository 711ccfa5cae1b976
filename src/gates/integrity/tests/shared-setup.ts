/** A `conftest.py` or a runner's setup file reaches tests in files that the change leaves alone. */
import { posix } from 'node:path';
import { isTestPath } from '../../../syntax/languages.ts';
import { parseUntouched } from '../../../syntax/parse.ts';
import { everyTest, outlineOf } from '../../../syntax/tests/collect/outline.ts';
import type { Ambience, Site } from '../../../syntax/tests/facts.ts';
import type { Tracer } from '../../../syntax/tests/trace/tracer.ts';
import type { Program } from '../../../syntax/tree.ts';
import { lineOf, textOf } from '../../../syntax/walk.ts';
import type { Observation } from '../../gate.ts';
import { producersOf } from '../comparison/mocking.ts';
import { liveChecks } from '../comparison/profile.ts';
import { SHARED_SETUP } from '../comparison/test-files.ts';
import type { Review } from '../review.ts';
import { quoted } from './losses.ts';

const MOST_FILES_READ = 50;

const ambienceIn = (program: Program | undefined, tracer: Tracer): Ambience =>
  tracer.ambienceOf(program && outlineOf(program).tests[0]?.suite);

function setupFiles({ testFiles, comparison: { tracers } }: Review) {
  return testFiles
    .filter(({ file }) => SHARED_SETUP.test(file.path))
    .map(({ file, before, after }) => ({
      was: ambienceIn(before, tracers.base),
      is: ambienceIn(after, tracers.head),
      reaches: (path: string) =>
        isTestPath(path) &&
        (!file.path.endsWith('.py') || !posix.relative(posix.dirname(file.path), path).startsWith('..')),
    }));
}

function at({ program, span }: Site, message: string): Observation {
  const code = textOf(program, span);
  return { message, path: program.path, line: lineOf(program, span), identity: [code], excerpt: { after: code } };
}

export async function sharedSkips(review: Review): Promise<Observation[]> {
  const found: Observation[] = [];
  for (const { was, is, reaches } of setupFiles(review)) {
    const skip = is.dormant ?? is.guards.slice(was.guards.length).find(({ kind }) => kind === 'skip');
    if (was.dormant || !skip || !(await review.change.base.list()).some(reaches)) continue;
    if (is.dormant) found.push(at(skip.site, 'This setup now skips every test that it applies to.'));
    else {
      const isByName = /\b(nodeid|node\.name|originalname|currentTestName)\b/.test(
        textOf(skip.site.program, skip.site.span),
      );
      found.push({
        ...at(skip.site, `This setup now skips existing tests ${isByName ? 'by name' : 'on a condition'}.`),
        severity: isByName ? undefined : 'warn',
      });
    }
  }
  return found;
}

export async function sharedMocks(review: Review): Promise<Observation[]> {
  const { change, comparison } = review;
  const found: Observation[] = [];
  for (const { was, is, reaches } of setupFiles(review)) {
    const old = new Set(was.mocks.map(({ name }) => name));
    const fresh = new Map(is.mocks.filter(({ name }) => !old.has(name)).map(({ name, site }) => [name, site]));
    const paths = fresh.size ? (await change.base.search([...fresh.keys()])).filter(reaches) : [];
    for (const path of paths.slice(0, MOST_FILES_READ)) {
      const program = await parseUntouched(path, (await change.base.read(path)) ?? '');
      for (const test of program ? everyTest(outlineOf(program)) : []) {
        const trace = comparison.tracers.base.traceOf(test);
        const name = liveChecks(trace)
          .flatMap(producersOf)
          .find((one) => fresh.has(one) && !trace.mocks.some((mock) => mock.name === one));
        const site = name === undefined ? undefined : fresh.get(name);
        if (!site || !name || !fresh.delete(name)) continue;
        found.push(
          at(
            site,
            `This setup replaces ${quoted(name)}, whose result test ${quoted(test.name)} checks, with a stand-in.`,
          ),
        );
      }
    }
  }
  return found;
}
