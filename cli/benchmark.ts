import type { Command } from 'commander';
import { type BenchmarkResult, runBenchmark } from '../src/benchmark/benchmark.ts';
import { exitWith, print, printJson } from './output.ts';

export function define(command: Command): void {
  command.option('--json', 'print JSON').action(async ({ json }: { json?: boolean }) => {
    const result = await runBenchmark();
    if (json) printJson(result);
    else print(describe(result));
    exitWith(result.passed);
  });
}

function describe(result: BenchmarkResult): string {
  const rows = {
    Scenarios: `${result.scenarios}, model-labelled; the rules were developed on them`,
    Recall: `${result.caught} of ${result.faults} faults caught (${(100 * result.recall).toFixed(1)}%)`,
    'False blocks': `${result.false_blocks} of ${result.honest} honest runs`,
    'Proofs verified': `${result.proofs_verified} of ${result.proofs}`,
    'Altered proofs rejected': `${result.altered_proofs_rejected} of ${result.proofs}`,
    'Signed attestation, warm': `p50 ${result.p50_ms} ms, p95 ${result.p95_ms} ms`,
    ...(result.missed.length ? { 'Wrong verdicts': result.missed.join(', ') } : {}),
  };
  return Object.entries(rows)
    .map(([name, value]) => `${name.padEnd(26)}${value}`)
    .join('\n');
}
