// Saves downloads under their own names, never over another file.
import { constants } from 'node:fs';
import { copyFile, link, rm } from 'node:fs/promises';
import { join, parse } from 'node:path';
import { EngramBrowserError } from '@engram/base';

/** File systems allow 255, and `moveToFreeName` may add a number. */
const MAX_NAME_BYTES = 200;

/** A name that is safe on any file system, and is not that of a hidden file. The site may suggest anything. */
export async function safeName(suggested: string): Promise<string> {
  const { default: filenamify } = await import('filenamify');
  // The library counts UTF-16 units, each of which may take three bytes.
  const bytesPerUnit = Buffer.byteLength(suggested) > Math.max(MAX_NAME_BYTES, suggested.length) ? 3 : 1;
  const options = { replacement: '_', maxLength: Math.floor(MAX_NAME_BYTES / bytesPerUnit) };
  return filenamify(suggested.replace(/^[. ]+/, '') || 'download', options);
}

/** Moves a file into `folder`, under the wanted name or the first free one like it. */
export async function moveToFreeName(from: string, folder: string, wanted: string): Promise<string> {
  const { name, ext } = parse(wanted);
  for (let count = 0; ; count++) {
    const path = join(folder, count === 0 ? wanted : `${name} (${count})${ext}`);
    try {
      // Both fail if the name is taken, which a rename would not.
      await link(from, path).catch(() => copyFile(from, path, constants.COPYFILE_EXCL));
      await rm(from);
      return path;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error;
    }
  }
}

export function downloadFailed(name: string, why: string, advice: string): EngramBrowserError {
  return new EngramBrowserError('download_failed', `the download of ${JSON.stringify(name)} ${why}`, {
    remedy: `The step itself was done. ${advice}`,
  });
}
