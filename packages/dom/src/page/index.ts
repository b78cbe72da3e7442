// The entry of the page-side bundle.
import { installGuard } from './act/guard.js';
import { call, nodes } from './api.js';
import { watchPasswordFields } from './read/secret-fields.js';
import { useChannel } from './timers/pending.js';

export function install(channel: string): { call: typeof call; nodes: typeof nodes } {
  useChannel(channel);
  installGuard();
  watchPasswordFields();
  return { call, nodes };
}
