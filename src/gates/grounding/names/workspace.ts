import type { Run } from '../../../run/run.ts';

/** The symbols that the runs' bundles list. */
export interface Workspace {
  /** Each module's or class's members, under the last part of its name. */
  modules: ReadonlyMap<string, ReadonlySet<string>>;
  names: ReadonlySet<string>;
}

export function workspaceOf(runs: readonly Run[]): Workspace | undefined {
  const listed = runs.flatMap((run) => Object.entries(run.workspace_symbols ?? {}));
  if (!listed.length) return undefined;
  const modules = new Map<string, Set<string>>();
  const names = new Set<string>();
  for (const [path, symbols] of listed) {
    const module =
      path
        .replace(/\.(?:py|[cm]?[jt]sx?|go|rs|java|rb)$/, '')
        .split(/[./\\:]/)
        .at(-1) ?? '';
    const members = modules.get(module) ?? new Set();
    modules.set(module, members);
    for (const name of symbols.flatMap((symbol) => symbol.split(/[^\w$]+/))) {
      members.add(name);
      names.add(name);
    }
  }
  return { modules, names };
}
