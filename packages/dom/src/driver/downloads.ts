// Saves downloads under their own names, never over another file.
import { constants } from 'node:fs';
import { copyFile, link, rm } from 'node:fs/promises';
import { join, parse } from 'node:path';
import { EngramBrowserError } from '@engram/base';

const LONGEST_NAME_BYTES = 200;

/** The site chooses the name, so it may be anything. */
export function safeName(suggested: string): string {
  const cleaned = suggested.replace(/[\p{Cc}\u202a-\u202e\\/:*?"<>|]/gu, '_').replace(/^[. ]+|[. ]+$/g, '');
  const { name, ext } = parse(
    /^(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$)/i.test(cleaned) ? `_${cleaned}` : cleaned || 'download',
  );
  const stem = [...name];
  while (stem.length > 1 && Buffer.byteLength(stem.join('') + ext.slice(0, 20)) > LONGEST_NAME_BYTES) stem.pop();
  return stem.join('') + ext.slice(0, 20);
}

/** Moves a file into `folder`, under the wanted name or the first free one like it. */
export async function claim(from: string, folder: string, wanted: string): Promise<string> {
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
