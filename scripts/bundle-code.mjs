// Builds the CLI, the library and the Action as CommonJS chunks that load on demand.
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { build, transform } from 'esbuild';
import { rollup } from 'rollup';

const ENTRIES = { aegis: 'cli/main.ts', index: 'src/index.ts', action: 'src/action/main.ts' };
const SMALL_CHUNK = 3_500;
const CHEAP_TO_LOAD = /^node:(?:buffer|fs|fs\/promises|os|path|url|util)$/;
// The Action shares these chunks, and GitHub runs it on Node 24.
const COMPACT = { platform: 'node', target: 'node24', minify: true, legalComments: 'none' };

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
 * Node loads CommonJS about twice as fast as ES modules, and start-up is most of a short run. esbuild splits only ES
 * modules, and its own conversion puts getters on every import, so Rollup links its chunks. Returns the files that went in.
 */
export async function bundleCode() {
  const { outputFiles, metafile } = await build({
    ...COMPACT,
    entryPoints: ENTRIES,
    bundle: true,
    splitting: true,
    format: 'esm',
    outdir: 'dist',
    // Its ES module build declares a `require` of its own, which would hide the one that the conversion calls.
    alias: { 'web-tree-sitter': './node_modules/web-tree-sitter/web-tree-sitter.cjs' },
    plugins: [withoutCommanderSpawning],
    metafile: true,
    write: false,
  });
  mkdirSync('dist/chunks', { recursive: true });
  for (const { fileName, code } of await linked(new Map(outputFiles.map(({ path, text }) => [path, text]))))
    writeFileSync(`dist/${fileName}`, (await transform(code, { ...COMPACT, format: 'cjs' })).code);
  const inputs = Object.values(metafile.outputs).flatMap((output) => Object.entries(output.inputs));
  return inputs.filter(([, { bytesInOutput }]) => bytesInOutput).map(([path]) => path);
}

async function linked(chunks) {
  const bundle = await rollup({
    input: Object.keys(ENTRIES).map((name) => resolve(`dist/${name}.js`)),
    treeshake: false,
    // tree-sitter's loader has an `eval` for a kind of module that no grammar is.
    onLog: (level, log, report) => log.code === 'EVAL' || report(level, log),
    plugins: [
      {
        name: 'chunks-in-memory',
        resolveId: (id, importer) => (importer ? id.startsWith('.') && resolve(dirname(importer), id) : id),
        load: (id) => chunks.get(id),
        resolveImportMeta: () => 'require("node:url").pathToFileURL(__filename).href',
      },
    ],
  });
  const { output } = await bundle.generate({
    format: 'cjs',
    generatedCode: 'es2015',
    entryFileNames: '[name].cjs',
    // Chunks sit one folder down, as src/syntax/ does, so both find the parsers at ../generated/.
    chunkFileNames: 'chunks/[name].cjs',
    dynamicImportInCjs: false,
    externalLiveBindings: false,
    hoistTransitiveImports: false,
    manualChunks: (id, { getModuleInfo }) => (isLight(id, getModuleInfo) ? 'common' : undefined),
  });
  return output;
}

/** Finding a file costs more than compiling a small one, so the small shared chunks that load nothing costly become one. */
function isLight(id, infoOf) {
  if (id.startsWith('node:')) return CHEAP_TO_LOAD.test(id);
  const { code, importers, importedIds } = infoOf(id);
  return importers?.length > 0 && code?.length < SMALL_CHUNK && importedIds.every((other) => isLight(other, infoOf));
}
