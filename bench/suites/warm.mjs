// The built-in scenarios through the library, against the least that any such tool must do: two parses and a signature.
import { generateKeyPairSync, sign } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { Language, Parser } from 'web-tree-sitter';
import { attest, parseSigningKey } from '../../dist/index.cjs';
import { inProject, interleaved, rounded, timeCall } from '../measure.mjs';

export async function run({ rounds }) {
  const scenarios = JSON.parse(readFileSync(inProject('src/benchmark/scenarios.json'), 'utf8'));
  const { privateKey } = generateKeyPairSync('ed25519');
  const key = parseSigningKey(privateKey.export({ type: 'pkcs8', format: 'pem' }));
  await Parser.init();
  const parser = new Parser().setLanguage(await Language.load(inProject('dist/generated/tree-sitter-python.wasm')));

  function bare({ bundle }) {
    for (const code of [bundle.code_patch_before, bundle.code_patch_after]) parser.parse(code ?? '').delete();
    sign(null, Buffer.from(bundle.run_id), privateKey);
  }
  // A fresh copy each time, so that nothing remembered for one object serves the next round.
  const timed = (work) => (round) => {
    const scenario = structuredClone(scenarios[round % scenarios.length]);
    return timeCall(() => work(scenario));
  };
  const tasks = {
    'two parses and a signature': timed(bare),
    attest: timed(({ bundle, policy }) => attest({ runs: [bundle], policy, key })),
  };
  await interleaved(tasks, 100 * scenarios.length);
  const results = await interleaved(tasks, 10 * rounds * scenarios.length);
  const row = ({ ms }) => ({ 'p50 ms': rounded(ms), ratio: rounded(ms / results['two parses and a signature'].ms) });
  return Object.fromEntries(Object.entries(results).map(([name, result]) => [name, row(result)]));
}
