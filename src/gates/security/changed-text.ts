import type { Change, ChangedFile } from '../../change/change.ts';
import { isTestPath } from '../../syntax/languages.ts';

const MEDIA =
  /\.(?:png|jpe?g|gif|webp|avif|ico|bmp|pdf|woff2?|[ot]tf|eot|mp[34]|mov|webm|ogg|wav|zip|gz|tgz|xz|zst|br|jar|whl|wasm|so|dll|dylib|exe|class|pyc)$/i;

/** The files that a change leaves at head, without real images and archives. A NUL alone does not excuse a file. */
export const textFilesOf = (change: Change | undefined): ChangedFile[] =>
  change?.files.filter(
    ({ path, before, after }) =>
      after?.kind === 'file' && after.id !== before?.id && !(after.binary && MEDIA.test(path)),
  ) ?? [];

const SAMPLE_FOLDER =
  /(?:^|\/)_{0,2}(?:fixtures?|examples?|samples?|snapshots?|benchmarks?|benches|mocks?|test[-_]?certs?)_{0,2}\//i;

/** Tests and samples, where odd text and made-up keys are at home. */
export const holdsSamples = (path: string): boolean => isTestPath(path) || SAMPLE_FOLDER.test(path);

export const isProse = (path: string): boolean => /\.(?:mdx?|rst|adoc|txt)$/i.test(path);
