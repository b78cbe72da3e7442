// A page can talk a model into uploading anything, so files come only from the folders that the user has named.
import { realpathSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { invalidArgument } from '@engram/base';

/** With its links followed, as far as it exists. */
function real(path: string): string {
  try {
    return realpathSync.native(path);
  } catch {
    return dirname(path) === path ? path : join(real(dirname(path)), basename(path));
  }
}

function isWithin(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way !== '..' && !way.startsWith(`..${sep}`) && !isAbsolute(way);
}

/** It answers the same whether or not a file outside the folders exists. */
export function checkUpload(path: string, folders: readonly string[]): void {
  const file = real(resolve(path));
  if (folders.some((folder) => isWithin(real(resolve(folder)), file))) return;
  const remedy =
    folders.length > 0
      ? `Give the whole path of a file in ${folders.map((folder) => resolve(folder)).join(' or ')}.`
      : 'The user must first name a folder with --allow-uploads, in this server’s entry.';
  throw invalidArgument(`${path} is not in a folder from which uploads are allowed`, `It was not uploaded. ${remedy}`);
}
