/** Ways to compare terms. A term shares its parts with others, so nothing here may walk one as a tree. */
import { hash } from 'node:crypto';
import type { Node } from '../tree.ts';
import { childrenOf, isOperation, lastName } from '../walk.ts';

const LONGEST_KEY = 240;
const MOST_PARTS = 2_000;

/** Wraps a value that may have been replaced or changed since. It reads the same, but is no constant. */
export const UNCERTAIN = 'uncertain';

/** Stands, among the values written into a result, for a key that was taken out of it. */
export const REMOVED = 'removed';

export const uncertain = (term: Node): Node =>
  isOperation(term, UNCERTAIN)
    ? term
    : { kind: 'operation', start: term.start, end: term.end, operator: UNCERTAIN, operands: [term] };

export const certain = (term: Node): Node => (isOperation(term, UNCERTAIN) ? (term.operands[0] ?? term) : term);

export const shortened = (key: string): string => (key.length > LONGEST_KEY ? hash('sha256', key, 'base64') : key);

const keys = new WeakMap<Node, string>();

/** Equal for two nodes that differ only in layout, comments, quotes and types. */
export function keyOf(node: Node | undefined): string {
  if (!node) return '';
  if (node.kind === 'name') return node.name;
  let key = keys.get(node);
  if (key === undefined) keys.set(node, (key = shortened(print(node))));
  return key;
}

export const keyOfAll = (nodes: readonly Node[]): string => nodes.map(keyOf).join();

function print(node: Node): string {
  switch (node.kind) {
    case 'literal':
      return node.type === 'string' || node.type === 'regex' ? JSON.stringify(node.value) : node.value;
    case 'member':
      return `${keyOf(node.object)}.${node.name}`;
    case 'call':
      return `${keyOf(node.callee)}(${keyOfAll(node.args)})`;
    case 'operation':
      return node.operator === UNCERTAIN ? keyOfAll(node.operands) : `${node.operator}(${keyOfAll(node.operands)})`;
    case 'collection': {
      const items = node.items.map(keyOf);
      return `[${(node.items.every(({ kind }) => kind === 'pair') ? items.sort() : items).join()}]`;
    }
    case 'if':
      return `if(${keyOf(node.test)}){${keyOfAll(node.then)}}{${keyOfAll(node.otherwise)}}`;
    case 'jump':
      return `${node.jump} ${keyOf(node.value)}`;
    case 'import':
      return `import ${node.module} ${node.imported}`;
    case 'unchanged':
      return keyOfAll(node.open());
    default:
      return `${node.kind}{${keyOfAll(childrenOf(node))}}`;
  }
}

/** Each distinct node of the terms, up to a limit. */
export function partsOf(terms: readonly (Node | undefined)[], limit = MOST_PARTS): Set<Node> {
  const parts = new Set(terms.filter((term) => term !== undefined));
  const most = parts.size + limit;
  for (const part of parts) {
    for (const child of childrenOf(part)) if (parts.size < most) parts.add(child);
  }
  return parts;
}

/** The words and values in some terms. */
export interface Vocabulary {
  /** Numbers and strings. Booleans and nulls say too little. */
  values: Set<string>;
  /** The last name of whatever is called. */
  calls: Set<string>;
  /** Every name, member, key and type. */
  words: Set<string>;
}

export function vocabularyOf(terms: readonly (Node | undefined)[], limit?: number): Vocabulary {
  const vocabulary: Vocabulary = { values: new Set(), calls: new Set(), words: new Set() };
  const labels = new Set<Node>();
  for (const part of partsOf(terms, limit)) {
    if (part.kind === 'pair') labels.add(part.key);
    else if (part.kind === 'name' || part.kind === 'member') vocabulary.words.add(part.name);
    else if (part.kind === 'call') vocabulary.calls.add(lastName(part) ?? '');
    else if (part.kind === 'collection' && part.type) vocabulary.words.add(part.type.split(/\.|::/).at(-1) ?? '');
    else if (part.kind === 'literal' && part.type !== 'boolean' && part.type !== 'null')
      (labels.has(part) ? vocabulary.words : vocabulary.values).add(part.value);
  }
  return vocabulary;
}

const VIEW =
  /^(len|str|repr|bool|int|float|round|abs|type|list|tuple|set|dict|sorted|any|all|string|String|Boolean|Number|keys|values|entries|stringify|parse|loads|dumps|from|valueOf|toString)$/;

/** The value that a term is a view of: `a` for `a.b`, `a[0]`, `a.b()` and `len(a)`. */
function viewed(term: Node): Node | undefined {
  if (term.kind === 'member') return term.object;
  if (term.kind === 'operation')
    return term.operator === '[]' || term.operands.length === 1 ? term.operands[0] : undefined;
  if (term.kind !== 'call') return undefined;
  const isQualified =
    term.callee.kind === 'member' && !/^(Object|JSON|json|Array|String)$/.test(keyOf(term.callee.object));
  if (!isQualified && term.args.length && VIEW.test(lastName(term) ?? '')) return term.args[0];
  return term.callee.kind === 'member' ? term.callee.object : undefined;
}

/** The term, the value that it is a view of, and so on back. */
export function spineOf(term: Node): Node[] {
  const spine: Node[] = [];
  for (let part: Node | undefined = term; part && spine.length < 24; part = viewed(part))
    if (!isOperation(part, UNCERTAIN)) spine.push(part);
  return spine;
}
