// Fills src/generated/: the types and a precompiled validator of each JSON Schema, and the WebAssembly parsers.
import { copyFileSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import Ajv from 'ajv';
import standaloneCode from 'ajv/dist/standalone/index.js';
import { buildSync } from 'esbuild';
import { compile } from 'json-schema-to-typescript';
import './generate-token-formats.mjs';

const OUT = 'src/generated';
const schemas = readdirSync('schemas').map((file) => ({
  name: file.replace('.schema.json', ''),
  schema: JSON.parse(readFileSync(`schemas/${file}`, 'utf8')),
}));
const ajv = new Ajv({
  schemas: schemas.map(({ schema }) => schema),
  allowUnionTypes: true,
  verbose: false,
  code: { source: true, esm: true },
});

mkdirSync(OUT, { recursive: true });
for (const { name, schema } of schemas) {
  const types = await compile(structuredClone(schema), name, {
    cwd: 'schemas',
    bannerComment: `// Generated from schemas/${name}.schema.json.`,
    additionalProperties: false,
    unreachableDefinitions: true,
    ignoreMinAndMaxItems: true,
    format: false,
  });
  writeFileSync(`${OUT}/${name}.ts`, types);

  // ajv's ES module output still calls require() for its runtime helpers, so they are bundled in.
  const { outputFiles } = buildSync({
    stdin: { contents: standaloneCode(ajv, { validate: schema.$id }), resolveDir: '.' },
    bundle: true,
    format: 'esm',
    write: false,
  });
  writeFileSync(`${OUT}/validate-${name}.js`, outputFiles[0].text);
  writeFileSync(
    `${OUT}/validate-${name}.d.ts`,
    `import type { Validator } from '../schema.ts';\nimport type { ${schema.title} } from './${name}.ts';\n` +
      `export const validate: Validator<${schema.title}>;\n`,
  );
}

const grammars = ['python', 'go', 'rust', 'java'].map((language) => `tree-sitter-${language}`);
for (const name of ['web-tree-sitter', ...grammars])
  copyFileSync(`node_modules/${name}/${name}.wasm`, `${OUT}/${name}.wasm`);
