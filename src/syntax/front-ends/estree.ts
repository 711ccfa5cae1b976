/** Lowers an ESTree, whichever parser made it. */
import type { TSESTree } from '@typescript-eslint/typescript-estree';
import * as build from '../build.ts';
import type { Handler, Import, Node, Routine, Span } from '../tree.ts';
import { lastName, stringValue } from '../walk.ts';

type Syntax = TSESTree.Node;
type Lowerings = { [One in Syntax as `${One['type']}`]?: (node: One, span: Span) => Node | Node[] };

const spanOf = ({ range: [start, end] }: Syntax): Span => ({ start, end });

export function many(node: Syntax | null | undefined): Node[] {
  if (!node) return [];
  const lower = LOWERINGS[node.type] as ((node: Syntax, span: Span) => Node | Node[]) | undefined;
  // What has no lowering is a type, or has no bearing on what runs.
  const lowered = lower ? lower(node, spanOf(node)) : [];
  return Array.isArray(lowered) ? lowered : [lowered];
}

const all = (nodes: readonly (Syntax | null)[] | undefined): Node[] => nodes?.flatMap(many) ?? [];
const one = (node: Syntax): Node => many(node)[0] ?? build.nothing(spanOf(node));
const optional = (node: Syntax | null | undefined): Node | undefined => (node ? one(node) : undefined);
const statements = (node: Syntax | null): Node[] => (node?.type === 'BlockStatement' ? all(node.body) : many(node));
const inner = ({ expression }: { expression: Syntax }): Node[] => many(expression);
const exported = ({ declaration }: { declaration: Syntax | null }): Node[] => many(declaration);

const prefixed =
  (operator: string) =>
  ({ argument }: { argument?: Syntax | null }, span: Span): Node =>
    build.operation(span, operator, many(argument));

function keyOf({ key, computed }: { key: Syntax; computed: boolean }): Node {
  const lowered = one(key);
  return !computed && lowered.kind === 'name' ? build.string(lowered, lowered.name) : lowered;
}

function routine(node: TSESTree.FunctionLike, span: Span): Routine {
  const { body } = node;
  return {
    kind: 'function',
    ...span,
    name: node.type === 'FunctionDeclaration' ? node.id?.name : undefined,
    params: all(node.params),
    decorators: [],
    isAsync: node.async,
    body: !body || body.type === 'BlockStatement' ? all(body?.body) : [build.jump(spanOf(body), 'return', one(body))],
  };
}

function container(node: TSESTree.ClassDeclaration | TSESTree.ClassExpression, span: Span): Node {
  const [bases, decorators, body] = [many(node.superClass), all(node.decorators), all(node.body.body)];
  return { kind: 'class', ...span, name: node.id?.name ?? '', form: 'class', bases, decorators, body };
}

function namedType({ id }: { id: TSESTree.Identifier }, span: Span): Node {
  return { kind: 'class', ...span, name: id.name, form: 'abstract', bases: [], decorators: [], body: [] };
}

function literal(node: TSESTree.Literal, span: Span): Node {
  const { value, raw } = node;
  if ('regex' in node) return build.literal(span, 'regex', node.regex.pattern);
  if (typeof value === 'string') return build.string(span, value);
  if (typeof value === 'boolean') return build.boolean(span, value);
  return raw === 'null' ? build.nothing(span) : build.number(span, raw);
}

function template({ quasis, expressions }: TSESTree.TemplateLiteral, span: Span): Node {
  const texts = quasis.map(({ value }) => build.string(span, value.cooked ?? value.raw));
  const parts = texts.flatMap((text, index) => [text, ...many(expressions[index])]);
  return parts.length === 1 && parts[0] ? parts[0] : build.operation(span, 'template', parts);
}

function member({ object, property, computed }: TSESTree.MemberExpression, span: Span): Node {
  const key = one(property);
  const name = computed ? stringValue(key) : (lastName(key) ?? 'undefined');
  return name === undefined ? build.operation(span, '[]', [one(object), key]) : build.member(span, one(object), name);
}

const call = (node: TSESTree.CallExpression | TSESTree.NewExpression, span: Span): Node =>
  build.call(span, one(node.callee), all(node.arguments));

const binary = (node: TSESTree.BinaryExpression | TSESTree.LogicalExpression, span: Span): Node =>
  build.operation(span, node.operator.replace(/^([!=]=)=$/, '$1'), [one(node.left), one(node.right)]);

