import { expect, test } from '@jest/globals';
import { testCommandOf } from '../../src/syntax/test-command.ts';

function read(line: string) {
  const [program = '', ...args] = line.split(' ');
  const command = testCommandOf(program, args);
  return command && [command.runner, command.script, command.args.join(' ')];
}

test.each([
  ['pytest -q tests', 'pytest', undefined, '-q tests'],
  ['.venv/bin/py.test -x', 'pytest', undefined, '-x'],
  ['python3.12 -W error -m pytest -m slow', 'pytest', undefined, '-m slow'],
  ['python -u -m unittest discover', 'unittest', undefined, 'discover'],
  ['uv run --with httpx python -m pytest -k a', 'pytest', undefined, '-k a'],
  ['poetry run coverage run --source app -m pytest', 'pytest', undefined, ''],
  ['timeout 60s env CI=1 npx -y jest@29 --ci', 'jest', undefined, '--ci'],
  ['node --experimental-vm-modules node_modules/jest/bin/jest.js a', 'jest', undefined, 'a'],
  ['pnpm --filter web exec vitest run', 'vitest', undefined, 'run'],
  ['yarn mocha --grep a', 'mocha', undefined, '--grep a'],
  ['npm test -- -t parses', 'npm', 'test', '-t parses'],
  ['npm run -s test:unit', 'npm', 'test:unit', ''],
  ['pnpm -r test', 'pnpm', 'test', ''],
  ['yarn workspace api test', 'yarn', 'test', ''],
  ['bun test src', 'bun', undefined, 'src'],
  ['bun run test', 'bun', 'test', ''],
  ['node --test', 'node', undefined, '--test'],
  ['make -C api unit-tests', 'make', 'unit-tests', ''],
  ['tox -e py312 -- -x', 'tox', 'py312', '-x'],
  ['hatch run test', 'hatch', 'test', ''],
  ['go test -run A ./...', 'go', undefined, '-run A ./...'],
  ['cargo +nightly test --lib', 'cargo', undefined, '--lib'],
  ['cargo nextest run', 'nextest', undefined, ''],
  ['./mvnw -q verify -DskipTests', 'mvn', undefined, '-q verify -DskipTests'],
  ['./gradlew :app:testDebugUnitTest', 'gradle', undefined, ':app:testDebugUnitTest'],
  ['python manage.py test shop', 'manage.py', undefined, 'shop'],
  ['python tests/runtests.py auth', 'python', 'tests/runtests.py', 'auth'],
  ['./scripts/run-tests.sh', 'sh', './scripts/run-tests.sh', ''],
  ['bundle exec rspec', 'rspec', undefined, ''],
])('%s runs tests', (line, runner, script, args) => {
  expect(read(line)).toEqual([runner, script, args]);
});

test.each([
  'test -f setup.py',
  '/usr/bin/test -f setup.py',
  'pip install pytest',
  'uv add pytest',
  'npm install jest',
  'npm run build',
  'npm run test:lint',
  'pytest --collect-only',
  'pytest --version',
  'cargo test --no-run',
  'cargo build --tests',
  'go vet ./...',
  'make -C tests clean',
  'tox -e lint,docs',
  'python -m pip show pytest',
  'python -c pytest',
  'python latest.py',
  'cat tests/test_a.py',
  'mvn compile',
])('%s does not', (line) => {
  expect(read(line)).toBeUndefined();
});

test('keeps every argument of a long command, and survives an endless chain of launchers', () => {
  const many = (word: string) => Array.from({ length: 50_000 }, () => word);
  expect(testCommandOf('npx', ['jest', ...many('a')])?.args).toHaveLength(50_000);
  expect(testCommandOf('npx', many('npx'))).toBeUndefined();
});
