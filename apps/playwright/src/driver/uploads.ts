// Gives files to a file input, or to the chooser that a click opens.
import { type Call, EngramResolutionError } from '@engram/base';
import { Condition } from '@engram/dom/driver';
import { type Handle, TIMEOUTS } from '@engram/protocol';
import type { ElementHandle, FileChooser, Frame } from 'playwright-core';

interface UploadFrame {
  readonly native: Frame;
  withNode<T>(call: Call, handle: Handle, use: (node: ElementHandle) => Promise<T>): Promise<T | undefined>;
}

function checkMultiple(isMultiple: boolean, paths: readonly string[]): void {
  if (isMultiple || paths.length < 2) return;
  throw new EngramResolutionError('wrong_kind', 'the file field takes one file at a time', {
    remedy: 'Nothing was uploaded. Give it one file.',
  });
}

/** While there is a listener a person cannot use file choosers, so there is one only while a chooser is expected. */
async function chooserOf(call: Call, frame: Frame, open: () => Promise<void>): Promise<FileChooser | undefined> {
  const opened = new Condition();
  let chooser: FileChooser | undefined;
  const take = (given: FileChooser): void => {
    chooser = given;
    opened.notify();
  };
  frame.page().on('filechooser', take);
  try {
    await open();
    await opened.until(call, () => chooser !== undefined, TIMEOUTS.fileChooser);
    return chooser;
  } finally {
    frame.page().off('filechooser', take);
  }
}

export async function upload(
  call: Call,
  frame: UploadFrame,
  input: Handle | (() => Promise<void>),
  paths: readonly string[],
): Promise<boolean> {
  const options = { timeout: 0, signal: call.signal };
  if (typeof input === 'number') {
    const isMultiple = await frame.withNode(call, input, (node) => node.getAttribute('multiple'));
    checkMultiple(isMultiple !== null, paths);
    return (await frame.withNode(call, input, (node) => node.setInputFiles(paths, options).then(() => true))) ?? false;
  }
  const chooser = await chooserOf(call, frame.native, input);
  if (!chooser) return false;
  checkMultiple(chooser.isMultiple(), paths);
  await call.race(chooser.setFiles(paths, options));
  return true;
}
