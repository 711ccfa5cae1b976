import type { Container, Import, Node, Program, Routine } from '../tree.ts';
import { isOperation, lastName, opened } from '../walk.ts';
import { removalOf } from './tables.ts';
import { uncertain } from './terms.ts';

/** A function with the variables that it can see. */
export interface Closure {
  routine: Routine;
  scope: Scope;
}

/** What a name stands for where it is not a variable of the running test. */
export interface Definition {
  /** More than one for overloads, and for a variable that is assigned again. */
  nodes: readonly Node[];
  scope: Scope;
}

/** Test code in other files, at one side of the change. */
export interface Library {
  /** `origin` is the import that brought the name in, if one did. */
  find(from: Program, name: string, origin?: Import): Definition | undefined;
}

interface Variable {
  term: Node;
  /** How many guards stood around its declaration. */
  depth: number;
}

/** The name that a statement defines. */
export function definedName(node: Node): string | undefined {
  if (node.kind === 'import') return node.local;
  if (node.kind === 'assign') return node.target.kind === 'name' ? node.target.name : exportedName(node.target);
  return node.kind === 'function' || node.kind === 'class' || node.kind === 'unchanged' ? node.name : undefined;
}

const exportedName = (target: Node) =>
  target.kind === 'member' && lastName(target.object) === 'exports' ? target.name : undefined;

/** The names of a file, class or suite, which never change, or the variables of a running function. */
export class Scope {
  readonly program: Program;
  readonly parent?: Scope;
  /** Functions defined here are helpers to follow, and not the code under test. */
  isTestCode: boolean;
  /** The class whose members these are. */
  container?: Container;
  readonly definitions = new Map<string, Node[]>();
  readonly #variables = new Map<string, Variable>();

  constructor(program: Program, parent?: Scope, isTestCode = parent?.isTestCode ?? false) {
    this.program = program;
    this.parent = parent;
    this.isTestCode = isTestCode;
  }

  child(): Scope {
    return new Scope(this.program, this);
  }

  define(statements: readonly Node[]): this {
    for (const node of statements) {
      if (node.kind === 'block') this.define(node.body);
      else if (node.kind === 'try') this.define(node.body);
      else if (node.kind === 'if') this.define(node.then).define(node.otherwise);
      // Taking a row out of a table defines it anew.
      const shrunk = this.definitions.get(removalOf(node)?.name ?? '');
      if (shrunk?.[0]?.kind === 'assign') shrunk.push(node);
      const name = definedName(node);
      if (name === undefined) continue;
      const others = this.definitions.get(name);
      if (others) others.push(node);
      else this.definitions.set(name, [node]);
    }
    return this;
  }

  /** What this scope itself defines under the name. */
  own(name: string): Definition | undefined {
    const nodes = this.definitions.get(name);
    return nodes && { nodes: opened(nodes), scope: this };
  }

  /** A variable's term, or else a definition. */
  lookUp(name: string): Node | Definition | undefined {
    // In Python and JavaScript a method is not in scope by its bare name.
    const isHidden = this.container && this.parent && /^(python|javascript)$/.test(this.program.language);
    return this.#variables.get(name)?.term ?? (isHidden ? undefined : this.own(name)) ?? this.parent?.lookUp(name);
  }

  hasVariable(name: string): boolean {
    const found = this.lookUp(name);
    return found !== undefined && !('nodes' in found);
  }

  definitionOf(name: string): Definition | undefined {
    const found = this.lookUp(name);
    return found && 'nodes' in found ? found : undefined;
  }

  importOf(name: string): Import | undefined {
    const last = this.definitionOf(name)?.nodes.at(-1);
    return last?.kind === 'import' ? last : undefined;
  }

  declare(name: string, term: Node, depth: number): void {
    this.#variables.set(name, { term, depth });
  }

  /** Sets the nearest variable of that name, and says whether there was one. */
  assign(name: string, term: Node, depth: number): boolean {
    const variable = this.#variables.get(name);
    if (!variable) return this.parent?.assign(name, term, depth) ?? false;
    variable.term = depth === variable.depth ? term : uncertain(term);
    return true;
  }

  enclosingClass(): Scope | undefined {
    return this.container ? this : this.parent?.enclosingClass();
  }

  root(): Scope {
    return this.parent?.root() ?? this;
  }
}

const memberScopes = new WeakMap<Node, Scope>();

/** The members of the class that a definition names, if it names one. */
export function membersOf(definition: Definition | undefined): Scope | undefined {
  const container = definition?.nodes.findLast((node) => node.kind === 'class');
  if (!definition || !container) return undefined;
  const scope = memberScopes.get(container) ?? definition.scope.child().define(container.body);
  scope.container = container;
  memberScopes.set(container, scope);
  return scope;
}

const MOST_ANCESTORS = 32;

function baseOf({ parent, program }: Scope, written: Node, library: Library): Scope | undefined {
  const base = isOperation(written, '[]') ? written.operands[0] : written;
  const name = lastName(base) ?? '';
  const origin = parent?.importOf(base?.kind === 'member' ? (lastName(base.object) ?? '') : name);
  const imported = (base?.kind === 'name' && origin?.imported) || name;
  return membersOf((origin ? undefined : parent?.definitionOf(name)) ?? library.find(program, imported, origin));
}

/** The members of a class's bases and of theirs, nearest first, as far as test code defines them. */
export function ancestorsOf(members: Scope | undefined, library: Library): Scope[] {
  const line = new Set(members && [members]);
  for (const heir of line) {
    for (const base of heir.container?.bases.slice(0, MOST_ANCESTORS - line.size) ?? []) {
      const ancestor = baseOf(heir, base, library);
      if (ancestor) line.add(ancestor);
    }
  }
  return [...line].slice(1);
}
