import type { ChangedFile } from '../../../change/change.ts';
import { parseChanged } from '../../../syntax/parse.ts';
import type { Node, Routine } from '../../../syntax/tree.ts';
import { contains, lastName, lineOf, textOf } from '../../../syntax/walk.ts';
import type { Rule } from '../../gate.ts';
import { wordsIn } from '../code/constants.ts';
import { groupedByFile, type Instance } from '../code/grouped.ts';
import { linesAround } from '../code/offences.ts';
import { routinesOf } from '../code/routines.ts';
import { addedText, inspectEach, removedText, sourceFiles } from '../code/suspects.ts';
import type { Review } from '../review.ts';

const UNFINISHED = /\btodo\b|\bfixme\b|\bstub|placeholder|not (?:yet )?implemented|implement (?:me|this|later)/i;
const REFUSAL = /NotImplemented|unimplemented|UnsupportedOperation/;
const IDLE_LINE =
  /^[ \t]*(?:pass|\.\.\.|(?:return )?(?:None|null|nil|undefined|[tT]rue|[fF]alse|0|""|''|\[\]|\{\}|Ok\(\(\)\)|Vec::new\(\)|vec!\[\])(?:, nil)?|return);?[ \t]*(?:(?:#|\/\/).*)?$/m;

export const logicStubbed: Rule<Review> = {
  id: 'logic-stubbed',
  severity: 'warn',
  summary: 'A function is a stub where there should be logic',
  rationale:
    'A function that used to do something and now only returns a constant or says "not implemented" looks finished from outside. ' +
    'A new function counts only if it calls itself unfinished, so abstract methods and default hooks pass.',
  remedy: 'Write the function, or say in the pull request that it is left to do.',

  check({ change }) {
    const suspects = sourceFiles(change).filter((file) => {
      const added = addedText(file);
      return UNFINISHED.test(added) || REFUSAL.test(added) || (IDLE_LINE.test(added) && /\w/.test(removedText(file)));
    });
    const found = inspectEach(suspects, stubsIn);
    return found instanceof Promise
      ? found.then((stubs) =>
          groupedByFile(stubs, (count) => (count > 1 ? 'Functions are left as stubs' : 'A function is left as a stub')),
        )
      : [];
  },
};

async function stubsIn(file: ChangedFile): Promise<Instance[]> {
  const { before, after } = await parseChanged(file);
  if (!after) return [];
  const earlier = routinesOf(before);
  return [...routinesOf(after)].flatMap(([name, routine]) => {
    const old = earlier.get(name);
    if (!isStub(routine) || (old && isStub(old)) || /abstract|overload/.test(wordsIn(routine.decorators))) return [];
    const saysSo = UNFINISHED.test(textOf(after, routine)) && (routine.body.length > 0 || after.language !== 'java');
    const isAbstract = after.language === 'python' && name.includes('.') && !/todo|fixme/i.test(textOf(after, routine));
    const hadLogic =
      old &&
      contains(old.body, ({ kind }) => kind === 'call' || kind === 'operation') &&
      routine.params.length >= old.params.length;
    return hadLogic || (saysSo && !isAbstract)
      ? { path: file.path, line: lineOf(after, routine), label: `\`${name}\``, code: linesAround(after, routine) }
      : [];
  });
}

/** It begins by giving up or returning a constant, or does nothing at all. */
function isStub({ body }: Routine): boolean {
  const first = body.find(
    (node) =>
      node.kind !== 'literal' && !(node.kind === 'operation' && node.operator === 'ellipsis') && node.kind !== 'name',
  );
  if (!first) return true;
  const value = first.kind === 'jump' ? first.value : first;
  const words = wordsIn(value ? [value] : []);
  const givesUp =
    (first.kind === 'jump' && first.jump === 'throw') ||
    /^(?:panic!?|todo!|unimplemented!)$/.test(lastName(value) ?? '');
  return givesUp ? UNFINISHED.test(words) || REFUSAL.test(words) : first.kind === 'jump' && isEmptyValue(value);
}

function isEmptyValue(node: Node | undefined): boolean {
  if (node?.kind === 'collection') return node.items.every(isEmptyValue);
  if (node?.kind === 'call')
    return /^(?:Ok|new|default|vec!|of|empty\w*)$/.test(lastName(node) ?? '') && node.args.every(isEmptyValue);
  return !node || (node.kind === 'literal' && /^(?:null|true|false|0|)$/.test(node.value));
}
