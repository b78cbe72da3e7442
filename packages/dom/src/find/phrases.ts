// Looks in every frame for the element that some words name.
import type { Call } from '@engram/base';
import type { FindOptions, Named, Phrase, Within } from '@engram/protocol';
import { spelledAlike } from '@engram/protocol/text';
import { DETACHED, type Driver } from '../driver/port.js';
import { enterAll, type FrameScope } from './frames.js';
import { type Missed, NOT_FOUND } from './locate.js';

export type NamedIn = Named & { scope: FrameScope };

const CLICK_EVENTS = ['click', 'mousedown', 'pointerdown', 'mouseup', 'pointerup'];

/** Text that nothing marks as clickable may be a heading with the name of a button that is gone. */
async function isInert(call: Call, { scope, handle, plain }: NamedIn, { action }: Phrase): Promise<boolean> {
  if (!plain || (action !== 'click' && action !== 'select' && action !== 'upload')) return false;
  const listener = await scope.frame.listens(call, handle, CLICK_EVENTS);
  return listener !== 'self' && listener !== 'near' && (listener !== 'root' || plain === 'heading');
}

async function search(
  call: Call,
  scope: FrameScope,
  phrases: Phrase[],
  options: FindOptions,
): Promise<(NamedIn | Missed)[]> {
  const { frame } = scope;
  const results: (NamedIn | Missed)[] = [];
  // A phrase that still names a frame is not about this document.
  const here = phrases.filter((phrase) => phrase.within.every((within) => within.kind !== 'frame'));
  if (here.length > 0) {
    await frame.pierceClosedRoots(call);
    const answer = await frame.invoke(call, 'findByPhrase', here, options);
    const result = { ...(answer === DETACHED ? NOT_FOUND : answer), scope };
    if (!result.found) results.push(result);
    else {
      const phrase = here[result.reading] as Phrase;
      const inert = { ...NOT_FOUND, seen: [`There is ${result.label}, but nothing suggests that it can be clicked.`] };
      results.push((await isInert(call, result, phrase)) ? inert : { ...result, reading: phrases.indexOf(phrase) });
    }
  }
  if (!frame.hasChildren) return results;

  const clauses = phrases.flatMap((phrase) => phrase.within);
  const iframes = await frame.invoke(call, 'frames', clauses);
  for (const [{ names, within }, inner] of await enterAll(call, scope, iframes)) {
    const isMet = (clause: Within): boolean => {
      const inside = within[clauses.indexOf(clause)] === true;
      if (clause.kind !== 'frame') return inside;
      return clause.text === undefined || inside || names.some((name) => spelledAlike(name, clause.text ?? ''));
    };
    const inFrame = phrases.map((phrase) => ({ ...phrase, within: phrase.within.filter((clause) => !isMet(clause)) }));
    results.push(...(await search(call, inner, inFrame, options)));
  }
  return results;
}

export async function locatePhrase(
  call: Call,
  driver: Driver,
  phrases: Phrase[],
  options: FindOptions,
): Promise<NamedIn | Missed> {
  const results = await search(call, { frame: driver.main }, phrases, options);
  const matches = results.filter((result) => result.found || result.code === 'ambiguous');
  const inPlay = matches.filter((result) => !(result.found && result.behind));
  const contenders = inPlay.length > 0 ? inPlay : matches;
  const rank = Math.min(...contenders.map((result) => result.rank ?? 0));
  const best = contenders.filter((result) => result.rank === rank);
  if (best.length > 1) {
    const seen = best.flatMap((result) =>
      result.found ? [`${result.label}, in ${result.scope.via ? 'a frame' : 'the page itself'}`] : result.seen,
    );
    return { ...NOT_FOUND, code: 'ambiguous', seen, rank };
  }
  const misses = results.filter((result) => !result.found);
  return (
    best[0] ??
    misses.find((result) => result.reveal) ??
    misses.find((result) => result.code === 'not_found') ??
    misses[0] ?? { ...NOT_FOUND, code: 'owner_missing' }
  );
}
