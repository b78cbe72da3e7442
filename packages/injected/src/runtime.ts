// The entry of the page-side bundle.
import { reportDeliveriesTo } from './actions/delivery.js';
import { installGuard } from './actions/guard.js';
import { watchSubmissions } from './actions/submissions.js';
import { call, nodes } from './api.js';
import { watch } from './changes.js';
import { watchEdits } from './match/submit.js';
import { useChannel } from './probe/client.js';
import { watchPasswordFields } from './read/secret-fields.js';
import { listenToDocument } from './recorder/listen.js';
import { rescan } from './tree.js';
import { stopWarmingUp, warmUpWhenIdle } from './warm-up.js';

let known: Document | undefined;

/** A popup keeps its window, and so this runtime, when its first blank document gives way to one of the same origin. */
function followDocument(): void {
  if (known === document) return;
  known = document;
  // The window's listeners stay too, but the browser skips the capturing phase until the new document listens to it.
  document.addEventListener('pointerdown', () => {}, true);
  watch(document);
  rescan();
  watchPasswordFields();
  listenToDocument();
}

export function install(channel: string): { call: typeof call; nodes: typeof nodes } {
  known = document;
  useChannel(channel);
  reportDeliveriesTo(`${channel}Delivered`);
  installGuard();
  watchPasswordFields();
  watchEdits();
  watchSubmissions();
  warmUpWhenIdle();
  addEventListener('DOMContentLoaded', followDocument);
  return {
    nodes,
    call(method, args) {
      followDocument();
      if (method === 'find') stopWarmingUp();
      return call(method, args);
    },
  };
}
