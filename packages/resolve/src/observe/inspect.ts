// Turns the elements that a tier has chosen into results: each with its identity, its words and its selector.
import type { Redactor } from '@engram/base';
import { DETACHED, type FrameScope } from '@engram/dom';
import {
  type ElementIdentity,
  type Handle,
  type InspectedElement,
  isRecordKind,
  stepInWords,
  type Target,
  targetInWords,
} from '@engram/protocol';
import { printCssPath } from '@engram/protocol/locator';
import type { InstructionContext } from '../context.js';

/** No answer is longer. */
export const MOST_ACTIONS = 100;

export interface Candidate {
  scope: FrameScope;
  handle: Handle;
  confidence: number;
}

export interface Seen {
  element: InspectedElement;
  /** The `iframe` elements that lead to it, outermost first. */
  frames: InspectedElement[];
  confidence: number;
}

type Placed = { element: ElementIdentity; frames: ElementIdentity[] };

/** In the candidates' order, less any that has gone or cannot be used. `given` are the texts that named them. */
export async function sightAll(
  { call }: InstructionContext,
  candidates: Candidate[],
  given: string[],
): Promise<Seen[]> {
  const inspect = async ({ frame }: FrameScope, handles: Handle[]): Promise<(InspectedElement | null)[]> => {
    const sightings = await frame.invoke(call, 'inspect', handles, given);
    return sightings === DETACHED ? [] : sightings;
  };
  const wayTo = async ({ via }: FrameScope): Promise<InspectedElement[] | undefined> => {
    if (!via) return [];
    const [outer, [iframe]] = [await wayTo(via.scope), await inspect(via.scope, [via.iframe])];
    return outer && iframe ? [...outer, iframe] : undefined;
  };

  const seen = new Map<Candidate, Seen>();
  for (const frame of new Set(candidates.map(({ scope }) => scope.frame))) {
    const here = candidates.filter(({ scope }) => scope.frame === frame);
    const { scope } = here[0] as Candidate;
    const frames = await wayTo(scope);
    const elements = await inspect(
      scope,
      here.map(({ handle }) => handle),
    );
    for (const [index, candidate] of here.entries()) {
      const element = elements[index];
      if (frames && element) seen.set(candidate, { element, frames, confidence: candidate.confidence });
    }
  }
  return candidates.flatMap((candidate) => seen.get(candidate) ?? []);
}

export function targetOf({ element, frames }: Placed): Target {
  return frames.length > 0 ? { ...element.target, frames: frames.map(({ target }) => target) } : element.target;
}

/** The element in words. Its record, or else its section, is named even where nothing else is like it. */
export function elementInWords(seen: Placed, redactor: Redactor): string {
  // Before any text is cut short, which could leave half of a secret.
  const clean = (target: Target): Target => ({
    ...target,
    name: redactor.text(target.name),
    owners: target.owners.map((owner) => ({ ...owner, keys: redactor.data(owner.keys) })),
    frames: target.frames?.map(clean),
  });
  const target = clean(targetOf(seen));
  const titled = target.owners.filter(({ keys }) => keys.some(({ text }) => text !== target.name));
  const told =
    titled.find(({ kind }) => isRecordKind(kind) && kind !== 'block') ?? titled.find(({ kind }) => kind === 'section');
  const owners = target.owners.map((owner) => (owner === told ? { ...owner, binds: 'apart' as const } : owner));
  return `the ${targetInWords({ ...target, owners })}`;
}

export function descriptionOf(seen: Seen, redactor: Redactor): string {
  return stepInWords(seen.element.defaultAction, elementInWords(seen, redactor));
}

/** `undefined` if the page could verify none. */
export function selectorOf({ element, frames }: Seen, redactor: Redactor): string | undefined {
  const locators = [...frames, element].map(({ locator }) => locator);
  return printCssPath(locators, (text) => redactor.finds(text));
}
