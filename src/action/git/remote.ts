import { mkdtemp } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Repository } from '../../change/git/repository.ts';
import { AegisError, messageOf } from '../../errors.ts';

/** A repository on GitHub, and where copies of its objects may be kept until the job ends. */
export interface Remote {
  url: string;
  token: string;
  scratch: string;
}

const FETCH_ATTEMPTS = 3;
const SHA256_LENGTH = 64;

/** An empty bare repository that can fetch from `remote`. `sampleId` is any of its object ids. */
export async function temporaryRepository({ url, token, scratch }: Remote, sampleId: string): Promise<Repository> {
  const dir = await mkdtemp(join(scratch, 'git-'));
  const credentials = Buffer.from(`x-access-token:${token}`).toString('base64');
  // Through the environment, the token is in no argument list and no file.
  const settings = Object.entries({
    [`http.${new URL(url).origin}/.extraHeader`]: `Authorization: Basic ${credentials}`,
    'credential.helper': '',
    'http.lowSpeedLimit': '1',
    'http.lowSpeedTime': '120',
  });
  const repository = new Repository(dir, {
    GIT_DIR: dir,
    GIT_CONFIG_COUNT: String(settings.length),
    ...Object.fromEntries(
      settings.flatMap(([key, value], index) => [
        [`GIT_CONFIG_KEY_${index}`, key],
        [`GIT_CONFIG_VALUE_${index}`, value],
      ]),
    ),
  });
  const format = sampleId.length === SHA256_LENGTH ? 'sha256' : 'sha1';
  await repository.run(['init', '--bare', '--quiet', '--template=', `--object-format=${format}`]);
  return repository;
}

/** Fetches commits by id, or refspecs. */
export async function fetchInto(
  repository: Repository,
  { url }: Remote,
  wanted: readonly string[],
  options: readonly string[] = [],
): Promise<void> {
  const quietly = ['--quiet', '--no-tags', '--no-auto-gc', '--no-recurse-submodules'];
  const input = `${[...new Set(wanted)].join('\n')}\n`;
  for (let attempt = 1; ; attempt++) {
    try {
      await repository.run(['fetch', ...quietly, ...options, '--stdin', url], { input });
      return;
    } catch (error) {
      const cause = messageOf(error).replace(`${repository.dir}: `, '');
      if (attempt === FETCH_ATTEMPTS) throw new AegisError(`could not fetch from ${url}: ${cause}`, { cause: error });
      await sleep(attempt * 1_000);
    }
  }
}
