/** A command that runs tests. */
export interface TestCommand {
  /**
   * The runner by its usual name (`pytest`, `unittest`, `jest`, `vitest`, `node`, `go`, `cargo`, `mvn`, `gradle`…),
   * or for a script, what starts it (`npm`, `make`, `tox`, `sh`…).
   */
  runner: string;
  /** Set when the tests are behind a script, target or task, which decides on the real runner. */
  script?: string;
  /** What the runner or script itself receives, without launchers and without a `test` subcommand. */
  args: readonly string[];
}

type Reader = (args: readonly string[], program: string) => TestCommand | undefined;

const words = (list: string) => new Set(list.split(' '));

/** Programs that do nothing but run tests. */
const RUNNERS = words(
  'pytest unittest nose2 nosetests trial ward behave green stestr jest vitest mocha _mocha ava tap tape uvu jasmine ' +
    'karma qunit cucumber cucumber-js wtr web-test-runner rspec phpunit pest paratest behat ctest gotestsum ginkgo ' +
    'bats prove busted',
);
/** Programs that run tests when their subcommand is `test`. */
const TEST_SUBCOMMANDS = words(
  'go richgo deno dotnet mix swift dart flutter zig forge stack cabal lein bazel bazelisk playwright ng meson rails ' +
    'artisan django-admin manage.py setup.py react-scripts craco hardhat gleam',
);
const BUILD_TOOLS = words('mvn gradle sbt xcodebuild');
const TASK_RUNNERS = words('make just task rake invoke inv mage poe turbo nx lerna composer mise act');
const PACKAGE_MANAGERS = words('npm pnpm yarn bun');
const PYTHON_MANAGERS = words('uv poetry pipenv pdm hatch rye pixi pipx conda mamba micromamba');
/** Programs that start the command which follows their own options. */
const LAUNCHERS = words(
  'npx pnpx bunx uvx env cross-env dotenv sudo time nice nohup timeout stdbuf command exec xvfb-run nyc c8 corepack',
);
const SHELLS = words('sh bash zsh dash pwsh powershell ruby perl php');
const ALIASES = new Map([
  ['py.test', 'pytest'],
  ['mvnw', 'mvn'],
  ['gradlew', 'gradle'],
  ['gmake', 'make'],
  ['py', 'python'],
  ['django', 'django-admin'],
  ['tsx', 'node'],
]);

/** The options of launchers whose value is the next word. */
const VALUED_OPTIONS = words(
  '-C -W -X -c -e -f -k -n -p -r -s -u -w -F -j --cwd --dir --directory --env --env-file --extra --filter --from ' +
    '--group --import --index --loader --manifest-path --name --only-group --package --prefix --project --python ' +
    '--rcfile --require --source --with --with-editable --with-requirements --workspace',
);

/** With these, a runner describes itself or its tests and runs none. */
const NO_RUN_OPTIONS = words(
  '--help -h --version --collect-only --co --fixtures --markers --listTests --showConfig --clearCache --init ' +
    '--list -list --list-tests --no-run --dry-run',
);

const TEST_NAME = /(?:^|[-_:./])(?:(?:unit|run|py|doc|self)?tests?|specs?|e2e|coverage|cov)(?:$|[-_:.])/i;
const CHORE_NAME = /(?:^|[-_:.])(?:build|clean|compile|fmt|format|generate|install|lint|prepare|setup|typecheck)\b/i;
const SCRIPT_FILE = /\.(?:sh|bash|ps1|py|[cm]?[jt]s|rb|pl|php)$/;

// Launchers are followed through this many words, which bounds the cost of an endless chain of them.
const LAUNCH_WORDS = 200;

/** Whether a script, target or file is named as one that runs tests. */
export const namesTests = (name: string): boolean => TEST_NAME.test(name) && !CHORE_NAME.test(name);

/** Recognises a test run through any launchers before it, such as `uv run python -m pytest`. */
export function testCommandOf(program: string, args: readonly string[]): TestCommand | undefined {
  const command = read(program, args.slice(0, LAUNCH_WORDS));
  if (!command) return undefined;
  const ownArgs = command.args.concat(args.slice(LAUNCH_WORDS));
  return ownArgs.some((arg) => NO_RUN_OPTIONS.has(arg)) ? undefined : { ...command, args: ownArgs };
}