/** `const a = require('b')` and its destructuring forms. */
function required(target: Node, value: Node | undefined, span: Span): Import[] | undefined {
  const source = value?.kind === 'member' ? value.object : value;
  const isRequire = source?.kind === 'call' && source.callee.kind === 'name' && source.callee.name === 'require';
  const module = isRequire ? stringValue(source.args[0]) : undefined;
  if (module === undefined) return undefined;
  const imported = value?.kind === 'member' ? value.name : undefined;
  if (target.kind === 'name') return [{ kind: 'import', ...span, module, imported, local: target.name }];
  if (target.kind !== 'collection') return undefined;
  return target.items.flatMap((item) =>
    item.kind === 'pair'
      ? { kind: 'import', ...span, module, imported: stringValue(item.key), local: lastName(item.value) ?? '' }
      : [],
  );
}

function variables({ declarations }: TSESTree.VariableDeclaration, span: Span): Node[] {
  return declarations.flatMap<Node>((declarator) => {
    const [target, value] = [one(declarator.id), optional(declarator.init)];
    const own = declarations.length === 1 ? span : spanOf(declarator);
    return required(target, value, own) ?? build.assign(own, target, value, true);
  });
}

function imports({ source, specifiers }: TSESTree.ImportDeclaration, span: Span): Import[] {
  const module = source.value;
  if (!specifiers.length) return [{ kind: 'import', ...span, module, local: '' }];
  return specifiers.map((specifier) => {
    const named = specifier.type === 'ImportSpecifier' ? one(specifier.imported) : undefined;
    const imported = lastName(named) ?? stringValue(named);
    return { kind: 'import', ...span, module, imported, local: specifier.local.name };
  });
}

function attempt({ block, handler, finalizer }: TSESTree.TryStatement, span: Span): Node {
  const handlers: Handler[] = [];
  if (handler) {
    const variable = lastName(optional(handler.param));
    handlers.push({ kind: 'handler', ...spanOf(handler), types: [], variable, body: all(handler.body.body) });
  }
  return { kind: 'try', ...span, body: all(block.body), handlers, otherwise: [], cleanup: statements(finalizer) };
}

function choice({ discriminant, cases }: TSESTree.SwitchStatement, span: Span): Node {
  const subject = one(discriminant);
  const arms = cases.map((arm) => {
    const tests = many(arm.test).map((value) => build.operation(value, '==', [subject, value]));
    return build.arm(spanOf(arm), tests, all(arm.consequent));
  });
  return build.block(span, arms);
}

function forEach({ type, left, right, body }: TSESTree.ForOfStatement | TSESTree.ForInStatement, span: Span): Node {
  const variable = one(left.type === 'VariableDeclaration' ? left.declarations[0].id : left);
  const binding = type === 'ForInStatement' ? { key: variable } : { target: variable };
  return { kind: 'loop', ...span, ...binding, over: one(right), body: statements(body) };
}

function countedLoop({ init, test, update, body }: TSESTree.ForStatement, span: Span): Node {
  const loop: Node = { kind: 'loop', ...span, test: optional(test), body: [...statements(body), ...many(update)] };
  return build.block(span, [...many(init), loop]);
}

