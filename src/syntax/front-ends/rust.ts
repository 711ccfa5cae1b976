import * as build from '../build.ts';
import type { Container, Import, Node } from '../tree.ts';
import type { Grammar, Lower, Lowering, Syntax } from '../tree-sitter.ts';
import * as common from './common.ts';
import { attribute, macroCall, macroDefinition, tokens } from './rust-macros.ts';

const { each } = common;

/** Attributes stand beside their item in the grammar. An inner one, `#![a]`, becomes an empty block that bears it. */
function items(list: Syntax | null, from: Lowering): Node[] {
  let attributes: Syntax[] = [];
  return from.children(list).flatMap((child) => {
    if (child.type === 'attribute_item') {
      attributes.push(child);
      return [];
    }
    const lowered = attributes.length ? decorated(child, attributes, from) : from.many(child);
    attributes = [];
    return lowered;
  });
}

function decorated(item: Syntax, attributes: Syntax[], from: Lowering): Node {
  const span = { ...from.span(item), start: from.span(attributes[0] ?? item).start };
  const decorators = attributes.flatMap((one) => from.all(one));
  const body = from.many(item);
  const [node] = body;
  const bearsThem = node?.kind === 'function' || node?.kind === 'class';
  return bearsThem ? { ...node, ...span, decorators } : build.block(span, body, decorators);
}

/** Makes the value that a body ends with a `return`. */
function returning(body: Node[]): Node[] {
  const last = body.at(-1);
  if (!last || /^(jump|assign|loop|function|class|import)$/.test(last.kind)) return body;
  if (last.kind === 'if')
    return body.with(-1, { ...last, then: returning(last.then), otherwise: returning(last.otherwise) });
  if (last.kind !== 'block') return body.with(-1, build.jump(last, 'return', last));
  const areArms = last.body.every(({ kind }) => kind === 'if');
  return body.with(-1, {
    ...last,
    body: areArms ? last.body.flatMap((arm) => returning([arm])) : returning(last.body),
  });
}

const routine: Lower = (node, from) => {
  const body = from.body(node, 'body');
  const hasValue = !/;\s*\}$/.test(from.text(node).slice(-80));
  return {
    kind: 'function',
    ...from.span(node),
    name: from.fieldText(node, 'name') || undefined,
    params: from.all(node.childForFieldName('parameters')),
    decorators: [],
    isAsync: from.text(node.namedChildren.find(({ type }) => type === 'function_modifiers')).includes('async'),
    body: hasValue ? returning(body) : body,
  };
};

const container =
  (form: Container['form'], name = 'name'): Lower =>
  (node, from) => {
    const body = node.childForFieldName('body');
    return {
      kind: 'class',
      ...from.span(node),
      name: from.fieldText(node, name).replace(/<[^]*/, ''),
      form: form === 'module' && !body ? 'module-file' : form,
      bases: from.many(node.childForFieldName('trait')),
      decorators: [],
      body: items(body, from),
    };
  };

const declaration: Lower = (node, from) => {
  const span = from.span(node);
  const binding = build.assign(span, from.field(node, 'pattern'), from.optional(node, 'value'), true);
  if (!binding.value || !node.childForFieldName('alternative')) return binding;
  const matches = build.operation(span, 'matches', [binding.value, binding.target]);
  return [build.branch(span, build.operation(span, '!', [matches]), from.body(node, 'alternative')), binding];
};

const match: Lower = (node, from) => {
  const subject = from.field(node, 'value');
  const arms = from.children(node.childForFieldName('body')).map((arm) => {
    const span = from.span(arm);
    const [pattern, guard] = from.all(arm.childForFieldName('pattern'));
    const matches = pattern && build.operation(span, 'matches', [subject, pattern]);
    const tests = !matches ? [] : guard ? [build.operation(span, '&&', [matches, guard])] : [matches];
    return build.arm(span, tests, from.body(arm, 'value'));
  });
  return build.block(from.span(node), arms);
};

function uses(node: Syntax | null | undefined, prefix: string[], from: Lowering): Import[] {
  if (!node) return [];
  const pathOf = (text: string) => [...prefix, ...text.split('::').filter((part) => part && part !== 'self')];
  if (node.type === 'use_list') return from.children(node).flatMap((child) => uses(child, prefix, from));
  if (node.type === 'scoped_use_list')
    return uses(node.childForFieldName('list'), pathOf(from.fieldText(node, 'path')), from);
  const alias = node.type === 'use_as_clause' ? from.fieldText(node, 'alias') : '';
  const path = pathOf(alias ? from.fieldText(node, 'path') : from.text(node));
  const imported = path.pop() ?? '';
  return [{ kind: 'import', ...from.span(node), module: path.join('.'), imported, local: alias || imported }];
}

