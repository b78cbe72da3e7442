// Notes what an observed element is, and later knows it again. A target may rightly find the same control on another
// customer's page. An observed action means this one, so it asks for more proof than a remembered step does.

import type {
  ActionIntent,
  ElementIdentity,
  Found,
  Handle,
  IdentityProof,
  InspectedElement,
  Miss,
} from '@engram/protocol';
import { type Action, isRecordKind, type Target } from '@engram/protocol';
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
import { settingOf, TEXTS_KEPT, textsAround } from './context.js';
import { isInPlay, useOf } from './usable.js';

function textsOf(element: Element): string[] {
  const fields = recordOf(element)?.fields();
  return fields ? fields.map(({ text }) => shortDigest(text)) : textsAround(element);
}

function markupOf(element: Element): string {
  const { outerHTML } = recordOf(element)?.element ?? element;
  return digest(withoutTimes(outerHTML.replace(/ (?:class|style|value|tabindex|aria-[a-z]+)="[^"]*"/g, '')));
}

function proofOf(element: Element, target: Target, sound: boolean): IdentityProof {
  const record = target.owners.find(({ kind }) => isRecordKind(kind));
  // A place among twins says nothing once they have been shuffled.
  const isSingledOut = sound && !(target.twin && 'index' in target.twin);
  return {
    location: settingOf(element),
    texts: recordOf(element) ? (record?.others ?? []) : textsAround(element).slice(0, TEXTS_KEPT),
    ...(!isSingledOut && { markup: markupOf(element) }),
  };
}

/** `given` are the texts by which the element was asked for. */
export function identify(
  element: Element,
  action: Action,
  given: string[],
): Pick<InspectedElement, 'target' | 'sound' | 'proof'> {
  const { target, sound } = describeSafely(element, { action, pick: 'label', said: '', given, recorded: true });
  return { target, sound, proof: proofOf(element, target, sound) };
}

function isProven(element: Element, { target, proof }: ElementIdentity): boolean {
  const evidence = judgePlace(target, candidateOf(element));
  if (isVetoed(evidence) || needsHeal(evidence) || settingOf(element) !== proof.location) return false;
  const texts = proof.texts.length > 0 ? textsOf(element) : [];
  return proof.texts.every((text) => texts.includes(text)) && (!proof.markup || proof.markup === markupOf(element));
}

/** `undefined` if the element is gone, or cannot be used. */
export function inspect(handle: Handle, given: string[]): InspectedElement | undefined {
  const element = elementOf(handle);
  const use = element && (roleOf(element) === 'iframe' && isInPlay(element) ? 'click' : useOf(element));
  if (!element || !use) return undefined;
  return { handle, defaultAction: use, ...identify(element, use, given), locator: uniqueCssLocator(element) };
}

/** Says that the row is gone, where it is. */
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

/** The very element, or its re-rendered self. Nothing is healed. With `intent`, it is made ready too. */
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
