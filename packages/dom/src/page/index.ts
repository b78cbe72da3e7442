// The entry of the page-side bundle.
import { installGuard } from './act/guard.js';
import { call, nodes } from './api.js';
import { watchPasswordFields } from './read/secret-fields.js';
import { useChannel } from './timers/pending.js';
import { warmUpWhenIdle } from './warm-up.js';

export function install(channel: string): { call: typeof call; nodes: typeof nodes } {
  useChannel(channel);
  installGuard();
  watchPasswordFields();
  warmUpWhenIdle();
  return { call, nodes };
}
