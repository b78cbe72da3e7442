// What the agent could see as it made a gesture, or as it left a page.
import type { Action, Sighting } from '@engram/protocol';
import { screenFactsOf } from '../match/step-screens.js';
import { isSecretField, mask } from '../read/secret-fields.js';
import { heldValue } from '../read/state.js';
import { readWholeContent } from '../structure/content.js';
import { isBoilerplate } from '../structure/sections.js';
import { queryAll } from '../tree.js';

/** What each field held at the last gesture, or as it took the focus. */
const lastHeld = new WeakMap<Element, string>();

export function noteFocus({ target }: Event): void {
  if (target instanceof Element && target.matches(':read-write')) lastHeld.set(target, heldValue(target));
}

/** A value that a script assigns is noticed only once it is there. */
function heldBefore(field: Element): string | undefined {
  if (isSecretField(field)) return undefined;
  const isUnchanged = /^(?:keydown|beforeinput|paste|compositionstart)$/.test(window.event?.type ?? '');
  return isUnchanged ? heldValue(field) : (lastHeld.get(field) ?? (field as HTMLInputElement).defaultValue);
}

/** `given` are the task's values. */
export function sighting(given: readonly string[], element?: Element, action?: Action): Sighting {
  const held = element && action === 'fill' ? heldBefore(element) : undefined;
  for (const field of queryAll('input,textarea')) lastHeld.set(field, heldValue(field));
  const facts = element && !isBoilerplate(element) ? { ...screenFactsOf(element) } : undefined;
  return { content: readWholeContent(given, { except: element }), ...mask({ facts, held }) };
}
