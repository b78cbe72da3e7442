import type { BrowserHost } from '../browser-host.js';
import type { EngramContext } from '../context.js';
import type { Engram } from '../engram.js';
import { HOSTS } from '../hosts.js';
import type { EngramMemory } from '../memory/memory.js';
import type { EngramPage } from '../page.js';
import type { Host } from './host.js';
import type { PageHost } from './page-host.js';

/** The object that does the work of one of the public ones. */
export function hostOf(engram: Engram): BrowserHost;
export function hostOf(page: EngramPage): PageHost;
export function hostOf(owner: EngramMemory | EngramContext): Host;
export function hostOf(facade: object): unknown {
  return HOSTS.get(facade);
}
