// Tells an agent's script from a page's by its call stack: a page's frames have a URL, and an agent's have none.
import type { ScriptAuthor } from '@engram/dom';
import type { Protocol } from 'devtools-protocol';

/** Puppeteer and Playwright give their scripts names that are not URLs. */
const PAGE_URL = /^(?:https?|file|blob|data|about|webpack[\w-]*|chrome-extension):/;

export function scriptAuthor(frames: readonly Protocol.Runtime.CallFrame[] = []): ScriptAuthor {
  const outermost = frames.at(-1);
  if (!outermost || PAGE_URL.test(outermost.url)) return undefined;
  return frames.some(({ url }) => PAGE_URL.test(url)) ? 'through' : 'directly';
}
