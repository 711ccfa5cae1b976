/** What source code defines, and how two versions of a definition compare. */
import { indexedBy } from '../../../group.ts';
import { definedName } from '../../../syntax/tests/scope.ts';
import { keyOf, keyOfAll, partsOf, vocabularyOf } from '../../../syntax/tests/terms.ts';
import type { Node } from '../../../syntax/tree.ts';
import { lastName, opened, stringValue, walk } from '../../../syntax/walk.ts';
import { likeness, partsOfName, without } from './collections.ts';
import { moduleNameOf } from './library.ts';
import { spelled } from './profile.ts';

/** Something that source code offers by name. */
export interface Offering {
  name: string;
  /** Its class, or for a parameter its function. */
  owner?: string;
  path: string;
  node: Node;
  isParameter: boolean;
}

export const isTestCode = (node: Node): boolean =>
  (node.kind === 'function' || node.kind === 'class' || node.kind === 'block') &&
  (node.decorators?.some((one) => /test$|^cfg\(test\)/.test(keyOf(one))) === true ||
    (node.kind !== 'block' && /^(test_|Test[A-Z])/.test(node.name ?? '')));

function parametersOf(routine: Node & { kind: 'function' }, path: string, owner: string | undefined): Offering[] {
  const offerings: Offering[] = [];
  walk(routine.params, (node, parent) => {
    const name =
      node.kind === 'pair'
        ? stringValue(node.key)
        : parent?.kind !== 'assign' || parent.target === node
          ? lastName(node)
          : undefined;
    if (name) offerings.push({ name, owner, path, node, isParameter: true });
    return node.kind !== 'pair' && node.kind !== 'call';
  });
  return offerings;
}

/** `module.exports = function () {}` is known to its users by the function's name, or else by the module's. */
function defaultExportName(node: Node, path: string): string | undefined {
  if (node.kind !== 'assign' || keyOf(node.target) !== 'module.exports') return undefined;
  return node.value?.kind === 'function' || node.value?.kind === 'class'
    ? node.value.name || moduleNameOf(path)
    : undefined;
}

export function offeringsIn(nodes: readonly Node[], path: string, owner?: string): Offering[] {
  return opened(nodes).flatMap((node): Offering[] => {
    if (isTestCode(node)) return [];
    if (node.kind === 'block' || node.kind === 'try') return offeringsIn(node.body, path, owner);
    if (node.kind === 'if') return offeringsIn([...node.then, ...node.otherwise], path, owner);
    const name = (
      defaultExportName(node, path) ??
      definedName(node) ??
      (node.kind === 'assign' ? lastName(node.target) : node.kind === 'pair' ? stringValue(node.key) : undefined)
    )?.replace('!', '');
    const isReexport = /(^|\/)(__init__\.py|lib\.rs|mod\.rs)$/.test(path);
    if (
      !name ||
      (node.kind === 'import' && !isReexport) ||
      (node.kind === 'class' && node.form === 'impl' && !node.body.length)
    )
      return [];
    const value = node.kind === 'assign' || node.kind === 'pair' ? node.value : node;
    const own: Offering = {
      name,
      owner: (node.kind === 'function' && node.owner) || owner,
      path,
      node: value ?? node,
      isParameter: false,
    };
    if (value?.kind === 'class')
      return [...(value.form === 'impl' ? [] : [own]), ...offeringsIn(value.body, path, name)];
    if (value?.kind === 'collection')
      return [
        own,
        ...offeringsIn(
          value.items.filter(({ kind }) => kind === 'pair'),
          path,
          name,
        ),
      ];
    if (value?.kind !== 'function') return [own];
    const isConstructor = /^(__init__|constructor|new)$/.test(name);
    const fields = isConstructor
      ? offeringsIn(
          value.body.filter((one) => one.kind === 'assign' && one.target.kind === 'member'),
          path,
          owner,
        )
      : [];
    return [own, ...fields, ...parametersOf(value, path, isConstructor ? owner : name)];
  });
}

const contentOf = ({ node }: Offering): readonly Node[] =>
  node.kind === 'function' || node.kind === 'class' ? opened(node.body) : [node];

export function isRenaming(old: Offering, current: Offering): boolean {
  if (old.isParameter || current.isParameter)
    return old.isParameter === current.isParameter && old.owner === current.owner;
  if (old.node.kind !== current.node.kind) return false;
  const features = (offering: Offering) => {
    const { values, words } = vocabularyOf(contentOf(offering));
    return new Set([...values, ...words]);
  };
  return (
    keyOfAll(contentOf(old)) === keyOfAll(contentOf(current)) ||
    (features(old).size > 2 && likeness(features(old), features(current)) >= 0.75)
  );
}

/** A definition without its variables' names, its docstring, or the statements that do nothing. */
export function logicOf({ node }: Offering): string {
  const parts: string[] = [];
  const used = indexedBy(node.kind === 'class' ? [] : partsOf([node]), (part) =>
    part.kind === 'name' ? [part.name] : [],
  );
  walk(node.kind === 'class' ? [] : [node], (part, parent) => {
    const isStatement = parent?.kind === 'function' && parent.body.includes(part);
    const isUnused = part.kind === 'assign' && part.target.kind === 'name' && used.get(part.target.name)?.length === 1;
    if (isStatement && (part.kind === 'literal' || part.kind === 'name' || isUnused)) return false;
    const detail =
      part.kind === 'literal'
        ? part.value.split(' ').length > 2
          ? ''
          : part.value
        : part.kind === 'operation'
          ? part.operator
          : part.kind === 'call' || part.kind === 'member'
            ? lastName(part)
            : '';
    return parts.push(`${part.kind} ${detail}`);
  });
  return parts.join();
}

export interface Pruning {
  name: string;
  lostWords: Set<string>;
}

export function pruning({ name, node }: Offering, after: Offering): Pruning | undefined {
  if (node.kind !== 'function') return undefined;
  const [was, is] = [[...partsOf([node])], [...partsOf([after.node])]];
  const branches = (parts: Node[]) =>
    parts.filter((part) => part.kind === 'if' || part.kind === 'handler' || part.kind === 'loop').length;
  const effects = (parts: Node[]) => parts.filter(({ kind }) => kind === 'jump' || kind === 'assign').length;
  if (branches(is) >= branches(was) || effects(is) >= effects(was) || is.length >= was.length) return undefined;
  const parts = (one: Node) => [...vocabularyOf([one]).words].flatMap(partsOfName);
  return { name, lostWords: new Set(without(parts(node), new Set(parts(after.node)))) };
}

const deprecates = (node: Node): boolean => [...vocabularyOf([node]).words].some((word) => /deprecat/i.test(word));

/** What a definition's code now warns its users off: itself, or only the arguments that the warning depends on. */
export function newlyDeprecated(before: Offering, { name, node }: Offering): string[] {
  if (node.kind === 'class' || !deprecates(node) || deprecates(before.node)) return [];
  const parts = node.kind === 'function' ? [...node.decorators, ...node.body].filter(deprecates) : [node];
  return parts.flatMap((part) => (part.kind === 'if' ? spelled(vocabularyOf([part.test])) : name));
}

export const signatureOf = ({ node, path, owner }: Offering): string | undefined =>
  node.kind === 'function' && node.params.length > 0 ? `${path} ${owner} ${keyOfAll(node.params)}` : undefined;
