import { mkdir, readFile, stat, writeFile } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import { hostOf, listWithHistory } from '@engram/core/host';
import type { JsonFlag, StoreFlags } from '../commands/declare.js';
import { badInput } from '../failure.js';
import { savingsOf } from '../savings.js';
import { readMemory } from '../store.js';
import { print, printJson } from '../terminal.js';
import { reportPage } from './page.js';

/** Whether there is a file with something other than HTML in it, such as the store. */
async function holdsOther(path: string): Promise<boolean> {
  const found = await stat(path).catch(() => undefined);
  return found?.isFile() === true && !/^\s*(?:<|$)/.test(await readFile(path, 'utf8').catch(() => ''));
}

export async function runReport(flags: JsonFlag & StoreFlags & { out: string; site?: string }): Promise<void> {
  const { out, site, json } = flags;
  const [savings, entries] = await readMemory(flags, (memory) =>
    Promise.all([savingsOf(memory, site), listWithHistory(hostOf(memory), { site })]),
  );
  const page = reportPage({ savings, entries, madeAt: new Date() });
  if (out === '-') return json ? printJson({ html: page }) : print(page.trimEnd());
  const path = resolve(out);
  if (await holdsOther(path))
    throw badInput(`${out} exists, and is not HTML`, 'It was left as it is. Name another file with --out.');
  try {
    await mkdir(dirname(path), { recursive: true });
    await writeFile(path, page);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw badInput(`${out} cannot be written (${code})`, 'Name another file with --out.');
  }
  if (json) printJson({ path, engrams: entries.length });
  else print(path);
}
