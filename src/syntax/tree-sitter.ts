import { readFileSync } from 'node:fs';
import { Language, Parser, type Node as Syntax } from 'web-tree-sitter';
import { gathered } from '../group.ts';
import { lazy } from '../memo.ts';
import * as build from './build.ts';
import type { LanguageName, Lowered, Node, Span } from './tree.ts';

export type { Syntax };

export type Lower = (node: Syntax, from: Lowering) => Node | Node[];

export interface Grammar {
  name: LanguageName;
  comments: string[];
  /** By node type. A type with no entry becomes an `operation` on its children. */
  lowerings: Record<string, Lower>;
  /** Rewrites, at the same length, what the grammar reads differently from the language's compiler. */
  normalise?(text: string): string;
}

const wasm = (name: string) => readFileSync(new URL(`../generated/${name}.wasm`, import.meta.url));

const runtime = lazy(() => Parser.init({ wasmBinary: wasm('web-tree-sitter') }));

export async function frontEnd(grammar: Grammar): Promise<(text: string) => Lowered> {
  await runtime();
  const parser = new Parser().setLanguage(await Language.load(wasm(`tree-sitter-${grammar.name}`)));
  return (text) => {
    const source = grammar.normalise?.(text) ?? text;
    return new Lowering(parser, grammar, source, 0).parse((root, from) => ({
      body: from.many(root),
      comments: root.descendantsOfType(grammar.comments).map((comment) => from.span(comment)),
      errorAt: root.hasError ? firstError(root) : undefined,
    }));
  };
}

function firstError(root: Syntax): number {
  let node = root;
  for (let next: Syntax | undefined = root; next; next = node.children.find((child) => child.hasError)) node = next;
  return node.startIndex;
}

/** The lowering of one text, with the steps that every grammar's table is written in. */
export class Lowering {
  readonly #parser: Parser;
  readonly #grammar: Grammar;
  readonly #text: string;
  readonly #offset: number;

  constructor(parser: Parser, grammar: Grammar, text: string, offset: number) {
    this.#parser = parser;
    this.#grammar = grammar;
    this.#text = text;
    this.#offset = offset;
  }

  parse<Result>(read: (root: Syntax, from: Lowering) => Result): Result {
    const tree = this.#parser.parse(this.#text);
    if (!tree) throw new Error(`The ${this.#grammar.name} parser has no grammar.`);
    try {
      return read(tree.rootNode, this);
    } finally {
      tree.delete();
    }
  }

  /** Parses what stands between a node's brackets again, as `before … after`. Nothing if that is not valid. */
  reparse(node: Syntax, before: string, after: string): Node[] | undefined {
    const text = before + this.text(node).slice(1, -1) + after;
    const offset = this.span(node).start + 1 - before.length;
    return new Lowering(this.#parser, this.#grammar, text, offset).parse((root, from) =>
      root.hasError ? undefined : from.many(root),
    );
  }

  span(node: Syntax): Span {
    return { start: node.startIndex + this.#offset, end: node.endIndex + this.#offset };
  }

  text(node: Syntax | null | undefined): string {
    return node ? this.#text.slice(node.startIndex, node.endIndex) : '';
  }

  fieldText(node: Syntax, field: string): string {
    return this.text(node.childForFieldName(field));
  }

  /** The named children that are not comments. */
  children(node: Syntax | null | undefined): Syntax[] {
    return node?.namedChildren.filter((child) => !this.#grammar.comments.includes(child.type)) ?? [];
  }

  many(node: Syntax | null | undefined): Node[] {
    if (!node) return [];
    const { type } = node;
    if (this.#grammar.comments.includes(type)) return [];
    if (type === 'ERROR') return this.all(node);
    const lowered = this.#grammar.lowerings[type]?.(node, this) ?? this.#generic(node, type);
    return Array.isArray(lowered) ? lowered : [lowered];
  }

  one(node: Syntax): Node {
    const nodes = this.many(node);
    return nodes.length === 1 && nodes[0] ? nodes[0] : build.block(this.span(node), nodes);
  }

  /** Each child, lowered. */
  all(node: Syntax | null | undefined): Node[] {
    return gathered(node?.namedChildren ?? [], (child) => this.many(child));
  }

  optional(node: Syntax, field: string): Node | undefined {
    const child = node.childForFieldName(field);
    return child ? this.one(child) : undefined;
  }

  /** A field that only a syntax error leaves out. */
  field(node: Syntax, field: string): Node {
    return this.optional(node, field) ?? build.nothing(this.span(node));
  }

  /** The statements of a field that holds a block, or a single statement. */
  body(node: Syntax, field: string): Node[] {
    const nodes = this.many(node.childForFieldName(field));
    const [only] = nodes;
    return nodes.length === 1 && only?.kind === 'block' && !only.decorators ? only.body : nodes;
  }

  #generic(node: Syntax, type: string): Node {
    const operands = this.all(node);
    return operands.length ? build.operation(this.span(node), type, operands) : this.word(node);
  }

  word(node: Syntax): Node {
    return build.name(this.span(node), this.text(node));
  }
}
