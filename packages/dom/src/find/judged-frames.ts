// A model is shown all of a page's frames, so a choice by content may rest on another frame than its element's.
import type { Call } from '@engram/base';
import { digest } from '@engram/protocol/text';
import { DETACHED } from '../driver/port.js';
import { enterAll, type FrameScope } from './frames.js';

/** A digest of what the other frames show, adverts aside. `undefined` if there are none. */
export async function judgedFrames(call: Call, own: FrameScope): Promise<string | undefined> {
  let top = own;
  while (top.via) top = top.via.scope;
  const [scopes, digests] = [[top], [] as string[]];
  for (const scope of scopes) {
    const { frame } = scope;
    const shown = frame === own.frame ? DETACHED : await frame.invoke(call, 'judged');
    if (shown !== DETACHED) digests.push(shown);
    const iframes = frame.hasChildren ? await frame.invoke(call, 'activeFrames', null) : DETACHED;
    for (const [{ advert }, inner] of await enterAll(call, scope, iframes)) if (!advert) scopes.push(inner);
  }
  return digests.length > 0 ? digest(digests.join()) : undefined;
}
