import type { Observation, Rule } from '../gate.ts';
import { about, type Account } from './account.ts';
import { type Grounds, repositoryOf } from './grounds.ts';
import { isBuiltIn, isCompound } from './names/builtins.ts';
import { importsOf } from './names/imports.ts';
import { type Reference, referencesOf } from './names/references.ts';
import { namesInRepository } from './names/repository.ts';
import { shownAmong } from './names/seen.ts';
import { type Workspace, workspaceOf } from './names/workspace.ts';

interface Suspect {
  account: Account;
  reference: Reference;
  /** The last part of its name. */
  name: string;
  /** The module that it is said to be in, if the workspace has one of that name. */
  module?: string;
}

export const phantomSymbol: Rule<Grounds> = {
  id: 'phantom-symbol',
  severity: 'block',
  summary: 'The summary speaks of a function or class that does not exist.',
  rationale:
    "An invented name means that the account is not of this code. Names in code type, and those that a code block imports from a listed module, are looked up in the repository at base and head, in `workspace_symbols`, and in what the run read and wrote. Built-ins, other packages' members, proposals and denials are left alone. It only warns of a name that is merely mentioned, and of a description that comes with no run.",
  remedy: 'Correct the name, or write the code that the summary describes.',
  async check(grounds) {
    const { accounts, runs, change } = grounds;
    const hasRepository = repositoryOf(grounds) !== undefined;
    const workspace = workspaceOf(runs);
    if (!hasRepository && !workspace) return [];
    const suspects = accounts.flatMap((account) =>
      suspectsIn(account, workspace, hasRepository).concat(importedBy(account, workspace)),
    );
    const shown = shownAmong([...new Set(suspects.map(({ name }) => name))], runs);
    const unshown = suspects.filter(({ name }) => !shown.has(name));
    const names = [...new Set(unshown.map(({ name }) => name))];
    const found = change && names.length ? await namesInRepository(names, change) : new Set();
    return unshown.filter(({ name }) => !found.has(name)).map((suspect) => report(suspect, hasRepository));
  },
};

function suspectsIn(account: Account, workspace: Workspace | undefined, hasRepository: boolean): Suspect[] {
  return referencesOf(account).flatMap((reference) => {
    const { text, kind, stance, own } = reference;
    const [name = '', owner] = text.split(/\.|::|#/).reverse();
    if (kind === 'file' || isBuiltIn(name)) return [];
    // A list of symbols may date from before the work, so it cannot speak for new ones.
    if (stance === 'added' && !hasRepository) return [];

    const members = owner === undefined ? undefined : workspace?.modules.get(owner);
    // `cart.total` may be an attribute of a variable that shares the module's name.
    const isMissing = members && !members.has(name) && (kind === 'callable' || isCompound(name));
    if (members) return isMissing ? { account, reference, name, module: owner } : [];
    if (workspace?.names.has(name) || workspace?.modules.has(name)) return [];
    // Any other owner may be a package that the repository only depends on.
    if (owner !== undefined && (!hasRepository || stance === 'mentioned' || !account.runs.length)) return [];
    // A bare name may be a variable, a key or a column, which no list of symbols holds.
    return kind === 'callable' && (isCompound(name) || own) ? { account, reference, name } : [];
  });
}

function importedBy(account: Account, workspace: Workspace | undefined): Suspect[] {
  return importsOf(account).flatMap(({ line, module, name }) => {
    const members = workspace?.modules.get(module);
    if (!members || members.has(name)) return [];
    const reference: Reference = { sentence: line, text: name, kind: 'name', stance: 'asserted', own: true };
    return { account, reference, name, module };
  });
}

function report({ account, reference, name, module }: Suspect, hasRepository: boolean): Observation {
  const { text, sentence, stance } = reference;
  const place = hasRepository ? 'the repository' : 'the workspace';
  const fault = module ? `\`${module}\` has no \`${name}\`` : `${place} has no such symbol`;
  // Beside a repository, a name in passing may be any library's. A bundle that lists its symbols is held to them.
  const isCertain = account.runs.length > 0 && (stance !== 'mentioned' || !hasRepository || module !== undefined);
  return {
    ...about(account, sentence, `names \`${text}\`, but ${fault}`, [text]),
    severity: isCertain ? undefined : 'warn',
  };
}
