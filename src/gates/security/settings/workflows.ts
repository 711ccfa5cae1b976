import type { Change } from '../../../change/change.ts';

export const isWorkflow = (path: string): boolean => /^\.github\/workflows\/[^/]+\.ya?ml$/.test(path);

export const mentionsAegis = (text: string | undefined): boolean => /aegis/i.test(text ?? '');

/** Whether the change adds the repository's first workflow that runs Aegis. */
export async function adoptsAegis({ files, base }: Change): Promise<boolean> {
  if (!files.some(({ path, after }) => isWorkflow(path) && mentionsAegis(after?.text))) return false;
  const existing = (await base.list()).filter(isWorkflow);
  return !(await Promise.all(existing.map((path) => base.read(path)))).some(mentionsAegis);
}
