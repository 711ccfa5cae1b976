// Builds dist/ and docs/rules/. With --code-only it skips the type declarations and the pages, which are slow.
import { chmodSync, cpSync, rmSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';
import { bundleVerifierPage } from './bundle-verifier-page.mjs';

const shared = {
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20',
  minify: true,
  outdir: 'dist',
  outExtension: { '.js': '.mjs' },
  // Chunks sit one folder down, as src/syntax/ does, so both find the parsers at ../generated/.
  chunkNames: 'chunks/[name]-[hash]',
  // TypeScript, which typescript-estree brings, reads these as it loads and has no use for them here.
  define: { __filename: '"/aegis"', __dirname: '"/"' },
  banner: { js: "import{createRequire as __cr}from'node:module';const require=__cr(import.meta.url);" },
};

rmSync('dist', { recursive: true, force: true });
await build({ ...shared, entryPoints: { aegis: 'cli/main.ts', index: 'src/index.ts', action: 'src/action/main.ts' } });
chmodSync('dist/aegis.mjs', 0o755);
cpSync('src/generated', 'dist/generated', { recursive: true, filter: (path) => !/\.[jt]s$/.test(path) });
await bundleVerifierPage();

if (!process.argv.includes('--code-only')) {
  const { generateDtsBundle } = await import('dts-bundle-generator');
  const [types] = generateDtsBundle([
    { filePath: 'src/index.ts', output: { noBanner: true, exportReferencedTypes: false } },
  ]);
  writeFileSync('dist/index.d.mts', types);
  await import('./rule-pages.mjs');
}
