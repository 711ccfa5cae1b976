import type { Invocation } from '../invocations.ts';
import type { Project } from '../project.ts';
import { cargo } from './cargo.ts';
import { go } from './go.ts';
import { gradle } from './gradle.ts';
import { jest } from './jest.ts';
import { maven } from './maven.ts';
import { mocha } from './mocha.ts';
import { pytest } from './pytest.ts';
import { bun, byFileNames, node, playwright } from './runtimes.ts';
import type { Selection, Selector } from './selection.ts';
import { unittest } from './unittest.ts';
import { vitest } from './vitest.ts';

const SELECTORS = new Map<string, Selector>([
  ...Object.entries({ pytest, unittest, jest, vitest, mocha, node, bun, playwright, go, cargo, gradle }),
  ['manage.py', unittest],
  ['django-admin', unittest],
  ['react-scripts', jest],
  ['gotestsum', go],
  ['richgo', go],
  ['nextest', cargo],
  ['mvn', maven],
  ...['ava', 'tap', 'tape', 'borp', 'jasmine', 'deno'].map((runner): [string, Selector] => [runner, byFileNames]),
]);

/** Undefined for a runner whose way of choosing tests is not known. */
export const selectionOf = async (invocation: Invocation, project: Project): Promise<Selection | undefined> =>
  invocation.script === undefined ? SELECTORS.get(invocation.runner)?.(invocation, project) : undefined;

/** For each kind of settings file, the command that reads it, and what shows that the file is about that command. */
const SETTINGS_READERS: [file: RegExp, command: string, sign?: RegExp][] = [
  [/^(?:\.?pytest\.(?:ini|toml)|conftest\.py)$/, 'pytest'],
  [/^(?:pyproject\.toml|tox\.ini|setup\.cfg)$/, 'pytest', /^\[(?:tool[.:])?pytest/m],
  [/^jest\.config\.\w+$/, 'jest'],
  [/^package\.json$/, 'jest', /"jest": ?\{/],
  [/^package\.json$/, 'mocha', /"mocha": ?\{/],
  [/^vitest\.(?:config|workspace|projects)\.\w+$/, 'vitest'],
  [/^vite\.config\.\w+$/, 'vitest', /\btest: ?\{/],
  [/^\.mocharc\./, 'mocha'],
  [/^bunfig\.toml$/, 'bun test', /^\[test\]/m],
  [/^playwright\.config\.\w+$/, 'playwright test'],
  [/^Cargo\.toml$/, 'cargo test'],
  [/^pom\.xml$/, 'mvn test'],
  [/^maven\.config$/, 'cd .. && mvn test'],
  [/^build\.gradle/, 'gradle test'],
];

export const commandsReading = (name: string, text: string): string[] =>
  SETTINGS_READERS.filter(([file, , sign]) => file.test(name) && sign?.test(text) !== false).map(
    ([, command]) => command,
  );
