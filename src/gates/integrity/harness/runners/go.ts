import { Unmatchable } from '../../../../pattern.ts';
import { hasOption, parseArguments, valuesOf } from '../../../../syntax/shell/options.ts';
import { orElse, wordsOf } from '../formats/values.ts';
import type { Invocation } from '../invocations.ts';
import { folderOf, foldersUpFrom, inFolder, isUnder, type Project } from '../project.ts';
import { satisfies } from './expression.ts';
import { patternMatcher } from './matchers.ts';
import { filterOn, lastKnown, maskOn, NOTHING, type Selector } from './selection.ts';

const VALUED =
  '--run --skip --tags --count --timeout --p --parallel --cpu --coverprofile --covermode --coverpkg --bench --benchtime --exec ' +
  '--ldflags --gcflags --mod --o --shuffle --vet --fuzz --fuzztime --format --junitfile --jsonfile --packages';

export const go: Selector = async (invocation, project) => {
  const { runner, cwd, env } = invocation;
  // Go's options are whole words after one dash.
  const words = [...wordsOf(env.get('GOFLAGS')), ...invocation.args]
    .filter((word) => word !== '--')
    .map((word) => word.replace(/^--?(?:test\.)?(?=[a-zA-Z])/, '--'));
  const args = parseArguments(words, VALUED);
  if (hasOption(args, '--c --n --list') || valuesOf(args, '--count').at(-1) === '0') return NOTHING;

  const packages = orElse(
    [...args.operands, ...wordsOf(valuesOf(args, '--packages')[0])].filter((word) => !/^\$\w+$/.test(word)),
    [runner === 'go' ? '.' : './...'],
  );
  const module = /^module (\S+)/m.exec((await project.read(inFolder(cwd, 'go.mod'))) ?? '')?.[1] ?? '';
  const isInOwnModule = await moduleMatcher(invocation, project);
  const matchers = packages.map((pattern) => packageMatcher(pattern, cwd, module));
  const tags = valuesOf(args, '--tags').flatMap((list) => list.split(/[, ]/));
  const unbuilt = await filesLeftOutBy(tags, project);
  const [run, skip] = ['--run', '--skip'].map((option) => lastKnown(valuesOf(args, option)));
  const [isRun, isSkipped] = [run, skip].map((pattern) => nameMatcher(pattern ?? ''));
  const short = hasOption(args, '--short') ? 'short' : undefined;
  return {
    runsFile: (path) =>
      path.endsWith('_test.go') &&
      !unbuilt.has(path) &&
      isInOwnModule(path) &&
      matchers.some((matches) => matches(path)),
    filter: filterOn([run, skip, short], (_, { name, suites, text }) => {
      const outermost = suites[0] ?? name;
      return (
        !(run && !isRun?.(outermost)) &&
        !(skip && isSkipped?.(outermost)) &&
        !(short && text.includes('testing.Short()'))
      );
    }),
    mask: /\b(?:true|echo)$/.test(valuesOf(args, '--exec')[0] ?? '') ? maskOn('`-exec`', invocation) : undefined,
  };
};

/** Outside a workspace, a folder with a `go.mod` of its own is no part of the module around it. */
async function moduleMatcher({ cwd, isFolderKnown }: Invocation, project: Project): Promise<(path: string) => boolean> {
  const paths = await project.paths();
  const nearest = (folder: string, name: string) =>
    foldersUpFrom(folder).find((above) => paths.has(inFolder(above, name)));
  const root = isFolderKnown && !nearest(cwd, 'go.work') ? nearest(cwd, 'go.mod') : undefined;
  return (path) => root === undefined || nearest(folderOf(path), 'go.mod') === root;
}

/** `A/x|B/y` names subtests. Only the tests that hold them are compared. */
function nameMatcher(pattern: string): (name: string) => boolean {
  const source = pattern
    .replace(/\/[^|)]*/g, '')
    .replaceAll('\\A', '^')
    .replaceAll('\\z', '$')
    .replaceAll('(?P<', '(?<');
  const matches = patternMatcher([source]);
  return (name) => {
    // To JavaScript these are well formed too, and mean something else.
    if (/\\[QpP]|\\x\{|\[:\^?\w+:\]/.test(source)) throw new Unmatchable();
    return matches(name);
  };
}

function packageMatcher(pattern: string, cwd: string, module: string): (path: string) => boolean {
  if (/[$`]/.test(pattern)) {
    // The usual way to leave packages out: `$(go list ./... | grep -v name)`.
    const dropped = [
      ...pattern.matchAll(/grep (?:-E )?-[a-zA-Z]{0,3}v[a-zA-Z]{0,3} (?:-[eE] )?(?:'([^']*)'|"([^"]*)"|([^\s|)`]+))/g),
    ];
    const isDropped = patternMatcher(dropped.map((match) => match.slice(1).join('').replaceAll('\\|', '|')));
    return (path) => isUnder(cwd, path) && !isDropped(inFolder(module, folderOf(path)));
  }
  const target = inFolder(
    cwd,
    (module && pattern.startsWith(module) ? `.${pattern.slice(module.length)}` : pattern).replace(/\.\.\.$|^all$/, ''),
  );
  const recursive = /\.\.\.$|^all$/.test(pattern);
  return (path) =>
    recursive
      ? isUnder(target, path) &&
        !foldersUpFrom(folderOf(path)).some((folder) => /(?:^|\/)(?:testdata|vendor)$/.test(folder))
      : path === target || folderOf(path) === target;
}

const PLATFORM_TAG = /^(?:linux|unix|amd64|cgo|gc|go1\.\d+)$/;

/** The test files whose build constraint these tags do not meet. */
async function filesLeftOutBy(tags: readonly string[], project: Project): Promise<Set<string>> {
  const paths = [...(await project.paths())].filter((path) => path.endsWith('_test.go'));
  const texts = await Promise.all(paths.map((path) => project.read(path)));
  const isSet = (tag: string) =>
    tags.includes(tag) || PLATFORM_TAG.test(tag) || tags.some((given) => given.includes('$'));
  const constraintOf = (text = '') => /^\/\/go:build (.*)$/m.exec(text)?.[1]?.replace(/([&|])\1/g, '$1');
  return new Set(paths.filter((_, at) => !satisfies(constraintOf(texts[at]), isSet)));
}
