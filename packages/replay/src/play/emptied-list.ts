// A list that has lost its last record may say so in error markup, as a refusal would.
import type { Call } from '@engram/base';
import { readStatus, rejectionInWords } from '@engram/dom/outcome';
import type { StatusMessage } from '@engram/protocol';
import { mismatch, type ReplayTab } from './session.js';

/**
 * Throws unless the messages are the page's own. A write's answer is shown once, and an empty list's notice at every load.
 * Call it only on a page that a redirect led to, since loading that again repeats nothing.
 */
export async function checkOutlastsReload(call: Call, tab: ReplayTab, messages: StatusMessage[]): Promise<void> {
  await tab.executor.navigate(() => tab.page.reload(call));
  const again = (await readStatus(call, [tab.page.main])).flatMap((status) => status.messages);
  const message = messages.find(({ text }) => !again.some((each) => each.text === text));
  if (message) throw mismatch(rejectionInWords({ by: 'markup', message }));
}
