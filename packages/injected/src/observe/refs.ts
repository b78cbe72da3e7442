// An agent acts on an outline's ref some time after it was shown, and by then the same button may stand under another
// customer's name. Describing every element of the outline would be too slow, so only the context of each is recorded.
import type { Action, ElementContext, ElementIdentity, Handle, VerifiedElement } from '@engram/protocol';
import { isRecordKind } from '@engram/protocol';
import { shortDigest, withoutTimes, words } from '@engram/protocol/text';
import { changes } from '../changes.js';
import { elementOf } from '../handles.js';
import { mask } from '../read/secret-fields.js';
import { isVisible } from '../read/visibility.js';
import { recordOf } from '../structure/containers.js';
import { locationDigest, TEXTS_KEPT, textsAround } from './context.js';
import { identify } from './identity.js';
import { defaultActionOf } from './usable.js';

const digestsOf = (text: string): string[] => words(mask(text)).map(shortDigest);

function recordText(element: Element): string | undefined {
  return recordOf(element)
    ?.fields()
    .map(({ text }) => text)
    .join(' ');
}

/** `version` is the page's at this moment. */
export function contexts(handles: Handle[]): { version: number; taken: (ElementContext | null)[] } {
  const taken = handles.map((handle) => {
    const element = elementOf(handle);
    if (!element) return null;
    const record = recordText(element);
    const texts = record === undefined ? textsAround(element).slice(0, TEXTS_KEPT) : [...new Set(digestsOf(record))];
    return { location: locationDigest(element), texts };
  });
  return { version: changes().version, taken };
}

/** A record's price may tick, but whatever tells it from the others today must be what the agent saw. */
function isUnchanged(
  element: Element,
  { target, proof }: ElementIdentity,
  { location, texts }: ElementContext,
): boolean {
  if (proof.location !== location) return false;
  const record = recordText(element);
  if (record === undefined) {
    const around = textsAround(element);
    return texts.every((text) => around.includes(text));
  }
  const keys = target.owners.find(({ kind }) => isRecordKind(kind))?.keys.map(({ text }) => text) ?? [];
  const own = new Set(digestsOf(record));
  return digestsOf(proof.markup ? withoutTimes(record) : keys.join(' ')).every(
    (word) => !own.has(word) || texts.includes(word),
  );
}

/** The element's present identity, or why it is no longer the one that was shown. */
export function verifyRef(
  handle: Handle,
  shown: ElementContext,
  action: Action,
): VerifiedElement | 'gone' | 'hidden' | 'moved' {
  const element = elementOf(handle);
  if (!element) return 'gone';
  if (!isVisible(element)) return 'hidden';
  const { target, proof } = identify(element, action, []);
  const verified = { handle, target, proof, defaultAction: defaultActionOf(element) };
  return isUnchanged(element, verified, shown) ? verified : 'moved';
}
