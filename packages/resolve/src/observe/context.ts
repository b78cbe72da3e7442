// What every source of a ranking starts from: the intent, and the frames whose controls can be used.
import { fill, placeholdersIn, plainText } from '@engram/base';
import { DETACHED, enterAll, type FrameScope } from '@engram/dom';
import { entersData, type Handle, type ObserveIntent, type ScoredFrame } from '@engram/protocol';
import { squash } from '@engram/protocol/text';
import type { InstructionContext } from '../context.js';
import { commandsIn } from '../rules/commands.js';

export const MOST_ACTIONS = 100;

export interface ObserveContext extends InstructionContext {
  /** Absent if the caller asked for everything. */
  intent?: ObserveIntent;
}

export interface RankedElement {
  scope: FrameScope;
  handle: Handle;
  confidence: number;
}

/** A frame, with the scores and terms of all the `iframe` elements that lead to it. */
export type ActiveFrame = Omit<ScoredFrame, 'handle'> & { scope: FrameScope };

/** The intent as the page may be told it: without secrets, and without the values to be entered. */
export function intentOf({ instruction: { template, params } }: InstructionContext): ObserveIntent {
  const entered = (commandsIn(template) ?? []).flatMap(({ action, values }) =>
    entersData(action) ? values.flatMap(placeholdersIn) : [],
  );
  const textOf = (name: string): string => (entered.includes(name) ? '' : squash(plainText(params[name]) ?? ''));
  return { text: squash(fill(template, textOf)), given: Object.keys(params).map(textOf).filter(Boolean) };
}

/** The main frame first. The closed shadow roots of each have been pierced. */
export async function activeFrames({ call, driver, intent }: ObserveContext): Promise<ActiveFrame[]> {
  const frames: ActiveFrame[] = [{ scope: { frame: driver.main }, score: 0, advert: false, terms: [] }];
  for (const { scope, score, advert, terms } of frames) {
    await scope.frame.pierceClosedRoots(call);
    const iframes = scope.frame.hasChildren ? await scope.frame.invoke(call, 'activeFrames', intent ?? null) : DETACHED;
    for (const [iframe, inner] of await enterAll(call, scope, iframes))
      frames.push({
        scope: inner,
        score: score + iframe.score,
        advert: advert || iframe.advert,
        terms: [...terms, ...iframe.terms],
      });
  }
  return frames;
}
