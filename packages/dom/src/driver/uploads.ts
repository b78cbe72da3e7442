import { type Call, EngramResolutionError } from '@engram/base';
import { TIMEOUTS } from '@engram/protocol';
import { Condition } from './condition.js';

export function checkFileCount(paths: readonly string[], isMultiple: boolean): void {
  if (isMultiple || paths.length < 2) return;
  throw new EngramResolutionError('wrong_kind', 'the file field takes one file at a time', {
    remedy: 'Nothing was uploaded. Give it one file.',
  });
}

/**
 * The file chooser that `open` brings up, if any. `intercept` returns the function that stops intercepting, since a
 * person cannot use file choosers meanwhile.
 */
export async function chooserOpenedBy<Chooser>(
  call: Call,
  open: () => Promise<void>,
  intercept: (onChooser: (chooser: Chooser) => void) => () => void,
): Promise<Chooser | undefined> {
  const opened = new Condition();
  let chooser: Chooser | undefined;
  const stop = intercept((given) => {
    chooser = given;
    opened.notify();
  });
  try {
    await open();
    await opened.until(call, () => chooser !== undefined, TIMEOUTS.fileChooser);
    return chooser;
  } finally {
    stop();
  }
}
