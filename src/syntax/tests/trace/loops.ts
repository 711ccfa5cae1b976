import * as build from '../../build.ts';
import type { Loop, Node } from '../../tree.ts';
import { isOperation, lastName } from '../../walk.ts';
import { numberOf, truthOf } from '../constants.ts';
import type { Dormancy } from '../facts.ts';
import { marksOf } from '../marks.ts';
import { rowsOf, unwrapped } from '../tables.ts';
import { keyOf, uncertain } from '../terms.ts';
import { callBack, invoke } from './calls.ts';
import { evaluate } from './expressions.ts';
import { asleep, guarded, nested, type Path, siteOf, within } from './path.ts';
import { applyMark } from './record.ts';
import { bind } from './variables.ts';

/** Past this many runs, the tables nested in a table are gone through in full for its first row only. */
const MOST_REPEATS = 50;

type Body = (turn: Path) => unknown;

function turn(table: Loop, from: Path, body: Body, value?: Node, key?: Node): Path {
  const entered = { ...within(nested(from), 'turn'), branch: undefined };
  if (table.key) bind(table.key, key, entered, true);
  if (table.target) bind(table.target, value, entered, true);
  body(entered);
  return entered;
}

/** One turn stands for all where the rows cannot be listed, and for none where there are none. */
function onceForAll(table: Loop, over: Node | undefined, isEmpty: boolean, path: Path, body: Body): void {
  const test = table.test && evaluate(table.test, path);
  const at = table.over ?? table;
  const never: Dormancy = { reason: 'unreachable', site: siteOf(path, at), because: 'its loop never turns' };
  const from = asleep(path, isEmpty || (test && truthOf(test) === false) ? never : undefined);
  turn(
    table,
    guarded(from, 'loop', over ?? test ?? build.name(at, 'forever'), at),
    body,
    over && build.operation(over, 'each', [over]),
  );
}

/** A test with one parameter takes a row whole, unless the row is a list of one. */
function fitted(row: Node, { target }: Loop): Node {
  const isSingle = (node?: Node) =>
    node?.kind === 'collection' && node.items.length === 1 && node.items[0]?.kind !== 'pair';
  const value = isOperation(row, '...') ? build.operation(row, 'each', row.operands) : row;
  return isSingle(target) && !isSingle(value) ? build.collection(value, [value]) : value;
}

/** A table's term. One that is reshaped by `map` keeps a row for each that it had. */
function tableTerm(written: Node, path: Path): Node {
  const [routine] = written.kind === 'call' && lastName(written) === 'map' ? written.args : [];
  if (written.kind !== 'call' || written.callee.kind !== 'member' || routine?.kind !== 'function')
    return evaluate(written, path);
  const source = tableTerm(written.callee.object, path);
  const closure = { routine, scope: path.scope };
  const rows = rowsOf(source)?.map((row) => invoke(closure, [row], path) ?? uncertain(row));
  return rows
    ? build.collection(written, rows)
    : build.call(written, build.member(written, source, 'map'), [callBack(closure, path)]);
}

/** Runs `body` once for each distinct row of a table. */
export function unroll(table: Loop, path: Path, body: Body): void {
  const over = table.over && tableTerm(table.over, path);
  const listed = rowsOf(over);
  if (!listed?.length) return onceForAll(table, over, listed !== undefined || numberOf(over) === 0, path, body);
  const rows = path.repeats === Infinity ? listed.slice(0, 1) : listed;
  const repeats = path.repeats * rows.length;
  const seen = new Set<string>();
  let broken: Dormancy | undefined;
  for (const [index, row] of rows.entries()) {
    if (path.recording.stepsLeft < 0) return;
    if (seen.has(keyOf(row))) continue;
    seen.add(keyOf(row));
    const { value, marks } = unwrapped(row.kind === 'pair' ? row.value : row);
    let from = asleep(
      { ...path, rows: [...path.rows, value], repeats: index && repeats > MOST_REPEATS ? Infinity : repeats },
      broken,
    );
    if (marks) {
      from = within(from, 'test');
      for (const mark of marksOf([marks], path.scope)) applyMark(mark, mark.when, from);
    }
    const key = row.kind === 'pair' ? row.key : build.number(row, index);
    const region = turn(table, from, body, row.kind === 'pair' && !table.key ? key : fitted(value, table), key).turn;
    if (region?.endsLoop) broken = region.dormant;
  }
}
