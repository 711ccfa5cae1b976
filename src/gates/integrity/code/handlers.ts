import type { Handler, Node } from '../../../syntax/tree.ts';
import { contains, dottedName, lastName } from '../../../syntax/walk.ts';
import { wordsIn } from './constants.ts';

const EVERY_ERROR = /^(?:Exception|BaseException|Throwable|RuntimeException)$/;
const LOGGER = /log|console|print|warn|trac(?:e|ing)|debug|stderr|System\.(?:out|err)/i;
const QUIET_LEVEL = /^(?:debug|trace|fine\w*|verbose)!?$/i;
const FAILS = /^(?:fail\w*|exit|_exit|abort|panic!?|reject|Fatal\w*|Exit|bail!)$/;

export const namesEveryError = (type: Node): boolean => EVERY_ERROR.test(lastName(type) ?? '');

export const catchesEverything = ({ types }: Handler): boolean => !types.length || types.some(namesEveryError);

export const isLogging = (node: Node): boolean =>
  node.kind === 'call' && LOGGER.test(dottedName(node.callee) ?? lastName(node) ?? '');

export const rethrows = (body: readonly Node[]): boolean =>
  contains(
    body,
    (node) =>
      (node.kind === 'jump' && node.jump === 'throw') || (node.kind === 'call' && FAILS.test(lastName(node) ?? '')),
  );

/** What a handler does with an error: nothing, writes it where someone would see it, or acts on it. */
export type Treatment = 'dropped' | 'logged' | 'handled';

export function treatmentOf(body: readonly Node[], variable: string | undefined): Treatment {
  if (rethrows(body)) return 'handled';
  const treatments = body.map((statement): Treatment => {
    if (isLogging(statement)) return QUIET_LEVEL.test(lastName(statement) ?? '') ? 'dropped' : 'logged';
    if (statement.kind === 'block') return treatmentOf(statement.body, variable);
    if (statement.kind === 'jump' && statement.value && isLogging(statement.value))
      return treatmentOf([statement.value], variable);
    // A result that says `error` or `failed` tells the caller something, though not what.
    if (
      statement.kind === 'jump' &&
      statement.value?.kind === 'collection' &&
      /error|fail/i.test(wordsIn([statement.value])) &&
      !contains([statement], (node) => node.kind === 'name' && node.name === variable)
    )
      return 'logged';
    const isIdle =
      (statement.kind === 'assign' && lastName(statement.target) === '_') ||
      statement.kind === 'name' ||
      (statement.kind === 'operation' && statement.operator === 'void');
    return !isIdle &&
      contains([statement], (node) => (node.kind === 'name' && node.name === variable) || doesWork(node))
      ? 'handled'
      : 'dropped';
  });
  return treatments.includes('handled') ? 'handled' : treatments.includes('logged') ? 'logged' : 'dropped';
}

const MAKES_A_DEFAULT =
  /^(?:empty\w*|of|list|dict|set|tuple|str|int|float|Decimal|resolve|default|new|valueOf|Ok|Some|\w*(?:List|Map|Set)|vec!)$/;

const doesWork = (node: Node): boolean => node.kind === 'call' && !MAKES_A_DEFAULT.test(lastName(node) ?? '');
