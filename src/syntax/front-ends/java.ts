import * as build from '../build.ts';
import type { Handler, Node } from '../tree.ts';
import type { Grammar, Lower, Lowering, Syntax } from '../tree-sitter.ts';
import * as common from './common.ts';

const { each } = common;

const childOfType = (node: Syntax | null | undefined, type: string) =>
  node?.namedChildren.find((child) => child.type === type);

const annotations = (node: Syntax, from: Lowering): Node[] => from.all(childOfType(node, 'modifiers'));

const keywords = (node: Syntax): Syntax[] => childOfType(node, 'modifiers')?.children ?? [];

const dotted: Lower = (node, from) => build.path(from.span(node), from.text(node).replace(/\s/g, '').split('.'));

const container: Lower = (node, from) => {
  const isAbstract = node.type === 'interface_declaration' || keywords(node).some(({ type }) => type === 'abstract');
  return {
    kind: 'class',
    ...from.span(node),
    name: from.fieldText(node, 'name'),
    form: isAbstract ? 'abstract' : 'class',
    bases: [...from.all(node.childForFieldName('superclass')), ...from.all(node.childForFieldName('interfaces'))],
    decorators: annotations(node, from),
    body: from.all(node.childForFieldName('body')),
  };
};

/** JUnit 5 passes over a private or static test in silence, so those two modifiers are kept, as decorators. */
const routine: Lower = (node, from) => {
  const kept = keywords(node).filter(({ type }) => type === 'private' || type === 'static');
  const isExpression = node.type === 'lambda_expression' && node.childForFieldName('body')?.type !== 'block';
  return {
    kind: 'function',
    ...from.span(node),
    name: from.fieldText(node, 'name') || undefined,
    params: from.many(node.childForFieldName('parameters')),
    decorators: [...annotations(node, from), ...kept.map((keyword) => from.word(keyword))],
    isAsync: false,
    body: isExpression ? [build.jump(from.span(node), 'return', from.field(node, 'body'))] : from.body(node, 'body'),
  };
};

const invocation: Lower = (node, from) => {
  const span = from.span(node);
  const [object, name] = [from.optional(node, 'object'), from.fieldText(node, 'name')];
  const callee = object ? build.member(span, object, name) : build.name(span, name);
  return build.call(span, callee, from.all(node.childForFieldName('arguments')));
};

/** An anonymous class is the constructor's last argument. */
const creation: Lower = (node, from) => {
  const args = from.all(node.childForFieldName('arguments'));
  const members = childOfType(node, 'class_body');
  if (members) {
    const body = from.all(members);
    args.push({ kind: 'class', ...from.span(members), name: '', form: 'class', bases: [], decorators: [], body });
  }
  return build.call(from.span(node), from.field(node, 'type'), args);
};

function handler(clause: Syntax, from: Lowering): Handler {
  const parameter = childOfType(clause, 'catch_formal_parameter');
  return {
    kind: 'handler',
    ...from.span(clause),
    types: from.all(childOfType(parameter, 'catch_type')),
    variable: parameter && from.fieldText(parameter, 'name'),
    body: from.body(clause, 'body'),
  };
}

const attempt: Lower = (node, from) => ({
  kind: 'try',
  ...from.span(node),
  body: [...from.all(node.childForFieldName('resources')), ...from.body(node, 'body')],
  handlers: node.namedChildren.filter(({ type }) => type === 'catch_clause').map((clause) => handler(clause, from)),
  otherwise: [],
  cleanup: from.all(childOfType(childOfType(node, 'finally_clause'), 'block')),
});

const choice: Lower = (node, from) => {
  const subject = from.field(node, 'condition');
  const arms = from.children(node.childForFieldName('body')).map((arm) => {
    const parts = from.children(arm);
    const values = parts.filter(({ type }) => type === 'switch_label').flatMap((label) => from.all(label));
    const tests = values.map((value) => build.operation(value, '==', [subject, value]));
    const body = parts.filter(({ type }) => type !== 'switch_label').flatMap((part) => from.many(part));
    return build.arm(from.span(arm), tests, body);
  });
  return build.block(from.span(node), arms);
};

const countedLoop: Lower = (node, from) => {
  const parts = (field: string) =>
    node.childrenForFieldName(field).flatMap((part) => (part.isNamed ? from.many(part) : []));
  const body = [...from.body(node, 'body'), ...parts('update')];
  const loop: Node = { kind: 'loop', ...from.span(node), test: from.optional(node, 'condition'), body };
  return build.block(from.span(node), [...parts('init'), loop]);
};

