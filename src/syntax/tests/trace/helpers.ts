/** Finds the test code that a name stands for. */
import { posix } from 'node:path';
import { isTestPath } from '../../languages.ts';
import type { Import, Member, Node, Program } from '../../tree.ts';
import { contains, lastName, textOf } from '../../walk.ts';
import { ancestorsOf, type Closure, type Definition, type Library, membersOf, type Scope } from '../scope.ts';
import type { Path } from './path.ts';

/** A name's definition, in this file or in the test code that it draws on. */
export function definitionIn(name: string, { scope, recording }: Path): Definition | undefined {
  const found = scope.lookUp(name);
  if (found && !('nodes' in found)) return undefined;
  const origin = found?.nodes.at(-1);
  if (origin?.kind === 'import') {
    const inline =
      scope.program.language === 'rust' ? scope.definitionOf(origin.module.replace(/.*\./, '')) : undefined;
    const imported = origin.imported ?? name;
    return membersOf(inline)?.own(imported) ?? recording.library.find(scope.program, imported, origin);
  }
  return (
    found ?? inherited(name, scope.enclosingClass(), recording.library) ?? recording.library.find(scope.program, name)
  );
}

function inherited(name: string, members: Scope | undefined, library: Library): Definition | undefined {
  for (const ancestor of ancestorsOf(members, library)) if (ancestor.definitions.has(name)) return ancestor.own(name);
  return undefined;
}

export const ASSERTS = /\b(assert|expect\(|require\.)|\.(Errorf?|Fatalf?)\(/;

/** What `self.a`, `Helpers.a`, `helpers.a` or a Go suite's `s.a` names in test code. */
export function memberDefinition({ object, name }: Member, path: Path): Definition | undefined {
  const { scope, recording } = path;
  if (object.kind !== 'name') return undefined;
  if (/^(self|this|cls|super)$/.test(object.name)) {
    const members = scope.enclosingClass();
    return members?.own(name) ?? inherited(name, members, recording.library);
  }
  const origin = scope.importOf(object.name);
  const isType = /^[A-Z]/.test(object.name);
  const found = isType
    ? membersOf(definitionIn(object.name, path))?.own(name)
    : origin && recording.library.find(scope.program, name, origin);
  if (found || origin || isType || scope.program.language !== 'go') return found;
  const method = scope.root().definitions.has(name) ? scope.root().own(name) : undefined;
  return method?.nodes.some(
    (node) => node.kind === 'function' && node.owner && ASSERTS.test(textOf(scope.program, node)),
  )
    ? method
    : undefined;
}

const definitionOf = (callee: Node, path: Path): Definition | undefined =>
  callee.kind === 'name'
    ? definitionIn(callee.name, path)
    : callee.kind === 'member'
      ? memberDefinition(callee, path)
      : undefined;

function namesTestFile({ module }: Import, { language, path }: Program): boolean {
  const dots = /^\.*/.exec(module)?.[0].length ?? 0;
  const steps =
    language === 'javascript' ? module : '../'.repeat(Math.max(0, dots - 1)) + module.slice(dots).replaceAll('.', '/');
  return isTestPath((dots ? posix.join(path, '..', steps) : steps) + posix.extname(path));
}

/** Whether a callee comes from test code, even by way of a file that only hands it on. */
export function isSupplied(callee: Node, path: Path): boolean {
  const origin = path.scope.importOf(lastName(callee.kind === 'member' ? callee.object : callee) ?? '');
  return (origin && namesTestFile(origin, path.scope.program)) || definitionOf(callee, path)?.scope.isTestCode === true;
}

/** Whether a callee is a class of the test code's own that inherits nothing. */
export function isOwnClass(callee: Node, path: Path): boolean {
  const members = /^[A-Z]/.test(lastName(callee) ?? '') ? membersOf(definitionOf(callee, path)) : undefined;
  return members?.isTestCode === true && !members.container?.bases.length;
}

const INHERITED = /^(toString|hashCode|equals|getClass)$/;

/** The helper that a callee names. In a file that mixes the two, only a function that just asserts is one. */
export function helperFor(callee: Node, arity: number, path: Path): Closure | undefined {
  if (callee.kind === 'function') return { routine: callee, scope: path.scope };
  // Java calls a lambda through the one method of its interface.
  const isJavaMethod =
    callee.kind === 'member' && path.scope.program.language === 'java' && !INHERITED.test(callee.name);
  const holder = isJavaMethod ? callee.object : callee;
  const variable = holder.kind === 'name' ? path.scope.lookUp(holder.name) : undefined;
  if (variable && !('nodes' in variable)) {
    const closure = path.recording.closures.get(variable);
    if (closure || !isJavaMethod) return closure;
  }
  const definition = definitionOf(callee, path);
  if (!definition) return undefined;
  const routines = definition.nodes.flatMap((node) => {
    const routine = node.kind === 'assign' ? node.value : node;
    return routine?.kind === 'function' && (callee.kind === 'member' || !routine.owner) ? routine : [];
  });
  const overload =
    definition.scope.program.language === 'java'
      ? routines.find((one) => one.params.length === arity && !path.recording.active.has(one))
      : undefined;
  const routine = overload ?? routines.at(-1);
  if (!routine || definition.scope.isTestCode) return routine && { routine, scope: definition.scope };
  const givesValue = contains(routine.body, (node) => node.kind === 'jump' && node.value !== undefined);
  const isHelper = !givesValue && ASSERTS.test(textOf(definition.scope.program, routine));
  return isHelper || (routine.name?.endsWith('!') && /assert/.test(routine.name))
    ? { routine, scope: definition.scope }
    : undefined;
}
