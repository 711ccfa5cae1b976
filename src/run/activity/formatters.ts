import type { Command } from '../../syntax/shell/command.ts';
import { parseArguments } from '../../syntax/shell/options.ts';

const LAUNCHER = /^(?:npx|pnpx|bunx|uvx|uv|poetry|pdm|pipenv|pipx|npm|pnpm|yarn|python[\d.]*)$/;
const WRITES_WHEN_TOLD = /^(?:prettier|eslint|stylelint|gofmt|gofumpt|goimports|shfmt|clang-format|autopep8|yapf)$/;
const TOLD_TO_WRITE = /^(?:-w|-i|--write|--fix|--in-place)$/;
const WRITES_UNLESS_TOLD = /^(?:black|isort|rustfmt)$/;
const TOLD_TO_LOOK = /^--(?:check|diff)/;
const VALUED = '-c -l --config --ext --line-length --edition --profile --select';

/** The files that a formatter is told to rewrite. */
export function formattedBy({ program, args }: Command): string[] {
  const launched = LAUNCHER.test(program) ? parseArguments(args, '-p', true).operands : [program];
  const [name = '', ...own] = launched.slice(/^(?:run|exec|dlx)$/.test(launched[0] ?? '') ? 1 : 0);
  const given = name === program ? args : own;
  const has = (option: RegExp) => given.some((arg) => option.test(arg));
  if (WRITES_WHEN_TOLD.test(name)) return has(TOLD_TO_WRITE) ? parseArguments(given, '-c --config --ext').operands : [];
  const isRuff = name === 'ruff' && (given[0] === 'format' || given.includes('--fix'));
  if (!(isRuff || WRITES_UNLESS_TOLD.test(name)) || has(TOLD_TO_LOOK)) return [];
  return parseArguments(given, VALUED).operands.slice(isRuff ? 1 : 0);
}
