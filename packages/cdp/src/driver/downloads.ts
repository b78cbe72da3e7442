// Saves downloads under their own names, never over another file.
import { constants, existsSync } from 'node:fs';
import { copyFile, link, mkdir, rm } from 'node:fs/promises';
import { join, parse } from 'node:path';
import { EngramBrowserError } from '@engram/base';
import type { Download } from '@engram/dom';
import type { Session } from '../protocol/session.js';
import { WORLD } from './world.js';

const LONGEST_NAME_BYTES = 200;

/** A click on a link with `download` starts no navigation, so the page's Navigation API is asked to announce it. */
export function announceDownloads(session: Session, announced: () => void): Promise<unknown> {
  const name = `${WORLD}Download`;
  const source = `globalThis.navigation?.addEventListener('navigate', (event) => event.downloadRequest !== null && ${name}(''))`;
  session.on('Runtime.bindingCalled', (event) => event.name === name && announced());
  return Promise.all([
    session.send('Runtime.addBinding', { name, executionContextName: WORLD }),
    session.send('Page.addScriptToEvaluateOnNewDocument', { source, worldName: WORLD, runImmediately: true }),
  ]);
}

/** The site chooses the name, so it may be anything. */
function safeName(suggested: string): string {
  const cleaned = suggested.replace(/[\p{Cc}\u202a-\u202e\\/:*?"<>|]/gu, '_').replace(/^[. ]+|[. ]+$/g, '');
  const { name, ext } = parse(
    /^(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$)/i.test(cleaned) ? `_${cleaned}` : cleaned || 'download',
  );
  const stem = [...name];
  while (stem.length > 1 && Buffer.byteLength(stem.join('') + ext.slice(0, 20)) > LONGEST_NAME_BYTES) stem.pop();
  return stem.join('') + ext.slice(0, 20);
}

/** A file that is not `ours` lies where an agent had the browser put it, and stays there too. */
async function claim(from: string, folder: string, wanted: string, ours: boolean): Promise<string> {
  if (!ours) await mkdir(folder, { recursive: true });
  const { name, ext } = parse(wanted);
  for (let count = 0; ; count++) {
    const path = join(folder, count === 0 ? wanted : `${name} (${count})${ext}`);
    try {
      // Both fail if the name is taken, which a rename would not.
      await link(from, path).catch(() => copyFile(from, path, constants.COPYFILE_EXCL));
      if (ours) await rm(from);
      return path;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error;
    }
  }
}

/** Turns downloads on, and calls `began` for each with the frame that started it. Only a `local` browser's paths are believed. */
export function saveDownloads(
  root: Session,
  folder: string,
  local: boolean,
  began: (frameId: string, saved: Promise<Download>) => void,
): Promise<unknown> {
  /** Each is told where its file is, or nothing if it was cut short. */
  const open = new Map<string, (file?: string) => void>();
  root.on('Browser.downloadWillBegin', ({ guid, frameId, url, suggestedFilename }) => {
    const name = safeName(suggestedFilename);
    const failed = (why: string, remedy: string): EngramBrowserError =>
      new EngramBrowserError('download_failed', `the download of ${JSON.stringify(name)} ${why}`, { remedy });
    const saved = new Promise<string | undefined>((resolve) => open.set(guid, resolve)).then(async (file) => {
      open.delete(guid);
      if (!file)
        throw failed(
          'was cut short',
          'The step itself was done. Check the connection, and that downloadDir can be written to.',
        );
      const path = await claim(file, folder, name, file === join(folder, guid)).catch(() => {
        throw failed(
          `is not in ${folder}`,
          'The step itself was done. A browser on another machine keeps its downloads there.',
        );
      });
      return { path, name, url };
    });
    saved.catch(() => {});
    began(frameId, saved);
  });
  root.on('Browser.downloadProgress', ({ guid, state, filePath }) => {
    const usual = join(folder, guid);
    if (state === 'completed') open.get(guid)?.(filePath && local && !existsSync(usual) ? filePath : usual);
    else if (state === 'canceled') open.get(guid)?.();
  });
  root.onEnd(() => {
    for (const finish of open.values()) finish();
  });
  return directDownloads(root, folder);
}

export function directDownloads(root: Session, folder: string): Promise<unknown> {
  return root.send('Browser.setDownloadBehavior', {
    behavior: 'allowAndName',
    downloadPath: folder,
    eventsEnabled: true,
  });
}
