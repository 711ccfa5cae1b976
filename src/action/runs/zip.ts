import { fromBufferPromise } from 'yauzl';
import { AegisError, messageOf } from '../../errors.ts';
import { RUN_BYTES_LIMIT, type RunFolder, tooLarge } from './folder.ts';

/** Saves each file in a zip archive as a run. yauzl refuses an entry that outgrows its stated size. */
export async function saveZipEntries(bytes: Buffer, label: string, folder: RunFolder): Promise<void> {
  const before = folder.paths.length;
  try {
    const zip = await fromBufferPromise(bytes);
    for await (const entry of zip.eachEntry()) {
      if (entry.fileName.endsWith('/')) continue;
      if (entry.uncompressedSize > RUN_BYTES_LIMIT) throw tooLarge(label);
      await folder.save(entry.fileName, await zip.openReadStreamPromise(entry));
    }
  } catch (error) {
    if (error instanceof AegisError) throw error;
    throw new AegisError(`${label}: is not a sound zip archive (${messageOf(error)}). Upload it again.`);
  }
  if (folder.paths.length === before) throw new AegisError(`${label}: is empty. Upload the run in it.`);
}
