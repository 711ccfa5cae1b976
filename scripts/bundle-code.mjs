// Builds the CLI, the library and the Action as CommonJS chunks that load on demand.
import { mkdirSync, writeFileSync } from 'node:fs';
import { build, transform } from 'esbuild';

const COMPACT = { platform: 'node', target: 'node20', minify: true, legalComments: 'none' };

/** Commander loads child_process for subcommands that are programs. Aegis has none, and it is a tenth of a short run. */
const withoutCommanderSpawning = {
  name: 'without-commander-spawning',
  setup(plugin) {
    plugin.onResolve({ filter: /^node:child_process$/ }, ({ importer, path }) =>
      /node_modules.commander/.test(importer) ? { path, namespace: 'unused' } : undefined,
    );
    plugin.onLoad({ filter: /^/, namespace: 'unused' }, () => ({ contents: '' }));
  },
};

/**
 * Node loads CommonJS about twice as fast as ES modules, and start-up is most of a short run.
 * esbuild splits only ES modules, so each chunk is split first and converted after. Returns the files that went in.
 */
export async function bundleCode() {
  const { outputFiles, metafile } = await build({
    ...COMPACT,
    entryPoints: { aegis: 'cli/main.ts', index: 'src/index.ts', action: 'src/action/main.ts' },
    bundle: true,
    splitting: true,
    format: 'esm',
    outdir: 'dist',
    outExtension: { '.js': '.cjs' },
    // Chunks sit one folder down, as src/syntax/ does, so both find the parsers at ../generated/.
    chunkNames: 'chunks/[name]-[hash]',
    // Its ES module build declares a `require` of its own, which would hide the one that the conversion calls.
    alias: { 'web-tree-sitter': './node_modules/web-tree-sitter/web-tree-sitter.cjs' },
    plugins: [withoutCommanderSpawning],
    metafile: true,
    write: false,
  });
  mkdirSync('dist/chunks', { recursive: true });
  await Promise.all(outputFiles.map(async ({ path, text }) => writeFileSync(path, await asCommonJs(text))));
  const inputs = Object.values(metafile.outputs).flatMap((output) => Object.entries(output.inputs));
  return inputs.filter(([, { bytesInOutput }]) => bytesInOutput).map(([path]) => path);
}

async function asCommonJs(text) {
  const ownUrl = text.includes('import.meta.url')
    ? 'var __url = require("node:url").pathToFileURL(__filename).href;'
    : '';
  // Left to esbuild, each import() of a chunk would copy all of its exports again.
  const direct = text.replace(/\bimport\(("\.[^"]+\.cjs")\)/g, 'Promise.resolve().then(()=>require($1))');
  const { code } = await transform(direct, {
    ...COMPACT,
    format: 'cjs',
    banner: `"use strict";${ownUrl}`,
    define: { 'import.meta.url': '__url' },
    supported: { 'dynamic-import': false },
  });
  return code;
}
