import { parse, TSError } from '@typescript-eslint/typescript-estree';
import type { Lowered } from '../tree.ts';
import { many } from './estree.ts';

/** TypeScript's own parser: the last word on its syntax, and slow to load. */
export function parseWithTypeScript(text: string, path: string): Lowered {
  try {
    const program = parse(text, { filePath: path, range: true, comment: true, loggerFn: false });
    return { body: many(program), comments: program.comments.map(({ range: [start, end] }) => ({ start, end })) };
  } catch (error) {
    if (!(error instanceof TSError)) throw error;
    return { body: [], comments: [], errorAt: error.index };
  }
}