const variables: Lower = (node, from) =>
  node
    .childrenForFieldName('declarator')
    .map((one) => build.assign(from.span(node), from.field(one, 'name'), from.optional(one, 'value'), true));

const imports: Lower = (node, from) => {
  const parts = from.text(from.children(node)[0]).split('.');
  const imported = childOfType(node, 'asterisk') ? '*' : (parts.pop() ?? '');
  return { kind: 'import', ...from.span(node), module: parts.join('.'), imported, local: imported };
};

const string: Lower = (node, from) => {
  const text = from.text(node);
  if (!text.startsWith('"""')) return common.quoted(node, from);
  const lines = text.slice(3, -3).split('\n').slice(1);
  return build.string(from.span(node), build.unescaped(lines.map((line) => line.trim()).join('\n')));
};

export const java: Grammar = {
  name: 'java',
  comments: ['line_comment', 'block_comment'],
  // The compiler reads an escaped line break as a real one, which ends a comment.
  normalise: (text) => text.replace(/\r|(?<!\\)\\u000[ad]/gi, (lineBreak) => '\n'.padEnd(lineBreak.length)),
  lowerings: {
    ...each('program expression_statement parenthesized_expression type_list', common.transparent),
    ...each('formal_parameters inferred_parameters static_initializer synchronized_statement', common.transparent),
    ...each('enum_body_declarations labeled_statement', common.transparent),
    ...each('package_declaration module_declaration type_arguments dimensions', common.dropped),
    ...each('class_declaration interface_declaration annotation_type_declaration', container),
    ...each('enum_declaration record_declaration', container),
    ...each('method_declaration constructor_declaration compact_constructor_declaration lambda_expression', routine),
    ...each('local_variable_declaration field_declaration constant_declaration', variables),
    ...each('try_statement try_with_resources_statement', attempt),
    ...each('block constructor_body', common.block),
    ...each('identifier type_identifier this', common.word),
    ...each('scoped_identifier scoped_type_identifier', dotted),
    ...each('decimal_integer_literal hex_integer_literal binary_integer_literal', common.number),
    ...each('octal_integer_literal decimal_floating_point_literal', common.number),
    ...each('true false', common.boolean),
    ...each('array_initializer element_value_array_initializer', common.collection),
    ...each('generic_type class_literal', (node, from) => from.many(node.firstNamedChild)),
    ...each('enum_constant resource', common.binding('name', 'value', true)),
    ...each('marker_annotation formal_parameter', common.only('name')),
    null_literal: common.nothing,
    string_literal: string,
    character_literal: common.quoted,
    annotation: (node, from) =>
      build.call(from.span(node), from.field(node, 'name'), from.all(node.childForFieldName('arguments'))),
    element_value_pair: common.named('key', 'value'),
    spread_parameter: (node, from) =>
      build.operation(from.span(node), '...', from.all(childOfType(node, 'variable_declarator'))),
    field_access: common.member('object', 'field'),
    method_reference: (node, from) =>
      build.member(from.span(node), from.one(node.firstChild ?? node), from.text(node.lastChild)),
    array_access: common.operator('[]'),
    ternary_expression: common.operator('?:'),
    instanceof_expression: (node, from) => build.operation(from.span(node), 'instanceof', from.all(node).slice(0, 2)),
    cast_expression: common.only('value'),
    binary_expression: common.binary,
    unary_expression: common.unary,
    update_expression: common.update,
    assignment_expression: common.assignment,
    array_creation_expression: (node, from) =>
      from.optional(node, 'value') ?? build.operation(from.span(node), 'array', from.all(node)),
    method_invocation: invocation,
    object_creation_expression: creation,
    assert_statement: common.assertStatement,
    if_statement: common.branch,
    switch_expression: choice,
    for_statement: countedLoop,
    while_statement: common.whileLoop,
    do_statement: (node, from) => ({
      kind: 'loop',
      ...from.span(node),
      body: [...from.body(node, 'body'), from.field(node, 'condition')],
    }),
    enhanced_for_statement: common.forEach('name', 'value'),
    return_statement: common.jump('return'),
    throw_statement: common.jump('throw'),
    break_statement: common.jump('break'),
    continue_statement: common.jump('continue'),
    import_declaration: imports,
  },
};
