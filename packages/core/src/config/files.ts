import { mkdir, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { badOption } from '@engram/base';

export function cannotWrite(option: string, path: string, error: unknown): Error {
  const problem = `names ${path}, which cannot be written (${(error as NodeJS.ErrnoException).code})`;
  return badOption(option, problem, 'Give a path in a folder that you can write to.');
}

/** Writes the file that an option names, and its folders. */
export async function writeOutput(option: string, path: string, content: string | Uint8Array): Promise<void> {
  try {
    await mkdir(dirname(path), { recursive: true });
    await writeFile(path, content);
  } catch (error) {
    throw cannotWrite(option, path, error);
  }
}