const shorthand: Lower = (node, from) => {
  const name = from.fieldText(node, 'name') || from.text(node);
  const span = from.span(node);
  return build.pair(span, build.string(span, name), from.optional(node, 'pattern') ?? build.name(span, name));
};

export const rust: Grammar = {
  name: 'rust',
  comments: ['line_comment', 'block_comment'],
  // The grammar takes a macro named `str`, and a reference to a variable named `raw`, for keywords.
  normalise: (text) => text.replace(/\bstr!/g, 'Str!').replace(/&raw\b(?! const| mut)/g, ' raw'),
  lowerings: {
    ...each('expression_statement parenthesized_expression else_clause unsafe_block', common.transparent),
    ...each('mut_pattern ref_pattern reference_pattern', common.transparent),
    ...each('empty_statement mutable_specifier label attribute_item shebang extern_crate_declaration', common.dropped),
    ...each('array_expression tuple_expression unit_expression tuple_pattern slice_pattern', common.collection),
    ...each('function_item function_signature_item closure_expression', routine),
    ...each('struct_item enum_item union_item type_item', container('class')),
    ...each('integer_literal float_literal negative_literal', common.number),
    ...each('string_literal char_literal', common.quoted),
    ...each('while_expression loop_expression', common.whileLoop),
    ...each('shorthand_field_initializer field_pattern', shorthand),
    ...each('assignment_expression compound_assignment_expr', common.assignment),
    ...each('generic_type generic_type_with_turbofish', common.only('type')),
    ...each('const_item static_item field_declaration enum_variant', common.binding('name', 'value', true)),
    ...each('token_tree token_repetition', (node, from) => build.collection(from.span(node), tokens(node, from))),
    ...each('scoped_identifier scoped_type_identifier', (node, from) => {
      const path = from.optional(node, 'path');
      return path ? build.member(from.span(node), path, from.fieldText(node, 'name')) : from.field(node, 'name');
    }),
    source_file: items,
    block: (node, from) => build.block(from.span(node), items(node, from)),
    identifier: (node, from) => (from.text(node) === 'None' ? build.nothing(from.span(node)) : from.word(node)),
    boolean_literal: common.boolean,
    raw_string_literal: (node, from) => build.string(from.span(node), from.text(node.firstNamedChild)),
    self_parameter: (node, from) => build.name(from.span(node), 'self'),
    parameter: common.only('pattern'),
    generic_function: common.only('function'),
    type_cast_expression: common.only('value'),
    field_expression: common.member('value', 'field'),
    index_expression: common.operator('[]'),
    await_expression: common.operator('await'),
    try_expression: common.operator('?'),
    reference_expression: common.operator('&'),
    async_block: common.operator('async'),
    let_chain: common.operator('&&'),
    binary_expression: common.binary,
    unary_expression: common.unary,
    range_expression: (node, from) =>
      build.operation(from.span(node), from.text(node.children.find(({ isNamed }) => !isNamed)), from.all(node)),
    let_condition: (node, from) =>
      build.operation(from.span(node), 'matches', [from.field(node, 'value'), from.field(node, 'pattern')]),
    call_expression: common.call,
    tuple_struct_pattern: (node, from) =>
      build.call(from.span(node), from.field(node, 'type'), from.all(node).slice(1)),
    struct_pattern: (node, from) =>
      build.collection(from.span(node), from.all(node).slice(1), from.fieldText(node, 'type')),
    struct_expression: (node, from) =>
      build.collection(from.span(node), from.all(node.childForFieldName('body')), from.fieldText(node, 'name')),
    field_initializer: common.named('field', 'value'),
    let_declaration: declaration,
    if_expression: common.branch,
    match_expression: match,
    for_expression: common.forEach('pattern', 'value'),
    return_expression: common.jump('return'),
    break_expression: common.jump('break'),
    continue_expression: common.jump('continue'),
    mod_item: container('module'),
    impl_item: container('impl', 'type'),
    trait_item: container('abstract'),
    use_declaration: (node, from) => uses(node.childForFieldName('argument'), [], from),
    macro_invocation: macroCall,
    macro_definition: macroDefinition,
    attribute,
    inner_attribute_item: (node, from) => build.block(from.span(node), [], from.all(node)),
  },
};
