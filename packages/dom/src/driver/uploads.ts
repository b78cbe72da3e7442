import { type Call, EngramResolutionError, withTimeout } from '@engram/base';
import { TIMEOUTS } from '@engram/protocol';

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
  let stop = (): void => {};
  const opened = new Promise<Chooser>((resolve) => {
    stop = intercept(resolve);
  });
  try {
    await open();
    return await withTimeout(call.race(opened), TIMEOUTS.fileChooser);
  } finally {
    stop();
  }
}
