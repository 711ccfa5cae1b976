import type { Access } from './command-access.ts';
import type { Edit } from './tool-call.ts';

const HEADER = /^\*\*\* (Add File|Update File|Delete File|Move to): (.+)|^(\+\+\+|---) (?:[ab]\/)?([^\t]+)/;

/** The files and text that a patch changes, in `apply_patch`'s format or as a unified diff. */
export function patchAccess(patch: string): Access {
  const edits: Required<Edit>[] = [];
  const deletes: string[] = [];
  const unified = !patch.includes('*** Begin Patch');
  for (const line of patch.split(/\r?\n/)) {
    const [, action, named, side, sidePath] = HEADER.exec(line) ?? [];
    const path = (named ?? (unified ? sidePath : undefined))?.trim();
    const current = edits.at(-1);
    if (path !== undefined) {
      const removesCurrent = action === 'Move to' || (side === '+++' && path === '/dev/null');
      if (removesCurrent && current) deletes.push(current.path);
      if (action === 'Delete File') deletes.push(path);
      if (path !== '/dev/null' && path !== current?.path) edits.push({ path, before: '', after: '' });
    } else if (current && line.startsWith('+')) current.after += `${line.slice(1)}\n`;
    else if (current && line.startsWith('-')) current.before += `${line.slice(1)}\n`;
  }
  return { reads: [], writes: edits.map(({ path }) => path), deletes, edits };
}
