// Has the browser save downloads, and follows each to its end.
import { constants, copyFileSync, existsSync, mkdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Download } from '@engram/dom';
import { downloadFailed, moveToFreeName, safeName } from '@engram/dom/driver';
import type { Session } from '../protocol/session.js';
import { addScript, WORLD } from './world.js';

/** A click on a link with `download` starts no navigation, so the page's Navigation API is asked to announce it. */
export function announceDownloads(session: Session, announced: () => void): Promise<unknown> {
  const name = `${WORLD}Download`;
  const source = `globalThis.navigation?.addEventListener('navigate', (event) => event.downloadRequest !== null && ${name}(''))`;
  session.on('Runtime.bindingCalled', (event) => event.name === name && announced());
  return Promise.all([
    session.send('Runtime.addBinding', { name, executionContextName: WORLD }),
    addScript(session, source, WORLD),
  ]);
}

/** To or from an agent's folder, which it may empty at any moment. */
function takeCopy(from: string, to: string): void {
  try {
    mkdirSync(dirname(to), { recursive: true });
    copyFileSync(from, to, constants.COPYFILE_FICLONE);
  } catch {
    // The download is then reported as missing.
  }
}

/** Follows each download to its end, and renames the file. A reported path is used only if the browser is `local`. */
export function followDownloads(
  root: Session,
  local: boolean,
  foldersOf: (frameId: string) => { folder: string | undefined; agentFolders: ReadonlySet<string> },
  onStart: (frameId: string, saved: Promise<Download>) => void,
): void {
  const open = new Map<
    string,
    { folder: string; agentFolders: ReadonlySet<string>; finish(completed: boolean): void }
  >();
  root.on('Browser.downloadWillBegin', ({ guid, frameId, url, suggestedFilename }) => {
    const { folder, agentFolders } = foldersOf(frameId);
    if (folder === undefined) return;
    const saved = new Promise<boolean>((finish) => open.set(guid, { folder, agentFolders, finish })).then(
      async (completed) => {
        open.delete(guid);
        const name = await safeName(suggestedFilename);
        if (!completed)
          throw downloadFailed(name, 'was cut short', 'Check the connection, and that downloadDir can be written to.');
        const path = await moveToFreeName(join(folder, guid), folder, name).catch(() => {
          throw downloadFailed(name, `is not in ${folder}`, 'A browser on another machine keeps its downloads there.');
        });
        return { path, name, url };
      },
    );
    saved.catch(() => {});
    onStart(frameId, saved);
  });
  root.on('Browser.downloadProgress', ({ guid, state, filePath }) => {
    const download = open.get(guid);
    if (!download || state === 'inProgress') return;
    const usual = join(download.folder, guid);
    if (state === 'completed' && filePath && local && !existsSync(usual)) takeCopy(filePath, usual);
    // This session hears of it first, so the copy is there by the time that an agent does. One that has left has no folder.
    for (const folder of state === 'completed' ? download.agentFolders : [])
      if (existsSync(folder)) takeCopy(usual, join(folder, guid));
    download.finish(state === 'completed');
  });
  root.onEnd(() => {
    for (const { finish } of open.values()) finish(false);
  });
}

export function directDownloads(root: Session, browserContextId: string | undefined, folder: string): Promise<unknown> {
  return root.send('Browser.setDownloadBehavior', {
    behavior: 'allowAndName',
    browserContextId,
    downloadPath: folder,
    eventsEnabled: true,
  });
}
