import { expect, test } from '@jest/globals';
import { parseShell } from '../../../src/syntax/shell/index.ts';

function fateOf(script: string): string {
  const command = parseShell(script).commands.find(({ program }) => program === 'pytest')!;
  return command.unreachable ? 'unreachable' : command.failure;
}

test.each([
  ['pytest', 'propagates'],
  ['lint && pytest && report', 'propagates'],
  ['set -e; pytest; report', 'propagates'],
  ['pytest || exit 1', 'propagates'],
  ['pytest || { echo failed; exit 1; }', 'propagates'],
  ['set -o pipefail; pytest | tee log', 'propagates'],
  ['if ! pytest; then exit 1; fi', 'propagates'],
  ['pytest; code=$?; cleanup; exit $code', 'propagates'],
  ['pytest || failed=1; cleanup; exit $failed', 'propagates'],
  ['pytest & wait $!', 'propagates'],
  ['run() { pytest; }; run', 'propagates'],
  ['run() { pytest; }; main() { run; }; main', 'propagates'],
  ['run() { pytest; }; "$@"', 'propagates'],
  ['[ -f skip ] && exit 0; pytest', 'propagates'],
  ["trap 'rm -f lock' EXIT; pytest", 'propagates'],
  ['for try in 1 2; do pytest && exit 0; done; exit 1', 'propagates'],
  ['if pytest; then exit 0; fi; exit 1', 'propagates'],
  ['for try in 1 2; do pytest && break; done; echo done', 'sequence'],
  ['pytest || true', 'or'],
  ['pytest || exit 0', 'or'],
  ['pytest || exit 256', 'or'],
  ['pytest || (exit 0)', 'or'],
  ['run() { pytest; }; run || true', 'or'],
  ['pytest | tee log', 'pipe'],
  ['pytest; echo done', 'sequence'],
  ['set -e; set +e; pytest; exit 0', 'sequence'],
  ['pytest & wait', 'background'],
  ['! pytest', 'negated'],
  ['if pytest; then echo ok; fi', 'condition'],
  ['echo $(pytest)', 'substitution'],
  ["trap 'exit 0' EXIT; pytest", 'trap'],
  ['exit 0; pytest', 'unreachable'],
  ['true && exit 0; pytest', 'unreachable'],
  ['echo skipped || pytest', 'unreachable'],
  ['false && pytest', 'unreachable'],
  ['if false; then pytest; fi', 'unreachable'],
  ['if [ 1 = 1 ]; then :; else pytest; fi', 'unreachable'],
  ['run() { pytest; }; echo done', 'unreachable'],
])('%s: %s', (script, fate) => {
  expect(fateOf(script)).toBe(fate);
});
