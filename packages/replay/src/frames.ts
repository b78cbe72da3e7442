import type { Call } from '@engram/base';
import { type Driver, type Frame, scopesOf } from '@engram/dom';

/** The frame, if it is one inside the page and is still there. */
export async function innerFrame(call: Call, { main }: Driver, wanted: Frame | undefined): Promise<Frame | undefined> {
  if (!wanted || wanted === main) return undefined;
  for await (const { frame } of scopesOf(call, { frame: main })) if (frame === wanted) return frame;
  return undefined;
}
