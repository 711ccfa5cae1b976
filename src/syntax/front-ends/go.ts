import * as build from '../build.ts';
import type { Node } from '../tree.ts';
import type { Grammar, Lower, Lowering, Syntax } from '../tree-sitter.ts';
import * as common from './common.ts';

const { each } = common;

const names = (node: Syntax, from: Lowering) =>
  node
    .childrenForFieldName('name')
    .filter(({ isNamed }) => isNamed)
    .map((name) => build.name(from.span(name), from.text(name)));

const fieldNames = (struct: Syntax, from: Lowering): string[] =>
  from.children(struct.firstNamedChild).flatMap((field) => {
    const own = names(field, from).map(({ name }) => name);
    return own.length ? own : from.fieldText(field, 'type');
  });

/** Rows of a slice or map leave their type out, so it is handed down to them. */
function composite(value: Syntax, type: Syntax | null, from: Lowering): Node {
  const span = from.span(value);
  const element = type?.childForFieldName('element') ?? type?.childForFieldName('value') ?? null;
  const lower = (item: Syntax | null): Node => {
    const inner = item?.firstNamedChild;
    if (inner?.type === 'literal_value') return composite(inner, element, from);
    return item ? from.one(item) : build.nothing(span);
  };
  const items = from.children(value).map((item) => {
    if (item.type !== 'keyed_element') return lower(item);
    const written = lower(item.childForFieldName('key'));
    const key = written.kind === 'name' && type?.type !== 'map_type' ? build.string(written, written.name) : written;
    return build.pair(from.span(item), key, lower(item.childForFieldName('value')));
  });
  if (type?.type === 'struct_type') return build.collection(span, items, undefined, fieldNames(type, from));
  return build.collection(span, items, element || !type ? undefined : from.text(type).replace(/^\*/, ''));
}

const listOrOne = (node: Syntax, nodes: Node[], from: Lowering): Node =>
  nodes.length === 1 && nodes[0] ? nodes[0] : build.collection(from.span(node), nodes);

const routine: Lower = (node, from) => {
  const receiver = node.childForFieldName('receiver')?.firstNamedChild;
  return {
    kind: 'function',
    ...from.span(node),
    name: from.fieldText(node, 'name') || undefined,
    owner: receiver ? /\w+/.exec(from.fieldText(receiver, 'type'))?.[0] : undefined,
    params: from.all(node.childForFieldName('parameters')),
    decorators: [],
    isAsync: false,
    body: from.body(node, 'body'),
  };
};

/** `if x := f(); x {}` is a block that holds the declaration and the statement. */
const withInitializer =
  (lower: Lower): Lower =>
  (node, from) => {
    const initializer = from.optional(node, 'initializer');
    return initializer ? build.block(from.span(node), [initializer, lower(node, from)].flat()) : lower(node, from);
  };

const loop: Lower = (node, from) => {
  const [clause] = from.children(node);
  const endless = { kind: 'loop', ...from.span(node), body: from.body(node, 'body') } as const;
  if (!clause || clause.type === 'block') return endless;
  if (clause.type === 'range_clause') {
    const left = from.optional(clause, 'left');
    const [key, target] = left?.kind === 'collection' ? left.items : [left];
    return { ...endless, key, target, over: from.field(clause, 'right') };
  }
  if (clause.type !== 'for_clause') return { ...endless, test: from.one(clause) };
  const body = [...endless.body, ...from.many(clause.childForFieldName('update'))];
  const counted = { ...endless, test: from.optional(clause, 'condition'), body };
  return build.block(from.span(node), [...from.many(clause.childForFieldName('initializer')), counted]);
};

const choice: Lower = (node, from) => {
  const subject = from.optional(node, 'value');
  const arms = from.children(node).filter(({ type }) => type.endsWith('_case'));
  const lowered = arms.map((arm) => {
    const [head] = arm.type === 'default_case' ? [] : from.children(arm);
    const values = head?.type === 'expression_list' ? from.all(head) : from.many(head);
    const operator = arm.type === 'type_case' ? 'instanceof' : '==';
    const tests = values.map((value) => (subject ? build.operation(value, operator, [subject, value]) : value));
    return build.arm(from.span(arm), tests, from.all(arm.namedChildren.find(({ type }) => type === 'statement_list')));
  });
  return build.block(from.span(node), lowered);
};

const typeDefinition: Lower = (node, from) => {
  const span = from.span(node);
  const type = node.childForFieldName('type');
  const fields = type?.type === 'struct_type' ? fieldNames(type, from) : [];
  const body = fields.map((field) => build.assign(span, build.name(span, field), undefined, true));
  return { kind: 'class', ...span, name: from.fieldText(node, 'name'), form: 'class', bases: [], decorators: [], body };
};

const imports: Lower = (node, from) => {
  const module = from.fieldText(node, 'path').slice(1, -1);
  const unversioned = module.replace(/[./]v\d{1,3}$/, '');
  const local = from.fieldText(node, 'name') || unversioned.slice(unversioned.lastIndexOf('/') + 1);
  return { kind: 'import', ...from.span(node), module, local };
};

export const go: Grammar = {
  name: 'go',
  comments: ['comment'],
  lowerings: {
    ...each('source_file statement_list expression_statement labeled_statement', common.transparent),
    ...each('import_declaration import_spec_list var_declaration var_spec_list', common.transparent),
    ...each('const_declaration type_declaration parenthesized_expression literal_element', common.transparent),
    ...each('package_clause empty_statement label_name', common.dropped),
    ...each('function_declaration method_declaration func_literal', routine),
    ...each('expression_switch_statement type_switch_statement select_statement', withInitializer(choice)),
    ...each('type_spec type_alias', typeDefinition),
    ...each('identifier type_identifier slice_type map_type', common.word),
    ...each('int_literal float_literal', common.number),
    ...each('true false', common.boolean),
    ...each('interpreted_string_literal rune_literal', common.quoted),
    ...each('inc_statement dec_statement', common.update),
    ...each('var_spec const_spec', (node, from) =>
      build.assign(from.span(node), listOrOne(node, names(node, from), from), from.optional(node, 'value'), true),
    ),
    nil: common.nothing,
    block: common.block,
    raw_string_literal: (node, from) => build.string(from.span(node), from.text(node).slice(1, -1)),
    expression_list: (node, from) => listOrOne(node, from.all(node), from),
    parameter_declaration: names,
    variadic_parameter_declaration: (node, from) => build.operation(from.span(node), '...', names(node, from)),
    variadic_argument: common.operator('...'),
    selector_expression: common.member('operand', 'field'),
    qualified_type: common.member('package', 'name'),
    index_expression: common.operator('[]'),
    type_assertion_expression: common.only('operand'),
    binary_expression: common.binary,
    unary_expression: common.unary,
    call_expression: common.call,
    type_conversion_expression: (node, from) =>
      build.call(from.span(node), from.field(node, 'type'), [from.field(node, 'operand')]),
    composite_literal: (node, from) => ({
      ...composite(node.childForFieldName('body') ?? node, node.childForFieldName('type'), from),
      ...from.span(node),
    }),
    short_var_declaration: common.binding('left', 'right', true),
    assignment_statement: common.assignment,
    if_statement: withInitializer(common.branch),
    for_statement: loop,
    return_statement: common.jump('return'),
    break_statement: common.jump('break'),
    continue_statement: common.jump('continue'),
    go_statement: common.operator('go'),
    defer_statement: common.operator('defer'),
    import_spec: imports,
  },
};
