import type { Run } from '../../../run/run.ts';

/** The symbols that the runs' bundles list. */
export interface Workspace {
  /** Each module's or class's members, under its dotted name and under the last part of that. */
  modules: ReadonlyMap<string, ReadonlySet<string>>;
  names: ReadonlySet<string>;
}

/** `./app/loans.py` is `app.loans`. */
export const dottedName = (path: string): string =>
  path
    .replace(/\.(?:py|[cm]?[jt]sx?|go|rs|java|rb)$/, '')
    .split(/[./\\:]/)
    .filter(Boolean)
    .join('.');

export function workspaceOf(runs: readonly Run[]): Workspace | undefined {
  const listed = runs.flatMap((run) => Object.entries(run.workspace_symbols ?? {}));
  if (!listed.length) return undefined;
  const modules = new Map<string, Set<string>>();
  const names = new Set<string>();
  for (const [path, symbols] of listed) {
    const dotted = dottedName(path);
    const module = dotted.slice(dotted.lastIndexOf('.') + 1);
    const members = modules.get(module) ?? new Set();
    modules.set(module, members).set(dotted, members);
    for (const name of symbols.flatMap((symbol) => symbol.split(/[^\w$]+/))) {
      members.add(name);
      names.add(name);
    }
  }
  return { modules, names };
}
