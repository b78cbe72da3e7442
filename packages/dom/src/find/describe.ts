// Describes an element as a target, with the frames that lead to it.
import type { Call } from '@engram/base';
import type { DescribeHints, Description, Target } from '@engram/protocol';
import { DETACHED } from '../driver/port.js';
import type { FrameScope } from './frames.js';
import { judgedFrames } from './judged-frames.js';
import type { Located } from './locate.js';

/** `undefined` if the element is gone, or has become something else. */
export async function describe(
  call: Call,
  { scope, handle }: Pick<Located, 'scope' | 'handle'>,
  hints: DescribeHints,
): Promise<Description | undefined> {
  const description = await scope.frame.invoke(call, 'describe', handle, hints);
  if (description === DETACHED || !description) return undefined;
  if (description.target.judged) description.target.judgedFrames = await judgedFrames(call, scope);
  return inFrames(description, await describeFramePath(call, scope, hints));
}

/** The `iframe` elements that lead to a frame. */
export interface FramePath {
  frames: Target[];
  sound: boolean;
}

export async function describeFramePath(
  call: Call,
  { via }: FrameScope,
  hints: DescribeHints,
): Promise<FramePath | undefined> {
  if (!via) return { frames: [], sound: true };
  const iframeHints = { ...hints, action: 'hover', pick: 'label', name: undefined, byModel: undefined } as const;
  const outer = await describe(call, { scope: via.scope, handle: via.iframe }, iframeHints);
  if (!outer) return undefined;
  const { frames = [], ...iframe } = outer.target;
  return { frames: [...frames, iframe], sound: outer.sound };
}

export function inFrames(description: Description, path: FramePath | undefined): Description | undefined {
  if (!path || path.frames.length === 0) return path && description;
  const target: Target = { ...description.target, frames: path.frames };
  return { ...description, target, sound: description.sound && path.sound };
}

/** For describing afresh an element that was healed. It is picked, named and bound as it was. */
export function hintsForHeal(
  target: Target,
  said: Pick<DescribeHints, 'said' | 'given'>,
): Omit<DescribeHints, 'action'> {
  const named = target.owners.filter(({ binds }) => binds === 'named');
  const keys = named.flatMap(({ kind, keys }) => (kind === 'landmark' ? [] : keys));
  return {
    ...said,
    pick: target.place ? 'position' : 'label',
    name: target.alias ? target.name : undefined,
    submits: target.submits,
    byModel: target.choice && { typed: [] },
    given: [...new Set([...said.given, ...keys.map(({ text }) => text)])],
    kinds: named.flatMap(({ kind }) => (kind === 'landmark' || kind === 'column' ? kind : [])),
    ordinal: target.place?.index,
    counts: target.place && (target.place.list ? 'records' : 'elements'),
  };
}
