/** Lowerings that the tree-sitter grammars share. */
import * as build from '../build.ts';
import type { Jump } from '../tree.ts';
import type { Lower } from '../tree-sitter.ts';

/** The same lowering for each of the space-separated node types. */
export const each = (types: string, lower: Lower): Record<string, Lower> =>
  Object.fromEntries(types.split(' ').map((type) => [type, lower]));

export const dropped: Lower = () => [];
export const transparent: Lower = (node, from) => from.all(node);
export const word: Lower = (node, from) => from.word(node);
export const number: Lower = (node, from) => build.number(from.span(node), from.text(node));
export const boolean: Lower = (node, from) => build.boolean(from.span(node), /^true$/i.test(from.text(node)));
export const nothing: Lower = (node, from) => build.nothing(from.span(node));
export const block: Lower = (node, from) => build.block(from.span(node), from.all(node));
export const collection: Lower = (node, from) => build.collection(from.span(node), from.all(node));

/** A string or character between one pair of quotes. */
export const quoted: Lower = (node, from) =>
  build.string(from.span(node), build.unescaped(from.text(node).replace(/^[bc]/, '').slice(1, -1)));

export const only =
  (field: string): Lower =>
  (node, from) =>
    from.field(node, field);

export const operator =
  (name: string): Lower =>
  (node, from) =>
    build.operation(from.span(node), name, from.all(node));

export const binary: Lower = (node, from) => {
  const written = from.fieldText(node, 'operator');
  const name = written === 'and' ? '&&' : written === 'or' ? '||' : written;
  return build.operation(from.span(node), name, [from.field(node, 'left'), from.field(node, 'right')]);
};

export const unary: Lower = (node, from) => build.operation(from.span(node), from.text(node.child(0)), from.all(node));

export const member =
  (object: string, name: string): Lower =>
  (node, from) =>
    build.member(from.span(node), from.field(node, object), from.fieldText(node, name));

export const call: Lower = (node, from) =>
  build.call(from.span(node), from.field(node, 'function'), from.all(node.childForFieldName('arguments')));

export const assertStatement: Lower = (node, from) =>
  build.call(from.span(node), build.name(from.span(node), 'assert'), from.all(node));

export const assignment: Lower = (node, from) => {
  const written = from.fieldText(node, 'operator') || '=';
  return build.assignWith(from.span(node), written, from.field(node, 'left'), from.field(node, 'right'));
};

/** `a++` and `a--`. */
export const update: Lower = (node, from) => {
  const span = from.span(node);
  const written = from.text(node).includes('++') ? '+=' : '-=';
  return from.children(node).map((target) => build.assignWith(span, written, from.one(target), build.number(span, 1)));
};

export const binding =
  (target: string, value: string, declares: boolean): Lower =>
  (node, from) =>
    build.assign(from.span(node), from.field(node, target), from.optional(node, value), declares);

export const jump =
  (kind: Jump['jump']): Lower =>
  (node, from) =>
    build.jump(from.span(node), kind, from.all(node)[0]);

export const branch: Lower = (node, from) =>
  build.branch(
    from.span(node),
    from.field(node, 'condition'),
    from.body(node, 'consequence'),
    from.body(node, 'alternative'),
  );

export const whileLoop: Lower = (node, from) => ({
  kind: 'loop',
  ...from.span(node),
  test: from.optional(node, 'condition'),
  body: from.body(node, 'body'),
});

export const forEach =
  (target: string, over: string): Lower =>
  (node, from) => ({
    kind: 'loop',
    ...from.span(node),
    target: from.field(node, target),
    over: from.field(node, over),
    body: from.body(node, 'body'),
  });

/** `name = value`, as a named argument or a struct's field. */
export const named =
  (key: string, value: string): Lower =>
  (node, from) =>
    build.pair(from.span(node), build.string(from.span(node), from.fieldText(node, key)), from.field(node, value));
