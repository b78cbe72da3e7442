// Records the identity of an observed element, and finds it again. A target may rightly match the same control on
// another customer's page, but an observed action means this one. So it needs more proof than a remembered step.
import type { Action, ActionIntent, ElementIdentity, Found, Handle, InspectedElement, Miss } from '@engram/protocol';
import { isRecordKind } from '@engram/protocol';
import { isVetoed, judgePlace, needsHeal } from '@engram/protocol/match';
import { digest, shortDigest, withoutTimes } from '@engram/protocol/text';
import { checkActionability } from '../actions/actionability.js';
import { describeSafely } from '../describe/describe.js';
import { elementOf, handleOf, nodeOf } from '../handles.js';
import { uniqueCssLocator } from '../locator/unique-css.js';
import { candidateOf } from '../match/facts.js';
import { isInPlace, matchesOf } from '../match/find.js';
import { ambiguous, miss, missFor } from '../match/misses.js';
import { roleOf } from '../read/roles.js';
import { mask } from '../read/secret-fields.js';
import { isVisible } from '../read/visibility.js';
import { recordOf } from '../structure/containers.js';
import { rescan } from '../tree.js';
import { locationDigest, TEXTS_KEPT, textsAround } from './context.js';
import { defaultActionOf, isInteractable } from './usable.js';

function textsOf(element: Element): string[] {
  const fields = recordOf(element)?.fields();
  return fields ? fields.map(({ text }) => shortDigest(text)) : textsAround(element);
}

function markupDigest(element: Element): string {
  const { outerHTML } = recordOf(element)?.element ?? element;
  return digest(withoutTimes(outerHTML.replace(/ (?:class|style|value|tabindex|aria-[a-z]+)="[^"]*"/g, '')));
}

/** `given` are the texts by which the element was asked for. */
export function identify(
  element: Element,
  action: Action,
  given: string[],
): Pick<InspectedElement, 'target' | 'sound' | 'proof'> {
  const { target, sound } = describeSafely(element, {
    action,
    pick: 'label',
    said: '',
    given,
    recorded: true,
    pinned: true,
  });
  const record = target.owners.find(({ kind }) => isRecordKind(kind));
  const texts = recordOf(element) ? (record?.others ?? []) : textsAround(element).slice(0, TEXTS_KEPT);
  // An index among twins says nothing once they have been reordered.
  const isUnique = sound && !(target.twin && 'index' in target.twin);
  const markup = isUnique ? undefined : markupDigest(element);
  return { target, sound, proof: { location: locationDigest(element), texts, markup } };
}

function isProven(element: Element, { target, proof }: ElementIdentity): boolean {
  const evidence = judgePlace(target, candidateOf(element));
  if (isVetoed(evidence) || needsHeal(evidence) || locationDigest(element) !== proof.location) return false;
  const texts = proof.texts.length > 0 ? textsOf(element) : [];
  return proof.texts.every((text) => texts.includes(text)) && (!proof.markup || proof.markup === markupDigest(element));
}

/** `null` for an element that is gone, or cannot be used. */
export function inspect(handles: Handle[], given: string[]): (InspectedElement | null)[] {
  return handles.map((handle) => {
    const element = elementOf(handle);
    const defaultAction =
      element && (roleOf(element) === 'iframe' && isInteractable(element) ? 'click' : defaultActionOf(element));
    if (!element || !defaultAction) return null;
    return { handle, defaultAction, ...identify(element, defaultAction, given), locator: uniqueCssLocator(element) };
  });
}

/** Treats the element's record as binding, so that a row that is gone is reported as `owner_missing`. */
function missOf({ target }: ElementIdentity, explain: boolean): Miss {
  const owners = target.owners.map((owner) =>
    isRecordKind(owner.kind) && owner.kind !== 'block' ? { ...owner, binds: owner.binds ?? ('apart' as const) } : owner,
  );
  const { code, seen } = missFor({ target: { ...target, owners }, settled: explain, explain });
  return code === 'owner_missing' ? miss(code, seen.map(mask)) : miss('not_found');
}

function elementFor(identity: ElementIdentity, settled: boolean): Element | Miss {
  const [node, old] = [nodeOf(identity.handle), elementOf(identity.handle)];
  // While the element is only hidden, a look-alike that has come into view is another one.
  if (node && !isVisible(node)) return miss('not_found', ['It is still in the page, but hidden.']);
  if (old && isProven(old, identity)) return old;
  if (identity.proof.markup) return miss('not_found', ['Nothing but its place told it from others like it.']);
  if (settled) rescan();
  const matches = matchesOf(identity.target).elements;
  const [only] = matches;
  if (!only) return missOf(identity, settled);
  if (matches.length > 1) return ambiguous(matches);
  return isProven(only, identity)
    ? only
    : miss('not_found', ['There is one like it, but the address or the text around it has changed.']);
}

/** The same element, even if re-rendered. Nothing is healed. With `intent`, its actionability is checked too. */
export async function reidentify(
  identity: ElementIdentity,
  settled: boolean,
  intent: ActionIntent | null,
): Promise<Omit<Found, 'label'> | Miss> {
  const element = elementFor(identity, settled);
  if ('found' in element) return element;
  const handle = handleOf(element);
  const stillOwned = (): boolean => isInPlace(identity.target, element);
  return {
    found: true,
    handle,
    actionability: intent ? await checkActionability(element, handle, intent, stillOwned) : undefined,
  };
}
