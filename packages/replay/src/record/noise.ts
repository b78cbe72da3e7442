// Drops the drafts that are not part of the task, and moves their effects to the steps that stay.

import { isDeepStrictEqual } from 'node:util';
import { isComplaint } from '@engram/dom/outcome';
import { setsField, type Target } from '@engram/protocol';
import { ACKNOWLEDGE_LABEL, DISMISS_LABEL, OK_LABEL } from '@engram/protocol/words';
import { isWrite, wasRefused } from '../trace/requests.js';
import { type DraftStep, hadEffects, isBlur, moveEffects, wrote } from './draft.js';

const takesFocus = (action: string): boolean => setsField(action) || action === 'press' || action === 'click';
const setsAControl = (draft: DraftStep): boolean => setsField(draft.action) || draft.action === 'upload';

export const hasOwnSpot = ({ spot }: DraftStep): boolean => Boolean(spot?.part ?? spot?.position) && !spot?.optional;

export function isSameElement(a: DraftStep, b: DraftStep): boolean {
  if (a.action === b.action && (hasOwnSpot(a) || hasOwnSpot(b)) && !isDeepStrictEqual(a.spot, b.spot)) return false;
  const idOf = ({ element, tab }: DraftStep): string =>
    JSON.stringify([
      tab,
      element?.target.role,
      element?.target.name,
      element?.target.owners,
      element?.target.twin,
      element?.target.place,
    ]);
  return a.handle !== undefined && b.handle !== undefined
    ? a.handle === b.handle
    : a.element !== undefined && idOf(a) === idOf(b);
}

/** Whether what follows a draft may yet show it to be needless. */
export function mayBeNoise({ action, explicit, sort, heard, values: [value] = [], kept }: DraftStep): boolean {
  const isIdleClick = action === 'click' && (sort === 'focus' || (sort === 'plain' && !heard));
  return !explicit && (action === 'hover' || isIdleClick || (action === 'fill' && (value === kept || value === '')));
}

function isNeedless(draft: DraftStep, next: DraftStep | undefined, changedNothing: boolean): boolean {
  if (draft.explicit) return false;
  const { action, sort, element, values: [value] = [] } = draft;
  const same = next !== undefined && isSameElement(draft, next);
  if (action === 'hover' || action === 'scroll')
    return (action === 'hover' && (same || element?.sound === false)) || next?.action === 'goto';
  // The same control is set again before anything has been sent. A click that left a toggle as it was did something else.
  if (setsAControl(draft) && !draft.unchanged && same && next.action === action && !next.kept)
    return !wrote(draft) || String(draft.values) === String(next.values);
  // `kept` is empty for a field that was erased, so a fill that empties a field never counts as unchanged.
  if (action === 'fill') return value !== '' && value === draft.kept && !hadEffects(draft);
  if (action === 'press') return (sort === 'plain' || /Tab$/.test(value ?? '')) && changedNothing && next !== undefined;
  if (action !== 'click') return false;
  if (sort === 'focus') return draft.heard !== 'near' && (changedNothing || (same && next.action === 'fill'));
  // A listener may have changed the app's state, and nothing on the page.
  return sort === 'plain' && changedNothing && (!draft.heard || (draft.mayBeStray === true && !element));
}

/** A write that the server refused, and that the agent simply sent again. Only the second is replayed. */
function isFailedTry(draft: DraftStep, later: DraftStep[]): boolean {
  const sent = draft.requests.filter(({ request }) => isWrite(request));
  const next = later.find(({ action }) => action !== 'hover');
  return (
    sent.length > 0 &&
    sent.every(({ request }) => wasRefused(request)) &&
    next?.action === draft.action &&
    isSameElement(draft, next)
  );
}

/**
 * The steps of a form's first try, if it was turned down, corrected and sent again: the click, and the values that were
 * replaced. With other values that try might go through, and the form would be sent twice.
 */
function correctedTry(draft: DraftStep, index: number, drafts: DraftStep[]): DraftStep[] {
  if (!/^(?:click|press)$/.test(draft.action) || draft.dialogs.length > 0) return [];
  const isEntry = (each: DraftStep): boolean => setsAControl(each) || each.action === 'hover' || each.sort === 'focus';
  const later = drafts.slice(index + 1);
  const again = later.find((each) => !isEntry(each));
  if (again?.action !== draft.action || !isSameElement(draft, again) || !wrote(again)) return [];
  const sent = draft.requests.filter(({ request }) => isWrite(request));
  const wasTurnedDown =
    sent.length > 0
      ? sent.every(({ request }) => wasRefused(request))
      : draft.messages.some((message) => isComplaint(message)) || later[0]?.still;
  const earlier = drafts.slice(0, index);
  const form = earlier.slice(earlier.findLastIndex(wrote) + 1).filter(({ action }) => setsField(action));
  // A field that was not set before may have appeared only because of the failure, so the first try must then stay.
  const replaced = later
    .slice(0, later.indexOf(again))
    .filter(({ action }) => setsField(action))
    .map((entry) => (entry.kept ? undefined : form.findLast((old) => isSameElement(old, entry))));
  const isCorrection = replaced.length > 0 && replaced.every((old) => old !== undefined);
  return wasTurnedDown && isCorrection ? [draft, ...replaced] : [];
}

