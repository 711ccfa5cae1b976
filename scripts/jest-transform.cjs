// eslint-disable-next-line @typescript-eslint/no-require-imports -- jest loads this file as CommonJS
const { transformSync } = require('esbuild');

exports.process = (source, sourcefile) =>
  transformSync(source, { loader: 'ts', format: 'esm', target: 'node20', sourcemap: 'inline', sourcefile });
