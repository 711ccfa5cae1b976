/** Tables of cases. Whatever form one takes, it becomes a loop over its rows. */
import * as build from '../build.ts';
import type { Collection, Loop, Node, Routine } from '../tree.ts';
import { isOperation, lastName, positional, stringValue, valueNamed } from '../walk.ts';
import { numberOf } from './constants.ts';
import { keyOf } from './terms.ts';

export const tableOf = (target: Node, over: Node): Loop => ({
  kind: 'loop',
  start: over.start,
  end: over.end,
  target,
  over,
  body: [],
});

const cell = (at: Node, text: string): Node => {
  const bare = text.trim();
  if (/^-?\d[\d_.]*$/.test(bare)) return build.number(at, bare);
  return /^(true|false)$/.test(bare)
    ? build.boolean(at, bare === 'true')
    : build.string(at, bare.replace(/^'(.*)'$/, '$1'));
};

const itemsOf = (node: Node | undefined): Node[] => (node?.kind === 'collection' ? node.items : node ? [node] : []);

function csvRows(args: readonly Node[]): Node[] {
  const separator = stringValue(valueNamed(args, 'delimiter') ?? valueNamed(args, 'delimiterString')) || ',';
  return itemsOf(positional(args)[0] ?? valueNamed(args, 'value') ?? valueNamed(args, 'textBlock')).flatMap((source) =>
    (stringValue(source) ?? keyOf(source))
      .split('\n')
      .filter((line) => line.trim() && !line.startsWith('#'))
      .map((line) =>
        build.collection(
          source,
          line.split(separator).map((text) => cell(source, text)),
        ),
      ),
  );
}

/** The rows that one annotation or attribute adds to its test's only table. */
function rowsAdded(decorator: Node, routine: Routine): Node[] {
  const args = decorator.kind === 'call' ? decorator.args : [];
  const [first] = args;
  const value = first?.kind === 'pair' ? first.value : first;
  const isCase = decorator.kind === 'call' && /^(test_case|case)(\.|$)/.test(keyOf(decorator.callee));
  if (isCase) return [build.collection(decorator, args)];
  switch (lastName(decorator)) {
    case 'CsvSource':
      return csvRows(args);
    case 'ValueSource':
      return itemsOf(value);
    case 'EnumSource':
      return valueNamed(args, 'mode') ? [] : itemsOf(valueNamed(args, 'names'));
    case 'NullSource':
    case 'EmptySource':
    case 'NullAndEmptySource':
      return [decorator];
    case 'MethodSource':
      return (value ? itemsOf(value).map(stringValue) : [routine.name]).map((name = '') =>
        build.operation(decorator, '...', [build.call(decorator, build.name(decorator, name), [])]),
      );
    default:
      return [];
  }
}

function parametrisation(decorator: Node, params: Node): Loop[] {
  if (decorator.kind !== 'call') return [];
  const [first, second] = positional(decorator.args);
  if (lastName(decorator) === 'expand' && first) return [tableOf(params, first)];
  if (lastName(decorator) !== 'parametrize') return [];
  const [names, rows] = [
    first ?? valueNamed(decorator.args, 'argnames'),
    second ?? valueNamed(decorator.args, 'argvalues'),
  ];
  const variables = itemsOf(names)
    .flatMap((one) => stringValue(one)?.match(/\w+/g) ?? [])
    .map((name) => build.name(decorator, name));
  const isSingle = variables.length === 1 && names?.kind === 'literal';
  return rows ? [tableOf((isSingle && variables[0]) || build.collection(decorator, variables), rows)] : [];
}

/** The tables that decorators give a test. */
export function tablesOf(decorators: readonly Node[], routine: Routine): Loop[] {
  if (!decorators.length) return [];
  const params = build.collection(
    routine,
    routine.params.filter((param) => keyOf(param) !== 'self'),
  );
  const rows = decorators.flatMap((decorator) => rowsAdded(decorator, routine));
  const tables = decorators.flatMap((decorator) => parametrisation(decorator, params));
  return rows[0] ? [...tables, tableOf(params, build.collection(rows[0], rows))] : tables;
}

/** Jest's `each` with a tagged template: a heading, then a value for each cell. */
export function templateRows(template: Node): Node {
  if (!isOperation(template, 'template')) return template;
  const columns = stringValue(template.operands[0])?.match(/\w+/g) ?? [];
  const cells = template.operands.filter((_, index) => index % 2);
  const rows: Collection[] = [];
  for (const [index, value] of cells.entries()) {
    if (index % columns.length === 0) rows.push(build.collection(value, []));
    rows.at(-1)?.items.push(build.pair(value, build.string(value, columns[index % columns.length] ?? ''), value));
  }
  return build.collection(template, rows);
}

