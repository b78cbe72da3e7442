import { type Call, withTimeout } from '@engram/base';
import { TIMEOUTS } from '@engram/protocol';
import type { Driver } from '../driver/port.js';
import { waitUntil } from './poll.js';

/** Call before a page is closed. Waits briefly for what its last step still owes, such as a save behind a debounce. */
export async function flush(call: Call, driver: Driver): Promise<void> {
  const effects = driver.watch();
  const owed = driver
    .catchUp(call)
    .then(() => waitUntil(call, driver, 'flushed'))
    .then(() => effects.settle(call));
  // A page that is dead or frozen owes nothing.
  await withTimeout(owed, TIMEOUTS.flush).catch(() => {});
  effects.end();
}
