// Finds a target in whichever frame holds it.

import type { Call } from '@engram/base';
import type { Action, ActionIntent, FindRequest, Found, Miss } from '@engram/protocol';
import { DETACHED, type Driver } from '../driver/port.js';
import { enter, type FrameScope } from './frames.js';
import { judgedFrames } from './judged-frames.js';

export type Located = Found & { scope: FrameScope };
export type Missed = Miss & { scope?: FrameScope };

export const NOT_FOUND: Miss = { found: false, code: 'not_found', seen: [], version: -1 };

const OUT_OF_REACH: Miss = {
  ...NOT_FOUND,
  seen: ['It was in a closed shadow root, which this driver cannot reach on this page.'],
};

const OTHER_FRAMES: Miss = {
  ...NOT_FOUND,
  elsewhere: true,
  seen: ['It was chosen by its content, and another frame of the page has changed since.'],
};

async function findIn(call: Call, scope: FrameScope, search: FindRequest): Promise<Located | Missed> {
  const { frame } = scope;
  const ask = async (pierced?: boolean): Promise<Located | Missed> => {
    const result = await frame.invoke(call, 'find', { ...search, pierced });
    return result === DETACHED ? NOT_FOUND : { ...result, scope };
  };
  // Closed roots are costly to look for. They are opened first only if the page has a new one, which may hold a rival,
  // or if the target was in one, so that a look-alike outside cannot be taken for it.
  const wasSealed = search.target.look?.sealed;
  if (wasSealed && (await frame.pierceClosedRoots(call)) === undefined) return { ...OUT_OF_REACH, scope };
  const [hasUnseen, result] = await Promise.all([!wasSealed && frame.mayHaveUnseenRoots?.(call), ask(wasSealed)]);
  if (hasUnseen && (await frame.pierceClosedRoots(call))) {
    await frame.invoke(call, 'disarmGuard');
    return ask(true);
  }
  if (result.found || !(result.sealed || search.settled)) return result;
  return (await frame.pierceClosedRoots(call)) || result.sealed ? ask(true) : result;
}

/** Asks a search to make the element ready for the action in the same round trip. */
export function intentFor({ network }: Driver, action: Action): ActionIntent {
  return { action, overdue: network.has('overdueRequest') };
}

export async function locate(call: Call, driver: Driver, search: FindRequest): Promise<Located | Missed> {
  const { frames = [], ...target } = search.target;
  let scope: FrameScope | undefined = { frame: driver.main };
  let healed: Found['healed'];
  for (const frame of frames) {
    const request = { ...search, target: frame, screen: undefined, stepScreen: undefined, intent: undefined };
    const iframe: Located | Missed = await findIn(call, scope, request);
    if (!iframe.found) {
      const code = frame.binds && iframe.code === 'not_found' ? 'owner_missing' : iframe.code;
      return { ...iframe, code, reveal: undefined };
    }
    healed ??= iframe.healed && [{ change: 'frame', reasons: iframe.healed }];
    scope = await enter(call, scope, iframe.handle);
    if (!scope) return NOT_FOUND;
  }
  if (target.judged && target.judgedFrames !== (await judgedFrames(call, scope))) return { ...OTHER_FRAMES, scope };
  const result = await findIn(call, scope, { ...search, target, intent: healed ? undefined : search.intent });
  return result.found && healed ? { ...result, healed: result.healed ?? healed } : result;
}