/** Whether the next step moves the focus anyway, and so causes the same blur. */
function leavesToo(draft: DraftStep, next: DraftStep | undefined): next is DraftStep {
  return (
    next !== undefined &&
    takesFocus(next.action) &&
    next.tab === draft.tab &&
    !isSameElement(draft, next) &&
    !draft.requests.some(({ request }) => request.navigates)
  );
}

export function dropNoise(all: DraftStep[], endsStill: boolean): DraftStep[] {
  const corrected = new Set(all.flatMap(correctedTry));
  const drafts = all.filter((draft) => !corrected.has(draft));
  const kept: DraftStep[] = [];
  // From the end, so that each is compared with the next one that stays.
  for (const draft of drafts.toReversed()) {
    const [next] = kept;
    if (isFailedTry(draft, kept)) continue;
    // Only the draft that came directly after it tells whether it changed the page.
    const followed = all[all.indexOf(draft) + 1];
    const movedOn = followed !== undefined && corrected.has(followed) && !followed.still;
    const changedNothing =
      !movedOn && !hadEffects(draft) && (next ? next.still === true && next.url === draft.url : endsStill);
    draft.mayBeStray =
      changedNothing &&
      draft.action === 'click' &&
      draft.sort === 'plain' &&
      draft.heard === 'far' &&
      !hasOwnSpot(draft);
    if (isBlur(draft)) {
      if (leavesToo(draft, next)) moveEffects(draft, next);
      else if (hadEffects(draft)) kept.unshift(draft);
    } else if (!isNeedless(draft, next, changedNothing)) kept.unshift(draft);
    else if (next && isSameElement(draft, next)) moveEffects(draft, next);
    else moveEffects(draft, drafts[drafts.indexOf(draft) - 1]);
  }
  return kept;
}

/** Whether a replay may leave a step out if the page has no need of it. */
export function onlyPrepares({ action, explicit, mayBeStray }: DraftStep): boolean {
  return !explicit && (action === 'hover' || action === 'scroll' || mayBeStray === true);
}

/** Where every step could be left out, the one that is the task: the last click, or else the last step. */
export function soleNeededStep(drafts: DraftStep[]): DraftStep | undefined {
  if (!drafts.every((draft) => onlyPrepares(draft) || dismissesPopup(draft, drafts))) return undefined;
  return drafts.findLast(({ action }) => action === 'click') ?? drafts.at(-1);
}

/** A task that only closes a notice means whichever is showing, unless a title says which. */
export function inAnyNotice(target: Target): Target {
  if (!DISMISS_LABEL.test(target.name)) return target;
  return { ...target, owners: target.owners.map((owner) => (owner.untitled ? { ...owner, keys: [] } : owner)) };
}

function isAloneInLayer(draft: DraftStep, drafts: DraftStep[]): boolean {
  return drafts.every(
    (other) => other === draft || other.action === 'hover' || other.overlay?.handle !== draft.overlay?.handle,
  );
}

/** Whether a step confirms what the page has just asked. */
export function answersQuestion(draft: DraftStep, drafts: DraftStep[]): boolean {
  return (
    draft.action === 'click' &&
    draft.overlay?.tone === 'question' &&
    isAloneInLayer(draft, drafts) &&
    !dismissesPopup(draft, drafts)
  );
}

/** Whether a step only gets rid of a popup that the task did not ask for, and that may not be there next time. */
export function dismissesPopup(draft: DraftStep, drafts: DraftStep[]): boolean {
  const { action, overlay: layer, element, dismissed } = draft;
  if (action !== 'click' || !layer || !element || !dismissed) return false;
  if (!isAloneInLayer(draft, drafts)) return false;
  const { name } = element.target;
  if (DISMISS_LABEL.test(name)) return true;
  if (layer.tone === 'notice') return !layer.prompted || ACKNOWLEDGE_LABEL.test(name);
  const isPlainNotice = !layer.prompted && layer.tone !== 'question' && drafts.at(-1) !== draft;
  return (
    isPlainNotice && !draft.requests.some(({ request }) => request.navigates) && (!wrote(draft) || OK_LABEL.test(name))
  );
}