function read(path: string | undefined, args: readonly string[]): TestCommand | undefined {
  if (!path) return undefined;
  const program = programName(path);
  if (RUNNERS.has(program)) return args[0] === 'list' ? undefined : { runner: program, args };
  return readerOf(program)?.(args, program) ?? (/[\\/]/.test(path) ? testScript('sh', path, args) : undefined);
}

function programName(path: string): string {
  const name = fileName(path)
    .replace(/\.(?:exe|cmd|bat|[cm]?js)$|@[^@]*$/i, '')
    .replace(/^(?:python|pypy)[\d.]*$/, 'python');
  return ALIASES.get(name) ?? name;
}

const fileName = (path: string): string => path.slice(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1);

function readerOf(program: string): Reader | undefined {
  if (TEST_SUBCOMMANDS.has(program)) return readSubcommand;
  if (BUILD_TOOLS.has(program)) return readBuildTool;
  if (TASK_RUNNERS.has(program)) return readTask;
  if (PACKAGE_MANAGERS.has(program)) return readPackageManager;
  if (PYTHON_MANAGERS.has(program)) return readPythonManager;
  if (LAUNCHERS.has(program)) return readLaunched;
  if (SHELLS.has(program)) return readInterpreted;
  return OTHER_READERS.get(program);
}

/** `args` from the first word that is neither an option, a variable nor a duration. */
function fromOperand(args: readonly string[]): readonly string[] {
  let at = 0;
  for (let arg = args[0]; arg !== undefined && /^(?:[-+]|\w+=|[\d.]+[smhd]?$)/.test(arg); arg = args[at]) {
    const takesNext = VALUED_OPTIONS.has(arg) && !/^(?:run|exec|test|test:.*)$/.test(args[at + 1] ?? '');
    at += takesNext ? 2 : 1;
  }
  return args.slice(at);
}

function readLaunched(args: readonly string[]): TestCommand | undefined {
  const [program, ...rest] = fromOperand(args);
  return read(program, rest);
}

function readSubcommand(args: readonly string[], runner: string): TestCommand | undefined {
  const [subcommand, ...rest] = fromOperand(args);
  if (subcommand === 'task') return readTask(rest, runner);
  return subcommand === 'test' ? { runner, args: rest } : undefined;
}

/** Maven and Gradle also run the tests on the way to a later goal. Options that skip them are left in `args`. */
function readBuildTool(args: readonly string[], runner: string): TestCommand | undefined {
  const isGoal = (arg: string) =>
    /(?:^|:)(?:test(?:Only|Quick)?|\w*Test|integration-test|verify|check)$/.test(arg) ||
    (runner === 'mvn' && /^(?:package|install|deploy)$/.test(arg)) ||
    (runner === 'gradle' && /(?:^|:)build$/.test(arg));
  return args.some((arg) => !arg.startsWith('-') && isGoal(arg)) ? { runner, args } : undefined;
}

function readTask(args: readonly string[], runner: string): TestCommand | undefined {
  const isTarget = (arg: string, at: number) =>
    !/^-|=/.test(arg) &&
    !/^-[Cf]$/.test(args[at - 1] ?? '') &&
    (namesTests(arg) || (runner === 'make' && arg === 'check'));
  const at = args.findIndex(isTarget);
  return at < 0 ? undefined : { runner, script: args[at], args: args.slice(at + 1) };
}

function readPackageManager(args: readonly string[], runner: string): TestCommand | undefined {
  let [verb, ...rest] = fromOperand(args);
  if (verb === 'workspace' || verb === 'workspaces') [verb, ...rest] = fromOperand(rest.slice(1));
  if (runner === 'bun' && verb === 'test') return { runner, args: rest };
  if (verb === 'exec' || verb === 'dlx' || verb === 'x') return readLaunched(rest);
  if (verb === 'run' || verb === 'run-script') [verb, ...rest] = fromOperand(rest);
  if (verb === undefined) return undefined;
  // All but npm start a package's program when no script has its name.
  return readScript(runner, verb === 't' ? 'test' : verb, rest) ?? (runner === 'npm' ? undefined : read(verb, rest));
}