const LOWERINGS: Lowerings = {
  Program: ({ body }) => all(body),
  Identifier: ({ name }, span) => (name === 'undefined' ? build.nothing(span) : build.name(span, name)),
  PrivateIdentifier: ({ name }, span) => build.name(span, name),
  ThisExpression: (_, span) => build.name(span, 'this'),
  Super: (_, span) => build.name(span, 'super'),
  MetaProperty: ({ meta, property }, span) => build.path(span, [meta.name, property.name]),
  Literal: literal,
  TemplateLiteral: template,
  TaggedTemplateExpression: ({ tag, quasi }, span) => build.call(span, one(tag), [one(quasi)]),
  MemberExpression: member,
  CallExpression: call,
  NewExpression: call,
  ImportExpression: ({ source }, span) => build.call(span, build.name(span, 'import'), [one(source)]),
  BinaryExpression: binary,
  LogicalExpression: binary,
  UnaryExpression: (node, span) => prefixed(node.operator)(node, span),
  AwaitExpression: prefixed('await'),
  YieldExpression: prefixed('yield'),
  SpreadElement: prefixed('...'),
  RestElement: prefixed('...'),
  SequenceExpression: ({ expressions }, span) => build.block(span, all(expressions)),
  ConditionalExpression: (node, span) => build.operation(span, '?:', all([node.test, node.consequent, node.alternate])),
  ArrayExpression: ({ elements }, span) => build.collection(span, all(elements)),
  ArrayPattern: ({ elements }, span) =>
    build.collection(
      span,
      elements.map((item) => optional(item) ?? build.name(span, '_')),
    ),
  ObjectExpression: ({ properties }, span) => build.collection(span, all(properties)),
  ObjectPattern: ({ properties }, span) => build.collection(span, all(properties)),
  Property: (node, span) => build.pair(span, keyOf(node), one(node.value)),
  AssignmentPattern: ({ left, right }, span) => build.assign(span, one(left), one(right), true),
  AssignmentExpression: ({ operator, left, right }, span) => build.assignWith(span, operator, one(left), one(right)),
  UpdateExpression: ({ operator, argument }, span) =>
    build.assignWith(span, `${operator[0]}=`, one(argument), build.number(span, 1)),
  VariableDeclaration: variables,
  FunctionDeclaration: routine,
  FunctionExpression: routine,
  ArrowFunctionExpression: routine,
  ClassDeclaration: container,
  ClassExpression: container,
  MethodDefinition: (node, span) => ({
    ...routine(node.value, span),
    name: stringValue(keyOf(node)) ?? '',
    decorators: all(node.decorators),
  }),
  PropertyDefinition: ({ key, value }, span) => build.assign(span, one(key), optional(value), true),
  StaticBlock: ({ body }, span) => build.block(span, all(body)),
  Decorator: inner,
  ExpressionStatement: inner,
  BlockStatement: ({ body }, span) => build.block(span, all(body)),
  LabeledStatement: ({ body }) => many(body),
  IfStatement: (node, span) =>
    build.branch(span, one(node.test), statements(node.consequent), statements(node.alternate)),
  SwitchStatement: choice,
  ForOfStatement: forEach,
  ForInStatement: forEach,
  ForStatement: countedLoop,
  WhileStatement: ({ test, body }, span) => ({ kind: 'loop', ...span, test: one(test), body: statements(body) }),
  DoWhileStatement: ({ test, body }, span) => ({ kind: 'loop', ...span, body: [...statements(body), one(test)] }),
  TryStatement: attempt,
  ReturnStatement: ({ argument }, span) => build.jump(span, 'return', optional(argument)),
  ThrowStatement: ({ argument }, span) => build.jump(span, 'throw', one(argument)),
  BreakStatement: (_, span) => build.jump(span, 'break'),
  ContinueStatement: (_, span) => build.jump(span, 'continue'),
  ImportDeclaration: imports,
  ExportNamedDeclaration: exported,
  ExportDefaultDeclaration: exported,
  ChainExpression: inner,
  TSAsExpression: inner,
  TSSatisfiesExpression: inner,
  TSNonNullExpression: inner,
  TSTypeAssertion: inner,
  TSInstantiationExpression: inner,
  TSExportAssignment: inner,
  TSParameterProperty: ({ parameter }) => many(parameter),
  TSInterfaceDeclaration: namedType,
  TSTypeAliasDeclaration: namedType,
  TSEnumDeclaration: namedType,
  TSModuleDeclaration: ({ body }) => many(body),
  TSModuleBlock: ({ body }, span) => build.block(span, all(body)),
  JSXElement: ({ openingElement: { name, attributes }, children }, span) =>
    build.call(span, one(name), all([...attributes, ...children])),
  JSXFragment: ({ children }, span) => build.collection(span, all(children)),
  JSXIdentifier: ({ name }, span) => build.name(span, name),
  JSXMemberExpression: ({ object, property }, span) => build.member(span, one(object), property.name),
  JSXAttribute: ({ name, value }, span) =>
    build.pair(span, keyOf({ key: name, computed: false }), optional(value) ?? build.boolean(span, true)),
  JSXSpreadAttribute: prefixed('...'),
  JSXExpressionContainer: inner,
  JSXText: ({ value }, span) => (value.trim() ? build.string(span, value.trim().replace(/\s+/g, ' ')) : []),
};
