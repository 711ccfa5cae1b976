import * as build from '../build.ts';
import type { Handler, Import, Node } from '../tree.ts';
import type { Grammar, Lower, Lowering, Syntax } from '../tree-sitter.ts';
import { dottedName, lastName } from '../walk.ts';
import * as common from './common.ts';

const { each } = common;

const string: Lower = (node, from) => {
  const span = from.span(node);
  const text = from.text(node);
  const [opening = '', prefix = '', quote = ''] = /^(\w*)("""|'''|"|'|`)/.exec(text) ?? [];
  const content = (raw: string) => (/r/i.test(prefix) ? raw : build.unescaped(raw));
  if (!/[ft]/i.test(prefix) || !text.includes('{'))
    return build.string(span, content(text.slice(opening.length, -quote.length)));
  const parts = node.namedChildren.flatMap((part) => {
    if (part.type === 'string_content') return build.string(from.span(part), content(from.text(part)));
    return part.type === 'interpolation' ? from.field(part, 'expression') : [];
  });
  return build.operation(span, 'template', parts);
};

const concatenated: Lower = (node, from) => {
  const parts = from.all(node);
  return parts.every((part) => part.kind === 'literal')
    ? build.string(from.span(node), parts.map(({ value }) => value).join(''))
    : build.operation(from.span(node), 'template', parts);
};

/** `a < b < c` is `a < b && b < c`. */
const comparison: Lower = (node, from) => {
  const span = from.span(node);
  const operands = from.all(node);
  const links = node.childrenForFieldName('operators').map(({ type }, index) => {
    const sides = operands.slice(index, index + 2);
    if (type === 'not in') return build.operation(span, '!', [build.operation(span, 'in', sides)]);
    return build.operation(span, type === 'is' ? '==' : type === 'is not' ? '!=' : type, sides);
  });
  return links.length === 1 ? links : build.operation(span, '&&', links);
};

/** pytest evaluates a mark's condition that is given as a string. */
function markArgument(arg: Syntax, index: number, from: Lowering): Node {
  const value = from.fieldText(arg, 'name') === 'condition' ? arg.childForFieldName('value') : index ? null : arg;
  const isText = value?.type === 'string' && /^["'][^"']/.test(from.text(value));
  return (isText ? from.reparse(value, '(', ')')?.[0] : undefined) ?? from.one(arg);
}

const call: Lower = (node, from) => {
  const [callee, args] = [from.field(node, 'function'), node.childForFieldName('arguments')];
  const isMark =
    lastName(callee) === 'skipif' || (lastName(callee) === 'xfail' && dottedName(callee) !== 'pytest.xfail');
  const listed = () =>
    isMark ? from.children(args).map((arg, index) => markArgument(arg, index, from)) : from.all(args);
  return build.call(from.span(node), callee, args?.type === 'argument_list' ? listed() : from.many(args));
};

const routine: Lower = (node, from) => {
  const body = from.body(node, 'body');
  return {
    kind: 'function',
    ...from.span(node),
    name: from.fieldText(node, 'name') || undefined,
    params: from.all(node.childForFieldName('parameters')),
    decorators: [],
    isAsync: node.child(0)?.type === 'async',
    body: node.type === 'lambda' ? [build.jump(from.span(node), 'return', body[0])] : body,
  };
};

const decorated: Lower = (node, from) => {
  const definition = from.field(node, 'definition');
  if (definition.kind !== 'function' && definition.kind !== 'class') return definition;
  const decorators = node.namedChildren.filter(({ type }) => type === 'decorator').flatMap((one) => from.all(one));
  return { ...definition, ...from.span(node), decorators };
};

const branch: Lower = (node, from) => {
  const conditional = (clause: Syntax, otherwise: Node[]) =>
    build.branch(from.span(clause), from.field(clause, 'condition'), from.body(clause, 'consequence'), otherwise);
  let otherwise: Node[] = [];
  for (const clause of node.childrenForFieldName('alternative').reverse())
    otherwise = clause.type === 'else_clause' ? from.body(clause, 'body') : [conditional(clause, otherwise)];
  return conditional(node, otherwise);
};

/** A loop's `else` runs unless it broke out, which is a condition like any other. */
const withElse =
  (loop: Lower): Lower =>
  (node, from) => {
    const clause = node.childForFieldName('alternative');
    const otherwise = clause ? [build.arm(from.span(clause), [], from.body(clause, 'body'))] : [];
    return [loop(node, from), otherwise].flat();
  };

function handler(clause: Syntax, from: Lowering): Handler {
  const caught = clause.childrenForFieldName('value').map((value) => from.one(value));
  const alias = caught[0]?.kind === 'assign' ? caught[0] : undefined;
  const types = (alias?.value ? [alias.value] : caught).flatMap((one) => (one.kind === 'collection' ? one.items : one));
  const body = from.all(clause.namedChildren.find(({ type }) => type === 'block'));
  return { kind: 'handler', ...from.span(clause), types, variable: lastName(alias?.target), body };
}

const attempt: Lower = (node, from) => {
  const clauses = (type: string) => node.namedChildren.filter((clause) => clause.type === type);
  return {
    kind: 'try',
    ...from.span(node),
    body: from.body(node, 'body'),
    handlers: clauses('except_clause').map((clause) => handler(clause, from)),
    otherwise: clauses('else_clause').flatMap((clause) => from.body(clause, 'body')),
    cleanup: clauses('finally_clause').flatMap((clause) => from.all(clause)),
  };
};

const match: Lower = (node, from) => {
  const subject = from.field(node, 'subject');
  const arms = from.children(node.childForFieldName('body')).map((clause) => {
    const tests = from
      .children(clause)
      .filter((pattern) => pattern.type === 'case_pattern' && from.text(pattern) !== '_')
      .map((pattern) => build.operation(from.span(pattern), 'matches', [subject, from.one(pattern)]));
    return build.arm(from.span(clause), tests, from.body(clause, 'consequence'));
  });
  return build.block(from.span(node), arms);
};

/** `[f(x) for x in xs if p]` is `comprehension(loop)`. */
const comprehension: Lower = (node, from) => {
  let inner = from.field(node, 'body');
  for (const clause of from.children(node).slice(1).reverse()) {
    const span = from.span(clause);
    inner =
      clause.type === 'for_in_clause'
        ? {
            kind: 'loop',
            ...span,
            target: from.field(clause, 'left'),
            over: from.field(clause, 'right'),
            body: [inner],
          }
        : build.branch(span, from.all(clause)[0] ?? from.word(clause), [inner]);
  }
  return build.operation(from.span(node), 'comprehension', [inner]);
};

const imports: Lower = (node, from) => {
  const source = from.fieldText(node, 'module_name');
  const names = node.childrenForFieldName('name');
  if (!names.length) return { kind: 'import', ...from.span(node), module: source, imported: '*', local: '*' };
  return names.map((item): Import => {
    const alias = item.type === 'aliased_import' ? from.fieldText(item, 'alias') : '';
    const name = alias ? from.fieldText(item, 'name') : from.text(item);
    const origin = source ? { module: source, imported: name } : { module: name };
    return { kind: 'import', ...from.span(node), ...origin, local: alias || name.replace(/\..*/, '') };
  });
};

export const python: Grammar = {
  name: 'python',
  comments: ['comment', 'line_continuation'],
  // Python ends a line, and so a comment, at a lone carriage return.
  normalise: (text) => text.replaceAll('\r', '\n'),
  lowerings: {
    ...each('module block expression_statement parenthesized_expression with_clause with_item', common.transparent),
    ...each('as_pattern_target case_pattern type', common.transparent),
    ...each('pass_statement future_import_statement keyword_separator positional_separator', common.dropped),
    ...each('list tuple set dictionary expression_list pattern_list tuple_pattern list_pattern', common.collection),
    ...each('list_splat dictionary_splat list_splat_pattern dictionary_splat_pattern', common.operator('...')),
    ...each('list_comprehension set_comprehension dictionary_comprehension generator_expression', comprehension),
    ...each('import_statement import_from_statement', imports),
    ...each('binary_operator boolean_operator', common.binary),
    ...each('integer float', common.number),
    ...each('true false', common.boolean),
    ...each('function_definition lambda', routine),
    ...each('default_parameter typed_default_parameter named_expression', common.binding('name', 'value', false)),
    identifier: common.word,
    none: common.nothing,
    string,
    concatenated_string: concatenated,
    attribute: common.member('object', 'attribute'),
    subscript: common.operator('[]'),
    await: common.operator('await'),
    not_operator: common.operator('!'),
    unary_operator: common.unary,
    comparison_operator: comparison,
    keyword_argument: common.named('name', 'value'),
    pair: (node, from) => build.pair(from.span(node), from.field(node, 'key'), from.field(node, 'value')),
    typed_parameter: (node, from) => from.many(node.firstNamedChild),
    conditional_expression: (node, from) => {
      const [then, test, otherwise] = from.all(node);
      return then && test && otherwise ? build.operation(from.span(node), '?:', [test, then, otherwise]) : [];
    },
    call,
    as_pattern: (node, from) => {
      const [value, target] = from.all(node);
      return target ? build.assign(from.span(node), target, value, false) : (value ?? []);
    },
    assignment: common.binding('left', 'right', false),
    augmented_assignment: common.assignment,
    assert_statement: common.assertStatement,
    return_statement: common.jump('return'),
    raise_statement: common.jump('throw'),
    break_statement: common.jump('break'),
    continue_statement: common.jump('continue'),
    if_statement: branch,
    for_statement: withElse(common.forEach('left', 'right')),
    while_statement: withElse(common.whileLoop),
    try_statement: attempt,
    match_statement: match,
    with_statement: (node, from) => ({
      kind: 'with',
      ...from.span(node),
      items: from.many(node.namedChildren.find(({ type }) => type === 'with_clause')),
      body: from.body(node, 'body'),
    }),
    decorated_definition: decorated,
    class_definition: (node, from) => ({
      kind: 'class',
      ...from.span(node),
      name: from.fieldText(node, 'name'),
      form: 'class',
      bases: from.all(node.childForFieldName('superclasses')),
      decorators: [],
      body: from.body(node, 'body'),
    }),
  },
};
