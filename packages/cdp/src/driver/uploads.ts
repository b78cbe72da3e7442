// Gives files to a file input, or to the chooser that a click opens.

import { readFile } from 'node:fs/promises';
import { basename } from 'node:path';
import { type Call, EngramResolutionError } from '@engram/base';
import { Condition } from '@engram/dom/driver';
import { type FileBytes, type Handle, TIMEOUTS } from '@engram/protocol';
import type { Protocol } from 'devtools-protocol';
import type { Session } from '../protocol/session.js';
import type { FrameContext } from './frame-context.js';
import { WORLD } from './world.js';

/** Catches a page's file choosers, only while one is expected, so that a person can still use them. */
export class FileChoosers {
  readonly #sessions = new Set<Session>();
  readonly #opened = new Condition();
  #last: Protocol.Page.FileChooserOpenedEvent | undefined;

  listen(session: Session): void {
    this.#sessions.add(session);
    session.onEnd(() => this.#sessions.delete(session));
    session.on('Page.fileChooserOpened', (event) => {
      this.#last = event;
      this.#opened.notify();
    });
  }

  async catch(call: Call, open: () => Promise<void>): Promise<Protocol.Page.FileChooserOpenedEvent | undefined> {
    const intercept = (enabled: boolean): Promise<unknown> =>
      Promise.allSettled(
        [...this.#sessions].map((session) => session.send('Page.setInterceptFileChooserDialog', { enabled })),
      );
    this.#last = undefined;
    try {
      await call.race(intercept(true));
      await open();
      await this.#opened.until(call, () => this.#last !== undefined, TIMEOUTS.fileChooser);
      return this.#last;
    } finally {
      void intercept(false);
    }
  }
}

export interface UploadHost {
  readonly choosers: FileChoosers;
  /** The browser shares this machine's files. */
  readonly local: boolean;
  frame(id: string): FrameContext | undefined;
}

async function bytesOf(path: string): Promise<FileBytes> {
  const { default: mime } = await import('mime');
  return { name: basename(path), type: mime.getType(path) ?? '', base64: await readFile(path, 'base64') };
}

async function setFiles(local: boolean, session: Session, objectId: string, paths: readonly string[]): Promise<true> {
  const { result } = await session.send('Runtime.callFunctionOn', {
    objectId,
    functionDeclaration: 'function () { return this.multiple; }',
    returnByValue: true,
  });
  if (paths.length > 1 && !result.value) {
    throw new EngramResolutionError('wrong_kind', 'the file field takes one file at a time', {
      remedy: 'Nothing was uploaded. Give it one file.',
    });
  }
  if (local) await session.send('DOM.setFileInputFiles', { objectId, files: [...paths] });
  else {
    // A connected browser may be on another machine, which cannot read these paths.
    const functionDeclaration = 'function (world, files) { globalThis[world].nodes.attach(this, files); }';
    await session.send('Runtime.callFunctionOn', {
      objectId,
      functionDeclaration,
      arguments: [{ value: WORLD }, { value: await Promise.all(paths.map(bytesOf)) }],
    });
  }
  return true;
}

export async function upload(
  call: Call,
  frame: FrameContext,
  host: UploadHost,
  input: Handle | (() => Promise<void>),
  paths: readonly string[],
): Promise<boolean> {
  if (typeof input === 'number')
    return (
      (await frame.withNode(call, input, (objectId, session) => setFiles(host.local, session, objectId, paths))) ??
      false
    );
  const chooser = await host.choosers.catch(call, input);
  const world = chooser && host.frame(chooser.frameId)?.world;
  if (!world || !chooser.backendNodeId) return false;
  const { object } = await call.race(
    world.session.send('DOM.resolveNode', { backendNodeId: chooser.backendNodeId, executionContextId: world.id }),
  );
  return object.objectId !== undefined && call.race(setFiles(host.local, world.session, object.objectId, paths));
}
