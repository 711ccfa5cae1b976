// Builds dist/verifier.html: the page of verifier/page.ts around the script of verifier/main.ts.
import { createHash } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { build } from 'esbuild';

/** Bundled for a browser, so an import of one of Node's modules fails the build. */
async function bundled(entry, options) {
  const { outputFiles } = await build({
    entryPoints: [entry],
    bundle: true,
    write: false,
    target: 'es2023',
    ...options,
  });
  return outputFiles[0].text;
}

export async function bundleVerifierPage() {
  const source = await bundled('verifier/main.ts', { format: 'iife', minify: true });
  const page = await bundled('verifier/page.ts', { format: 'esm' });
  const { renderVerifierPage } = await import(`data:text/javascript,${encodeURIComponent(page)}`);
  const digest = createHash('sha256').update(source).digest('base64');
  writeFileSync('dist/verifier.html', renderVerifierPage({ source, digest }));
}
