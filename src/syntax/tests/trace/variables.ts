/** Binding and reading variables. */
import * as build from '../../build.ts';
import type { Collection, Node, Routine } from '../../tree.ts';
import { isOperation, lastName, opened, stringValue, valueNamed, walk } from '../../walk.ts';
import { isConstant, numberOf, zeroValue } from '../constants.ts';
import { certain, keyOf, REMOVED, spineOf, uncertain } from '../terms.ts';
import type { Path } from './path.ts';

/** The fields that a Go struct's positional items fill, in order. */
function fieldsOf({ fields, type }: Collection, path: Path): (string | undefined)[] | undefined {
  const definition = fields || !type ? undefined : path.scope.definitionOf(type)?.nodes.at(-1);
  return (
    fields ??
    (definition?.kind === 'class'
      ? opened(definition.body).map((field) => (field.kind === 'assign' ? lastName(field.target) : undefined))
      : undefined)
  );
}

/** `object.name`, taken from the object where it is written out. */
export function fieldOf(object: Node, name: string, at: Node, path: Path): Node {
  // Jest's `spy.mock.calls` is what `toHaveBeenCalledWith` reads.
  if (name === 'calls' && object.kind === 'member' && object.name === 'mock')
    return build.member(at, object.object, name);
  if (object.kind !== 'collection') return build.member(at, object, name);
  const position = /^\d+$/.test(name) ? Number(name) : fieldsOf(object, path)?.indexOf(name);
  const item = object.items[position ?? -1];
  const found = valueNamed(object.items, name) ?? (item?.kind === 'pair' ? undefined : item);
  if (found) return found;
  const isKeyedRow = object.items.some(({ kind }) => kind === 'pair') && path.rows.includes(object);
  if (!isKeyedRow) return build.member(at, object, name);
  // Reading a field that a row leaves out must not drag the whole row along.
  const absent = build.name(at, name);
  return path.scope.program.language === 'go' ? zeroValue(absent) : absent;
}

export function elementOf(object: Node, index: Node, at: Node, path: Path): Node {
  const key = stringValue(index);
  if (key !== undefined) return fieldOf(object, key, at, path);
  const isList =
    object.kind === 'collection' && object.items.every((item) => item.kind !== 'pair' && !isOperation(item, '...'));
  return (isList && object.items[numberOf(index) ?? -1]) || build.operation(at, '[]', [object, index]);
}

export function assignedByInnerFunctions({ body }: Routine): Set<string> {
  const names = new Set<string>();
  walk(body, (node) => {
    if (node.kind !== 'function') return true;
    walk(node.body, (inner) =>
      inner.kind === 'assign' && !inner.declares && inner.target.kind === 'name' ? names.add(inner.target.name) : true,
    );
    return false;
  });
  return names;
}

const steady = (term: Node, name: string, { recording }: Path): Node =>
  term.kind === 'literal' && recording.volatile.has(name) ? uncertain(term) : term;

const ERROR_VARIABLE = /^(err|\w+Err)\d?$/;

/** Binds a name or a pattern to a term. With no term, each name in it stands for itself. */
export function bind(target: Node, term: Node | undefined, path: Path, declares: boolean): void {
  const depth = path.guards.length;
  switch (target.kind) {
    case 'name': {
      const isError =
        term &&
        term.kind !== 'literal' &&
        path.scope.program.language === 'go' &&
        ERROR_VARIABLE.test(target.name) &&
        !isOperation(term, 'error');
      const value = isError
        ? build.operation(term, 'error', [isOperation(term, '[]') ? (term.operands[0] ?? term) : term])
        : steady(term ?? target, target.name, path);
      keyOf(value);
      if (declares) path.scope.declare(target.name, value, depth);
      else if (!path.scope.assign(target.name, value, depth))
        path.locals.declare(target.name, path.scope === path.locals ? value : uncertain(value), depth);
      return;
    }
    case 'assign':
      return bind(target.target, term, path, declares);
    case 'collection':
      return target.items.forEach((item, index) => {
        if (item.kind === 'pair') bind(item.value, term && elementOf(term, item.key, item, path), path, declares);
        else bind(item, term && elementOf(term, build.number(item, index), item, path), path, declares);
      });
    case 'call':
      return target.args.forEach((inner) => bind(inner, term, path, declares));
    case 'operation':
      if (target.operator === '...') return target.operands.forEach((inner) => bind(inner, term, path, declares));
      return disturb(target.operands[0], path);
    case 'member':
      return disturb(target.object, path);
  }
}

const MOST_OVERWRITES = 32;

/** Notes `result.a = value` and `result[a] = value`. */
export function overwrite(target: Node, value: Node, { scope, recording: { overwritten, prepared } }: Path): void {
  const root = spineOf(target).at(-1);
  const found = root?.kind === 'name' && root !== target ? scope.lookUp(root.name) : undefined;
  const result = found && 'nodes' in found ? prepared.get(keyOf(root)) : found;
  if (!result || !(isConstant(value) || isOperation(value, REMOVED))) return;
  overwritten.set(certain(result), [...(overwritten.get(certain(result)) ?? []), value].slice(-MOST_OVERWRITES));
}

/** Notes `del result[key]` and `delete result.key`. */
export function removeKey(target: Node, path: Path): void {
  const key = isOperation(target, '[]') ? target.operands.slice(1) : [build.string(target, lastName(target) ?? '')];
  overwrite(target, build.operation(target, REMOVED, key), path);
}

/** Go's `delete(table, key)`. */
export function deleteRow([table, key]: readonly Node[], path: Path): void {
  const rows = table?.kind === 'name' ? path.scope.lookUp(table.name) : undefined;
  if (!table || !rows || 'nodes' in rows || rows.kind !== 'collection') return;
  const items = rows.items.filter((row) => row.kind !== 'pair' || keyOf(row.key) !== keyOf(key));
  bind(table, { ...rows, items }, path, false);
}

/** Notes that a variable's value may have been changed in place, so that it no longer counts as a constant. */
export function disturb(written: Node | undefined, path: Path): void {
  if (written?.kind === 'member') return disturb(written.object, path);
  if (written?.kind === 'operation') return disturb(written.operands[0], path);
  const found = written?.kind === 'name' ? path.scope.lookUp(written.name) : undefined;
  if (written?.kind !== 'name' || !found || 'nodes' in found) return;
  if (certain(found) === found && (found.kind === 'collection' || found.kind === 'literal'))
    path.scope.assign(written.name, found, -1);
}
