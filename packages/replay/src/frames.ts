import type { Call } from '@engram/base';
import { DETACHED, type Driver, type Frame, scopesOf } from '@engram/dom';
import type { PageContent } from '@engram/protocol/screens';

/** The frame, if it is one inside the page and is still there. */
export async function innerFrame(call: Call, { main }: Driver, wanted: Frame | undefined): Promise<Frame | undefined> {
  if (!wanted || wanted === main) return undefined;
  for await (const { frame } of scopesOf(call, { frame: main })) if (frame === wanted) return frame;
  return undefined;
}

/** What every visible frame of the open tabs shows. `wanted` are values whose records are read even in a long list. */
export async function contentsOf(
  call: Call,
  pages: Driver[],
  wanted: string[],
  except?: Frame,
): Promise<PageContent[]> {
  const contents: PageContent[] = [];
  for (const { main } of pages.filter(({ closed }) => !closed)) {
    for await (const { frame } of scopesOf(call, { frame: main })) {
      const content = frame === except ? DETACHED : await frame.invoke(call, 'content', wanted);
      if (content !== DETACHED) contents.push(content);
    }
  }
  return contents;
}
