// Whether something that the runtime heard was the agent's doing.

import type { RecorderEvent } from '@engram/protocol';
import { setsField } from '@engram/protocol';

/** `author` is whose script was running: the agent's `directly`, the agent's `through` the page's, or the page's own. */
export function attributeToAgent(
  heard: RecorderEvent & { scripted?: boolean },
  author: 'directly' | 'through' | undefined,
): Exclude<RecorderEvent, { kind: 'traversal' }> | undefined {
  if (heard.kind === 'traversal' || (heard.scripted && !author)) return undefined;
  // Setting a field or a URL twice does no harm, so these count even when done through the page's functions.
  const isRepeatable = heard.kind === 'gesture' ? setsField(heard.gesture.action) : heard.kind === 'goto';
  return heard.scripted && author === 'through' && !isRepeatable
    ? { kind: 'unsupported', why: 'its script called one of the page’s own functions' }
    : heard;
}
