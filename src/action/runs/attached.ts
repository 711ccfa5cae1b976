import { RUN_FILE, RUN_REFS } from '../../attach/ref.ts';
import { AegisError } from '../../errors.ts';
import { fetchInto, type Remote, temporaryRepository } from '../git/remote.ts';
import type { RunFolder } from './folder.ts';

/** Saves the runs that `aegis attach` pushed for any of `commits`, which are given newest first. */
export async function saveAttachedRuns(remote: Remote, commits: readonly string[], folder: RunFolder): Promise<void> {
  const [newest] = commits;
  if (!newest) return;
  const repository = await temporaryRepository(remote, newest);
  try {
    const refspecs = commits.map((commit) => `${RUN_REFS}/${commit}/*:${RUN_REFS}/${commit}/*`);
    await fetchInto(repository, remote, refspecs);
    const refs = (await repository.run(['for-each-ref', '--format=%(refname)', RUN_REFS])).split('\n').filter(Boolean);
    for (const [name, ref] of latestOfEachRun(refs, commits)) {
      const file = await repository.readObject(`${ref}:${RUN_FILE}`, ref);
      if (file?.type !== 'blob') throw new AegisError(`${ref}: holds no ${RUN_FILE}. Attach the run again.`);
      await folder.save(`attached-${name}.json`, [file.bytes]);
    }
  } finally {
    await repository.close();
  }
}

/** A session that went on after one commit is attached again to a later one, and should count once. */
function latestOfEachRun(refs: readonly string[], commits: readonly string[]): Map<string, string> {
  const ages = new Map(commits.map((commit, age) => [commit, age]));
  const runs = refs.map((ref) => {
    const [commit = '', ...name] = ref.slice(RUN_REFS.length + 1).split('/');
    return { ref, name: name.join('/'), age: ages.get(commit) ?? 0 };
  });
  return new Map(runs.sort((a, b) => b.age - a.age).map(({ name, ref }) => [name, ref]));
}
