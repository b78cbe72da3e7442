// A reader who is shown an outline acts on it later, and by then the same button may stand under another customer's
// name. Describing every element that is shown would be too slow, so only what stands around each is noted.

import type { ElementContext, Handle, VerifiedElement } from '@engram/protocol';
import { type Action, isRecordKind, type Target } from '@engram/protocol';
import { shortDigest, withoutTimes, words } from '@engram/protocol/text';
import { changes } from '../changes.js';
import { elementOf } from '../handles.js';
import { mask } from '../read/secret-fields.js';
import { isVisible } from '../read/visibility.js';
import { recordOf } from '../structure/containers.js';
import { settingOf, TEXTS_KEPT, textsAround } from './context.js';
import { identify } from './identity.js';
import { useOf } from './usable.js';

const digestsOf = (text: string): string[] => words(mask(text)).map(shortDigest);

function recordText(element: Element): string | undefined {
  return recordOf(element)
    ?.fields()
    .map(({ text }) => text)
    .join(' ');
}

/** `version` is the page's, as they were taken. */
export function contexts(handles: Handle[]): { version: number; taken: (ElementContext | null)[] } {
  const taken = handles.map((handle) => {
    const element = elementOf(handle);
    if (!element) return null;
    const record = recordText(element);
    const texts = record === undefined ? textsAround(element).slice(0, TEXTS_KEPT) : [...new Set(digestsOf(record))];
    return { location: settingOf(element), texts };
  });
  return { version: changes().version, taken };
}

/** A record's price may tick, but whatever tells it from the others today must be what the reader saw. */
function standsAsSeen(
  element: Element,
  target: Target,
  isSingledOut: boolean,
  { location: setting, texts }: ElementContext,
): boolean {
  if (settingOf(element) !== setting) return false;
  const record = recordText(element);
  if (record === undefined) {
    const around = textsAround(element);
    return texts.every((text) => around.includes(text));
  }
  const keys = target.owners.find(({ kind }) => isRecordKind(kind))?.keys.map(({ text }) => text) ?? [];
  const own = new Set(digestsOf(record));
  return digestsOf(isSingledOut ? keys.join(' ') : withoutTimes(record)).every(
    (word) => !own.has(word) || texts.includes(word),
  );
}

/** The element's identity as it stands, or why it is no longer what was seen. */
export function verifyRef(
  handle: Handle,
  seen: ElementContext,
  action: Action,
): VerifiedElement | 'gone' | 'hidden' | 'moved' {
  const element = elementOf(handle);
  if (!element) return 'gone';
  if (!isVisible(element)) return 'hidden';
  const { target, proof } = identify(element, action, []);
  return standsAsSeen(element, target, proof.markup === undefined, seen)
    ? { handle, target, proof, defaultAction: useOf(element) }
    : 'moved';
}
