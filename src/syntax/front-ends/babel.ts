import { parse, type ParserPlugin } from '@babel/parser';
import type { TSESTree } from '@typescript-eslint/typescript-estree';
import type { Lowered } from '../tree.ts';
import { many } from './estree.ts';

function pluginsFor(path: string): ParserPlugin[] {
  const plugins: ParserPlugin[] = [['estree', { classFeatures: true }]];
  plugins.push('decorators', 'decoratorAutoAccessors', 'deferredImportEvaluation');
  plugins.push(/\.[cm]?tsx?$/.test(path) ? ['typescript', { dts: /\.d\.[cm]?ts$/.test(path) }] : 'flow');
  if (!/\.[cm]?ts$/.test(path)) plugins.push('jsx');
  return plugins;
}

/** Faults that Babel recovers from, such as a name declared twice, leave the tree whole and are not errors here. */
export function parseWithBabel(text: string, path: string): Lowered {
  try {
    const { program, comments } = parse(text, {
      sourceType: 'unambiguous',
      errorRecovery: true,
      attachComment: false,
      ranges: true,
      locations: false,
      createImportExpressions: true,
      allowReturnOutsideFunction: true,
      plugins: pluginsFor(path),
    });
    return {
      body: many(program as unknown as TSESTree.Program),
      comments: (comments ?? []).map(({ start = 0, end = 0 }) => ({ start, end })),
    };
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    return { body: [], comments: [], errorAt: (error as { pos?: number }).pos ?? 0 };
  }
}