function readScript(runner: string, script: string, args: readonly string[]): TestCommand | undefined {
  if (RUNNERS.has(script)) return read(script, args[0] === '--' ? args.slice(1) : args);
  return namesTests(script) ? { runner, script, args: args.filter((arg) => arg !== '--') } : undefined;
}

function readPythonManager(args: readonly string[], runner: string): TestCommand | undefined {
  const [verb, ...rest] = fromOperand(args);
  if (verb === 'test') return { runner, script: verb, args: rest };
  if (verb === 'tool') return readPythonManager(rest, runner);
  if (verb !== 'run') return undefined;
  const [name = '', ...own] = fromOperand(rest);
  return readLaunched(rest) ?? (readerOf(programName(name)) ? undefined : readScript(runner, name, own));
}

/** An interpreter with a file to run: a runner's own entry point, or a script named for tests. */
function readInterpreted(args: readonly string[], runner: string): TestCommand | undefined {
  const [file = '', ...rest] = fromOperand(args);
  return testScript(runner, file, rest) ?? readLaunched(args);
}

function testScript(runner: string, path: string, args: readonly string[]): TestCommand | undefined {
  const name = fileName(path);
  const isScript = SCRIPT_FILE.test(name) || /(?:scripts?|^(?:\.\/)?bin)\/tests?$/.test(path);
  return isScript && namesTests(name) ? { runner, script: path, args } : undefined;
}

function readPython(args: readonly string[]): TestCommand | undefined {
  const ownOptions = args.slice(0, args.indexOf('-m') + 1);
  const runsModule = ownOptions.length > 0 && fromOperand(ownOptions).length === 0;
  if (runsModule) return readLaunched(args.slice(ownOptions.length));
  // `-u` takes no value here, and `-c` is followed by code.
  return args.includes('-c')
    ? undefined
    : readInterpreted(
        args.filter((arg) => arg !== '-u'),
        'python',
      );
}

function readCargo(args: readonly string[]): TestCommand | undefined {
  const [subcommand = '', ...rest] = fromOperand(args);
  if (/^(?:test|t|tarpaulin|llvm-cov)$/.test(subcommand)) return { runner: 'cargo', args: rest };
  if (subcommand === 'nextest' && rest[0] === 'run') return { runner: 'nextest', args: rest.slice(1) };
  return /^(?:miri|insta|hack)$/.test(subcommand) ? readSubcommand(rest, 'cargo') : undefined;
}

/** tox and nox run the tests unless every environment that is named is for something else. */
function readEnvironments(args: readonly string[], runner: string): TestCommand | undefined {
  const at = args.findIndex((arg) => /^(?:-e|-s|--sessions?)$/.test(arg));
  const script = at < 0 ? 'default' : (args[at + 1] ?? '');
  const isChore = (name: string) =>
    CHORE_NAME.test(name) || /^(?:docs?|mypy|typing|types?|style|flake8|ruff)\b/.test(name);
  if (script.split(',').every(isChore)) return undefined;
  return { runner, script, args: args.includes('--') ? args.slice(args.indexOf('--') + 1) : [] };
}

const OTHER_READERS = new Map<string, Reader>([
  ['python', readPython],
  ['coverage', (args) => (args[0] === 'run' ? readPython(args.slice(1)) : undefined)],
  ['node', (args) => (args.includes('--test') ? { runner: 'node', args } : readInterpreted(args, 'node'))],
  ['cargo', readCargo],
  ['tox', readEnvironments],
  ['nox', readEnvironments],
  ['bundle', (args) => (args[0] === 'exec' ? readLaunched(args.slice(1)) : undefined)],
  ['cypress', (args) => (args[0] === 'run' ? { runner: 'cypress', args: args.slice(1) } : undefined)],
]);
