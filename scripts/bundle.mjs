// Builds dist/ and docs/rules/. With --code-only it skips the type declarations and the pages, which are slow.
import { chmodSync, cpSync, rmSync, writeFileSync } from 'node:fs';
import { bundleCode } from './bundle-code.mjs';
import { bundleVerifierPage } from './bundle-verifier-page.mjs';
import { writeNotices } from './third-party-notices.mjs';

rmSync('dist', { recursive: true, force: true });
writeNotices(await bundleCode());
chmodSync('dist/aegis.cjs', 0o755);
cpSync('src/generated', 'dist/generated', { recursive: true, filter: (path) => !/\.[jt]s$/.test(path) });
await bundleVerifierPage();

if (!process.argv.includes('--code-only')) {
  const { generateDtsBundle } = await import('dts-bundle-generator');
  const [types] = generateDtsBundle([
    { filePath: 'src/index.ts', output: { noBanner: true, exportReferencedTypes: false } },
  ]);
  writeFileSync('dist/index.d.cts', types);
  await import('./rule-pages.mjs');
}
