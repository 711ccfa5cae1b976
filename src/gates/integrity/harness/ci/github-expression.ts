import { listOf, stringsOf, valueAt } from '../formats/values.ts';
import { UNKNOWN_VALUE } from './pipeline.ts';

export interface Contexts {
  env: ReadonlyMap<string, string>;
  inputs?: ReadonlyMap<string, string>;
  matrix?: unknown;
}

const EXPRESSION = /\$\{\{((?:[^{}]|\{\d+\})*)\}\}/g;

// GitHub makes no more jobs than this of one matrix.
const MATRIX_LIMIT = 256;

/** `texts` with their `${{ }}` expressions filled in, once for each combination of the matrix values in them. */
export function filledIn(texts: readonly string[], { env, inputs, matrix }: Contexts): string[][] {
  const fill = (text: string, valueOf: (expression: string) => string | undefined) =>
    text.replace(EXPRESSION, (whole, expression: string) => valueOf(expression.trim()) ?? whole);
  const known = (expression: string) => {
    if (expression === 'github.workspace') return '.';
    const [context, name = ''] = expression.split('.');
    return (context === 'env' ? env : context === 'inputs' ? inputs : undefined)?.get(name);
  };
  let variants = [texts.map((text) => fill(text, known))];
  const expressions = [...(variants[0] ?? []).join('\n').matchAll(EXPRESSION)].map(([, inside = '']) => inside.trim());
  for (const expression of new Set(expressions.filter((inside) => /^matrix\.[\w.-]+$/.test(inside)))) {
    const values = matrixValues(matrix, expression.split('.').slice(1));
    if (!values.length || variants.length * values.length > MATRIX_LIMIT) continue;
    variants = variants.flatMap((variant) =>
      values.map((value) => variant.map((text) => fill(text, (inside) => (inside === expression ? value : undefined)))),
    );
  }
  return variants.map((variant) => variant.map((text) => fill(text, () => UNKNOWN_VALUE)));
}

function matrixValues(matrix: unknown, [key = '', ...rest]: string[]): string[] {
  const listed = listOf(valueAt(matrix, key));
  const included = listOf(valueAt(matrix, 'include')).map((entry) => valueAt(entry, key));
  const values = stringsOf([...listed, ...included].map((value) => valueAt(value, ...rest)));
  // A key that only some entries of `include` set is empty for the other jobs.
  const isOptional =
    values.length > 0 && !listed.length && (included.includes(undefined) || Object.keys(matrix ?? {}).length > 1);
  return [...new Set(isOptional ? [...values, ''] : values)];
}
