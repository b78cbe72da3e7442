// Tells an agent's script from a page's by its stack. A page's frames have an address, and an agent's have none.
import type { Protocol } from 'devtools-protocol';

/** Puppeteer and Playwright give their scripts names that are no addresses. */
const ADDRESS = /^(?:https?|file|blob|data|about|webpack[\w-]*|chrome-extension):/;

/** `through`: the agent's script called one of the page's functions. `undefined`: the page acted by itself. */
export function agentIn(frames: readonly Protocol.Runtime.CallFrame[] = []): 'directly' | 'through' | undefined {
  const outermost = frames.at(-1);
  if (!outermost || ADDRESS.test(outermost.url)) return undefined;
  return frames.some(({ url }) => ADDRESS.test(url)) ? 'through' : 'directly';
}
