// Keeps documents from sending anything. One may unload after its successor has loaded, when writes are no longer held.
import { type Call, withTimeout } from '@engram/base';
import { TIMEOUTS } from '@engram/protocol';
import type { CdpFrame } from './frame.js';

/** A policy that has been applied lasts as long as its document. */
const FORBID_REQUESTS = `void document.head?.append(Object.assign(document.createElement('meta'), {
  httpEquiv: 'Content-Security-Policy',
  content: "connect-src 'none'; form-action 'none'",
}))`;

export async function mute(call: Call, frames: CdpFrame[]): Promise<void> {
  const muted = Promise.allSettled(frames.map((frame) => frame.evaluate(call, FORBID_REQUESTS)));
  await call.race(withTimeout(muted, TIMEOUTS.frame));
}