const SAME_ITEMS = /^(list|tuple|set|sorted|reversed|iter|into_iter|cloned|copied|stream|to_vec|from|freeze|Set|Map)$/;
const ITS_ARGUMENTS = /^(of|asList|newArrayList)$/;
const LONGEST_RANGE = 16;

function range(at: Node, from?: number, to?: number): Node[] | undefined {
  if (from === undefined || to === undefined || to - from > LONGEST_RANGE) return undefined;
  return Array.from({ length: Math.max(0, to - from) }, (_, index) => build.number(at, from + index));
}

function joined(parts: readonly (Node[] | undefined)[]): Node[] | undefined {
  return parts.every((part) => part !== undefined) ? parts.flat() : undefined;
}

function zipped(columns: readonly (Node[] | undefined)[]): Node[] | undefined {
  if (!columns.every((column) => column !== undefined)) return undefined;
  const [shortest] = columns.toSorted((a, b) => a.length - b.length);
  return shortest?.map((at, index) =>
    build.collection(
      at,
      columns.flatMap((column) => column[index] ?? []),
    ),
  );
}

const pairUp = (at: Node, key: Node, value: Node) => build.collection(at, [key, value]);

/** The items of a term, where they can be listed. A map's are pairs. */
export function rowsOf(term: Node | undefined, depth = 0): Node[] | undefined {
  if (!term || depth > 8) return undefined;
  const inner = (part: Node | undefined) => rowsOf(part, depth + 1);
  if (term.kind === 'collection')
    return term.items.flatMap((item) => (isOperation(item, '...') && inner(item.operands[0])) || item);
  if (isOperation(term, '+')) return joined(term.operands.map(inner));
  if (isOperation(term, '..')) return range(term, numberOf(term.operands[0]), numberOf(term.operands[1]));
  if (term.kind !== 'call') return undefined;
  const name = lastName(term) ?? '';
  const { args } = term;
  const source = args[0] ?? (term.callee.kind === 'member' ? term.callee.object : undefined);
  if (ITS_ARGUMENTS.test(name)) return args.length === 1 && args[0]?.kind === 'collection' ? inner(args[0]) : args;
  if (SAME_ITEMS.test(name)) return inner(source);
  if (name === 'append') return joined([inner(source), inner(build.collection(term, args.slice(1)))]);
  if (name === 'range' && args.length < 3) {
    const [from, to] = args.length === 1 ? [0, numberOf(args[0])] : args.map(numberOf);
    return range(term, from, to);
  }
  if (name === 'zip' && term.callee.kind === 'name')
    return zipped(args.filter(({ kind }) => kind !== 'pair').map(inner));
  if (name === 'enumerate') return inner(source)?.map((row, index) => pairUp(row, build.number(row, index), row));
  if (name === 'values') return inner(source)?.map((row) => (row.kind === 'pair' ? row.value : row));
  if (name !== 'items' && name !== 'entries') return undefined;
  return inner(source)?.map((row, index) =>
    row.kind === 'pair' ? pairUp(row, row.key, row.value) : pairUp(row, build.number(row, index), row),
  );
}

const ROW_WRAPPER = /^(param|arguments|of)$/;

/** A row without its wrapper, such as `pytest.param(1, 2, marks=…)`, and the marks that it bore. */
export function unwrapped(row: Node): { value: Node; marks?: Node } {
  if (row.kind !== 'call' || !ROW_WRAPPER.test(lastName(row) ?? '')) return { value: row };
  if (lastName(row) === 'of' && keyOf(row.callee) !== 'Arguments.of') return { value: row };
  const values = positional(row.args);
  return {
    value: (values.length === 1 && values[0]) || build.collection(row, values),
    marks: valueNamed(row.args, 'marks'),
  };
}

/** `rows.pop()`, `del rows[1]` and their like: the table's name, and the row's index where that is plain. */
export function removalOf(node: Node): { name: string; index?: number } | undefined {
  const [deleted] = isOperation(node, 'delete_statement') ? node.operands : [];
  if (isOperation(deleted, '[]')) return { name: keyOf(deleted.operands[0]), index: numberOf(deleted.operands[1]) };
  if (node.kind !== 'call' || node.callee.kind !== 'member') return undefined;
  const { object, name: method } = node.callee;
  if (object.kind !== 'name' || !/^(pop|shift|splice|remove|clear)$/.test(method)) return undefined;
  const implied = { pop: -1, shift: 0 }[method];
  return { name: object.name, index: node.args[0] && method === 'pop' ? numberOf(node.args[0]) : implied };
}
