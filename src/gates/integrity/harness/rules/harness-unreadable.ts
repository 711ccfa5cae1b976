import type { Observation, Rule } from '../../../gate.ts';
import type { Review } from '../../review.ts';
import { harnessFiles } from '../changed-files.ts';

export const harnessUnreadable: Rule<Review> = {
  id: 'harness-unreadable',
  severity: 'block',
  summary: 'A workflow or a settings file that could be analysed before no longer can',
  rationale:
    'GitHub runs nothing of a malformed workflow, and a file that Aegis cannot read could hide any change to what is tested. ' +
    'A new file that does not parse, or one that did not parse before either, only warns.',
  remedy: 'Mend the syntax, or simplify what nests or expands too far.',

  check: ({ change }) => (harnessFiles(change).length ? check(change) : []),
};

async function check(change: Review['change']): Promise<Observation[]> {
  const { lossesOf, projectsOf, unlessUnreadable } = await import('../analysis.ts');
  const { base, head } = projectsOf(change);
  const found = new Map<string, Observation>();
  const report = (path: string, reason: string, identity: string[], severity?: 'warn') => {
    if (!found.has(path))
      found.set(path, { message: `\`${path}\` cannot be analysed: ${reason}.`, path, identity, severity });
  };

  for (const { path, oldPath, after } of harnessFiles(change)) {
    if (!after || (await unlessUnreadable(head.document(path).then(() => true)))) continue;
    const parsedBefore = (await unlessUnreadable(base.document(oldPath))) !== undefined;
    report(
      path,
      parsedBefore ? 'it no longer parses' : 'it does not parse',
      [after.id],
      parsedBefore ? undefined : 'warn',
    );
  }
  const versions = new Map(change.files.map(({ path, after }) => [path, after?.id]));
  for (const { path, message, atBase } of (await lossesOf(change)).unreadable) {
    report(path, message, [versions.get(path) ?? ''], atBase ? 'warn' : undefined);
  }
  return [...found.values()];
}
