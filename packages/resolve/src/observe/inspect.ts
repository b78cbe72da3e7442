// Reads the identity and the selector of each ranked element from the page.
import type { Redactor } from '@engram/base';
import { DETACHED, type FrameScope } from '@engram/dom';
import { type ElementIdentity, type Handle, type InspectedElement, isRecordKind, type Target } from '@engram/protocol';
import type { ObserveContext, RankedElement } from './context.js';

export interface FramedElement<T extends ElementIdentity = ElementIdentity> {
  element: T;
  /** The `iframe` elements that lead to it, outermost first. */
  frames: T[];
}

export type ObservedElement = FramedElement<InspectedElement> & { confidence: number };

/** In the same order, without any that has gone or cannot be used. One round trip serves all of a frame's elements. */
export async function inspectAll(
  { call, intent }: ObserveContext,
  ranked: RankedElement[],
): Promise<ObservedElement[]> {
  const inspect = async ({ frame }: FrameScope, handles: Handle[]): Promise<(InspectedElement | null)[]> => {
    const inspected = await frame.invoke(call, 'inspect', handles, intent?.given ?? []);
    return inspected === DETACHED ? [] : inspected;
  };
  const framesOf = async ({ via }: FrameScope): Promise<InspectedElement[] | undefined> => {
    if (!via) return [];
    const [outer, [iframe]] = [await framesOf(via.scope), await inspect(via.scope, [via.iframe])];
    return outer && iframe ? [...outer, iframe] : undefined;
  };

  const observed = new Map<RankedElement, ObservedElement>();
  for (const [frame, scope] of new Map(ranked.map(({ scope }) => [scope.frame, scope]))) {
    const here = ranked.filter((each) => each.scope.frame === frame);
    const handles = here.map(({ handle }) => handle);
    const [frames, elements] = [await framesOf(scope), await inspect(scope, handles)];
    for (const [index, each] of here.entries()) {
      const element = elements[index];
      if (frames && element) observed.set(each, { element, frames, confidence: each.confidence });
    }
  }
  return ranked.flatMap((each) => observed.get(each) ?? []);
}

export function targetOf({ element, frames }: FramedElement): Target {
  return frames.length > 0 ? { ...element.target, frames: frames.map(({ target }) => target) } : element.target;
}

/** The target to put into words. It names its record, or else its section, even where nothing else is like it. */
export function displayTargetOf(framed: FramedElement, redactor: Redactor): Target {
  // Secrets are masked before the wording truncates a text, which could leave half of one.
  const masked = (target: Target): Target => ({
    ...target,
    name: redactor.text(target.name),
    owners: target.owners.map((owner) => ({ ...owner, keys: redactor.data(owner.keys) })),
    frames: target.frames?.map(masked),
  });
  const target = masked(targetOf(framed));
  const titled = target.owners.filter(({ keys }) => keys.some(({ text }) => text !== target.name));
  const named =
    titled.find(({ kind }) => isRecordKind(kind) && kind !== 'block') ?? titled.find(({ kind }) => kind === 'section');
  return { ...target, owners: target.owners.map((owner) => (owner === named ? { ...owner, binds: 'apart' } : owner)) };
}
