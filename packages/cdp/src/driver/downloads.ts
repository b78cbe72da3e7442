// Saves downloads under their own names, never over another file.
import { constants, copyFileSync, existsSync, mkdirSync } from 'node:fs';
import { copyFile, link, rm } from 'node:fs/promises';
import { dirname, join, parse } from 'node:path';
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

/** An agent has had the browser put the file in a folder of its own, which it may empty at any moment. */
function takeCopy(from: string, to: string): void {
  try {
    mkdirSync(dirname(to), { recursive: true });
    copyFileSync(from, to, constants.COPYFILE_FICLONE);
  } catch {
    // The download is then reported as missing.
  }
}

async function claim(from: string, folder: string, wanted: string): Promise<string> {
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

/** Turns downloads on, and calls `began` for each with the frame that started it. Only a `local` browser's paths are believed. */
export function saveDownloads(
  root: Session,
  folder: string,
  local: boolean,
  began: (frameId: string, saved: Promise<Download>) => void,
): Promise<unknown> {
  const open = new Map<string, (completed: boolean) => void>();
  root.on('Browser.downloadWillBegin', ({ guid, frameId, url, suggestedFilename }) => {
    const name = safeName(suggestedFilename);
    const failed = (why: string, remedy: string): EngramBrowserError =>
      new EngramBrowserError('download_failed', `the download of ${JSON.stringify(name)} ${why}`, { remedy });
    const saved = new Promise<boolean>((resolve) => open.set(guid, resolve)).then(async (completed) => {
      open.delete(guid);
      if (!completed)
        throw failed(
          'was cut short',
          'The step itself was done. Check the connection, and that downloadDir can be written to.',
        );
      const path = await claim(join(folder, guid), folder, name).catch(() => {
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
    if (state === 'completed' && filePath && local && !existsSync(usual)) takeCopy(filePath, usual);
    if (state !== 'inProgress') open.get(guid)?.(state === 'completed');
  });
  root.onEnd(() => {
    for (const finish of open.values()) finish(false);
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
