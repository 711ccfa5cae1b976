import { expect, test } from '@jest/globals';
import { parseShell } from '../../../src/syntax/shell/index.ts';
import { parseArguments } from '../../../src/syntax/shell/options.ts';
import { resolvePath } from '../../../src/syntax/shell/paths.ts';

const linesOf = (script: string, dialect?: 'windows') =>
  parseShell(script, { dialect })
    .commands.filter(({ program }) => program)
    .map(({ program, args }) => [program, ...args].join('|'));

test.each([
  ['wrappers', 'sudo -u app env A=1 timeout -s KILL 5 /usr/bin/make all', ['make|all']],
  ['a nested shell', `bash -lc 'a "b c"; d'`, ['a|b c', 'd']],
  ['a substitution', 'a "$(b `c`)"', ['c', 'b|`c`', 'a|$(b `c`)']],
  ['variables', 'X="a b"; c $X "$X" ${Y:-d} $Z', ['c|a|b|a b|d|$Z']],
  ['a variable set for one command', 'HOME=/tmp/h a; b $HOME', ['a', 'b|~']],
  ['braces and loops', 'for f in a b; do c $f.{x,y}; done', ['c|a.x|a.y|b.x|b.y']],
  ['a heredoc, which is text', "a <<'EOF'\nb $(c)\nEOF", ['a']],
  ['a script piped to a shell', "printf 'a\\nb' | sh", ['printf|a\\nb', 'a', 'b']],
  ['a lookup, which runs nothing', 'command -v a', ['command|-v|a']],
  ['what xargs is fed', 'echo a b | xargs c', ['echo|a|b', 'c|a|b']],
  ['what follows a syntax error', 'a )\nb', ['a', 'b']],
  ['CRLF', 'a b\r\nc\r\n', ['a|b', 'c']],
])('lists %s', (_, script, expected) => {
  expect(linesOf(script)).toEqual(expected);
});

test('reads PowerShell as far as its commands', () => {
  const script = 'if (Test-Path a) { Remove-Item "$env:USERPROFILE\\b" }\n& "C:\\x y\\node.exe" c';
  expect(linesOf(script, 'windows')).toEqual(['test-path|a', 'remove-item|~/b', 'node|c']);
});

test('follows the working directory, but not out of a subshell', () => {
  const { commands, cwd } = parseShell('cd a; (cd /b; x); pushd ../c; y; popd; z');
  expect(commands.filter(({ program }) => program.length === 1).map((command) => command.cwd)).toEqual([
    '/b',
    'c',
    'a',
  ]);
  expect(cwd).toBe('a');
});

test('links the stages of a pipeline, and keeps redirects and input', () => {
  const [first, second] = parseShell('a < in 2>&1 | b >> out <<< text').commands;
  expect(first).toMatchObject({ redirects: [{ mode: 'read', path: 'in' }], pipedInto: [{ program: 'b' }] });
  expect(second).toMatchObject({ redirects: [{ mode: 'append', path: 'out' }], input: 'text' });
  expect(second!.pipedFrom).toEqual([first]);
});

test.each([
  ['/a', 'b/../c/', '/a/c'],
  ['/a', 'D:\\x\\y', '/d/x/y'],
  ['~', '..', '/home'],
  ['a', '$OUT/b', '$OUT/b'],
  ['.', '../b', '../b'],
])('from %s, %s is %s', (directory, path, expected) => {
  expect(resolvePath(directory, path)).toBe(expected);
});

test('splits arguments as getopt does', () => {
  const { options, operands } = parseArguments(['-rfo', 'x', 'a', '--n=1', '--', '-b'], '-o');
  expect(Object.fromEntries(options)).toEqual({ '-r': [], '-f': [], '-o': ['x'], '--n': ['1'] });
  expect(operands).toEqual(['a', '-b']);
});

test.each(['$(', '"$(', '<(', "$(a ')' "])('a chain of unclosed %s is refused at its start', (opening) => {
  const { commands, incomplete } = parseShell(`first; echo ${opening.repeat(5_000)}`);
  expect(incomplete).toBe(true);
  expect(commands[0]!.program).toBe('first');
  expect(commands.every(({ text }) => text.length < 500)).toBe(true);
});

test.each([
  ['closed', `echo ${'$(a) '.repeat(200)}`],
  ['quoted', `echo '${'$('.repeat(200)}'`],
  ['in a heredoc', `cat <<'EOF'\n${'$(\n'.repeat(200)}EOF`],
])('many substitutions that are %s are read to the end', (_, script) => {
  const { commands, incomplete } = parseShell(`${script}\nlast`);
  expect([incomplete, commands.at(-1)!.program]).toEqual([false, 'last']);
});
