import { lazy } from '../memo.ts';
import type { Lowered, Node, Span, Unchanged } from './tree.ts';
import type { Unit } from './units.ts';
import { countUpTo, walk } from './walk.ts';

export type Parse = (text: string) => Lowered;

/** Units in a row, which one placeholder stands for. */
interface Run extends Span {
  units: Unit[];
}

function runsOf(text: string, units: readonly Unit[]): Run[] {
  const runs: Run[] = [];
  for (const unit of units) {
    const last = runs.at(-1);
    if (last && last.units[0]?.indent === unit.indent && !text.slice(last.end, unit.start).trim()) {
      last.end = unit.end;
      last.units.push(unit);
    } else runs.push({ start: unit.start, end: unit.end, units: [unit] });
  }
  return runs;
}

/** Nodes may share a child, so each is moved once. */
function relocate(nodes: readonly Node[], locate: (offset: number) => number): void {
  const moved = new Set<Node>();
  walk(nodes, (node) => {
    if (moved.has(node)) return false;
    moved.add(node);
    node.start = locate(node.start);
    node.end = locate(node.end);
    return true;
  });
}

function unchanged(text: string, { start, end, name, indent }: Unit, parse: Parse): Unchanged {
  const open = lazy(() => {
    const { body } = parse(indent + text.slice(start, end));
    relocate(body, (offset) => offset + start - indent.length);
    return body;
  });
  return { kind: 'unchanged', start, end, name, open };
}

/**
 * Parses a text with a placeholder for each run of `units`, and puts `unchanged` nodes where those were. Gives nothing
 * unless every placeholder is a statement of its own: one inside a string, or under a new decorator, is not.
 */
export function parseSkeleton(
  text: string,
  units: readonly Unit[],
  placeholder: string,
  parse: Parse,
): Lowered | undefined {
  const pending = new Map<number, Run>();
  const [cuts, shifts]: [number[], number[]] = [[], [0]];
  let [skeleton, copied] = ['', 0];
  for (const run of runsOf(text, units)) {
    skeleton += text.slice(copied, run.start) + placeholder;
    copied = run.end;
    pending.set(run.start, run);
    // The placeholder's first character stands for the run's start, and the rest for its end.
    cuts.push(skeleton.length - placeholder.length + 1);
    shifts.push(run.end - skeleton.length);
  }
  const lowered = parse(skeleton + text.slice(copied));
  if (lowered.errorAt !== undefined) return undefined;

  const locate = (offset: number) => offset + (shifts[countUpTo(cuts, offset)] ?? 0);
  relocate(lowered.body, locate);
  const restored = (body: Node[]) =>
    body.flatMap<Node>((node) => {
      const run = pending.get(node.start);
      if (!run || node.end > run.end) return node;
      pending.delete(node.start);
      return run.units.map((unit) => unchanged(text, unit, parse));
    });
  const body = restored(lowered.body);
  walk(body, (node) => {
    if (node.kind === 'class' || node.kind === 'function') node.body = restored(node.body);
    return pending.size > 0;
  });
  const comments = lowered.comments.map(({ start, end }) => ({ start: locate(start), end: locate(end) }));
  return pending.size ? undefined : { body, comments };
}
