// Gives files to a file input, or to the chooser that a click opens.
import { readFile } from 'node:fs/promises';
import { basename } from 'node:path';
import type { Call } from '@engram/base';
import { checkFileCount, chooserOpenedBy } from '@engram/dom/driver';
import type { FileBytes, Handle } from '@engram/protocol';
import type { Protocol } from 'devtools-protocol';
import type { Session } from '../protocol/session.js';
import type { FrameContext } from './frame-context.js';
import { WORLD } from './world.js';

export interface UploadHost {
  readonly sessions: ReadonlySet<Session>;
  /** The browser shares this machine's files. */
  readonly local: boolean;
  frame(id: string): FrameContext | undefined;
  /** Throws if the file may not be uploaded. */
  checkFile(path: string): void;
}

async function bytesOf(path: string): Promise<FileBytes> {
  const { default: mime } = await import('mime');
  return { name: basename(path), type: mime.getType(path) ?? '', base64: await readFile(path, 'base64') };
}

async function catchChooser(
  call: Call,
  sessions: Session[],
  open: () => Promise<void>,
): Promise<Protocol.Page.FileChooserOpenedEvent | undefined> {
  const intercept = (enabled: boolean): Promise<unknown> =>
    Promise.all(sessions.map((session) => session.sendMayFail('Page.setInterceptFileChooserDialog', { enabled })));
  const interceptAndOpen = (): Promise<void> => call.race(intercept(true)).then(open);
  return chooserOpenedBy(call, interceptAndOpen, (onChooser) => {
    const stops = sessions.map((session) => session.on('Page.fileChooserOpened', onChooser));
    return () => {
      for (const stop of stops) stop();
      void intercept(false);
    };
  });
}

export async function upload(
  call: Call,
  frame: FrameContext,
  host: UploadHost,
  input: Handle | (() => Promise<void>),
  paths: readonly string[],
): Promise<boolean> {
  for (const path of paths) host.checkFile(path);
  const setFiles = async (objectId: string, session: Session): Promise<true> => {
    const callOnInput = (body: string, value?: unknown): Promise<Protocol.Runtime.CallFunctionOnResponse> =>
      session.send('Runtime.callFunctionOn', {
        objectId,
        functionDeclaration: `function (files) { ${body}; }`,
        arguments: [{ value }],
      });
    checkFileCount(paths, (await callOnInput('return this.multiple')).result.value);
    if (host.local) await session.send('DOM.setFileInputFiles', { objectId, files: [...paths] });
    // A connected browser may be on another machine, which cannot read these paths.
    else await callOnInput(`${WORLD}.nodes.attach(this, files)`, await Promise.all(paths.map(bytesOf)));
    return true;
  };
  if (typeof input === 'number') return (await frame.withNode(call, input, setFiles)) ?? false;

  const { frameId = '', backendNodeId } = (await catchChooser(call, [...host.sessions], input)) ?? {};
  const world = host.frame(frameId)?.world;
  if (!world || !backendNodeId) return false;
  const { session, id: executionContextId } = world;
  const { object } = await call.race(session.send('DOM.resolveNode', { backendNodeId, executionContextId }));
  return object.objectId !== undefined && call.race(setFiles(object.objectId, session));
}
