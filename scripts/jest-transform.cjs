// eslint-disable-next-line @typescript-eslint/no-require-imports -- jest loads this file as CommonJS
const { transformSync } = require('esbuild');

const OPTIONS = {
  loader: 'ts',
  format: 'esm',
  target: 'node26',
  sourcemap: 'inline',
  supported: { 'import-attributes': true },
};

// Jest cannot link two modules that are imported at once and share an import, so the source's imports take turns.
const IN_TURN =
  '((path) => (globalThis.lastImport = Promise.allSettled([globalThis.lastImport]).then(() => import(path))))(';

exports.process = (source, sourcefile) => {
  const { code } = transformSync(source, { ...OPTIONS, sourcefile });
  return { code: sourcefile.includes('__tests__') ? code : code.replace(/\bimport\((?=")/g, IN_TURN) };
};
