/** The grammar leaves a macro's arguments and an attribute's as bare tokens. These lowerings give them structure. */
import * as build from '../build.ts';
import type { Node } from '../tree.ts';
import type { Lower, Lowering, Syntax } from '../tree-sitter.ts';

/** The token with the node before it, if the two make a call, a path or a `key = value`. */
function joined(previous: Node, joiner: string, token: Syntax, from: Lowering): Node | undefined {
  if (previous.kind !== 'name' && previous.kind !== 'member' && previous.kind !== 'call') return undefined;
  const span = { start: previous.start, end: from.span(token).end };
  if (token.type === 'identifier' && (joiner === '.' || joiner === '::'))
    return build.member(span, previous, from.text(token));
  if (token.type === 'token_tree' && joiner === '') return build.call(span, previous, tokens(token, from));
  if (previous.kind !== 'name') return undefined;
  if (token.type === 'token_tree' && joiner === '!') return macro(previous.name, token, span, from);
  return joiner === '=' ? build.pair(span, build.string(previous, previous.name), from.one(token)) : undefined;
}

/** Tokens as names, literals and calls: `all(test, feature = "x")` keeps its shape. */
export function tokens(tree: Syntax | null | undefined, from: Lowering): Node[] {
  const nodes: Node[] = [];
  let joiner = '';
  for (const token of tree?.children.slice(1, -1) ?? []) {
    if (!token.isNamed) joiner = token.type;
    if (!token.isNamed || token.type.endsWith('comment')) continue;
    const previous = nodes.at(-1);
    const whole = previous && joined(previous, joiner, token, from);
    if (whole) nodes[nodes.length - 1] = whole;
    else nodes.push(from.one(token));
    joiner = '';
  }
  return nodes;
}

function asArguments(tree: Syntax, from: Lowering): Node[] | undefined {
  const [list] = from.reparse(tree, '[', '\n];') ?? [];
  return list?.kind === 'collection' ? list.items : undefined;
}

function asBlock(tree: Syntax, from: Lowering): Node[] | undefined {
  return from.reparse(tree, '{', '\n}');
}

/** A macro's arguments are read as expressions if they are, else as a block, else as tokens. */
function macro(name: string, tree: Syntax, span: { start: number; end: number }, from: Lowering): Node {
  if (name === 'stringify') return build.string(span, from.text(tree).slice(1, -1));
  const args = asArguments(tree, from) ?? asBlock(tree, from) ?? tokens(tree, from);
  if (name === 'vec') return build.collection(span, args);
  if (name === 'matches') return build.operation(span, 'matches', args);
  if (name === 'assert_matches')
    return build.call(span, build.name(span, 'assert!'), [build.operation(span, 'matches', args.slice(0, 2))]);
  return build.call(span, build.name(span, `${name}!`), args);
}

export const macroCall: Lower = (node, from) =>
  macro(from.fieldText(node, 'macro').split('::').at(-1) ?? '', node.lastNamedChild ?? node, from.span(node), from);

/** A macro is a function of its first rule's fragments, whose body is every rule's. */
export const macroDefinition: Lower = (node, from) => {
  const rules = node.namedChildren.filter(({ type }) => type === 'macro_rule');
  const fragments = rules[0]?.childForFieldName('left')?.descendantsOfType('metavariable') ?? [];
  const body = rules.flatMap((rule) => {
    const tree = rule.childForFieldName('right');
    return (tree && asBlock(tree, from)) ?? tokens(tree, from);
  });
  const name = `${from.fieldText(node, 'name')}!`;
  const params = fragments.map((fragment) => from.word(fragment));
  return { kind: 'function', ...from.span(node), name, params, decorators: [], isAsync: false, body };
};

/** `#[a]` is a name, `#[a(b)]` a call, and `#[a = "b"]` a call too. */
export const attribute: Lower = (node, from) => {
  const path = from.one(node.firstNamedChild ?? node);
  const [tree, value] = [node.childForFieldName('arguments'), from.optional(node, 'value')];
  if (!tree) return value ? build.call(from.span(node), path, [value]) : path;
  const isRow = /^(test_)?case\b/.test(from.text(node));
  return build.call(from.span(node), path, (isRow && asArguments(tree, from)) || tokens(tree, from));
};
