// What has been done in this document, as far as the next step needs to know.
import type { Action, Handle } from '@engram/protocol';
import { squash, withoutTimes } from '@engram/protocol/text';
import { PROMPT_OPTION } from '@engram/protocol/words';
import { cameAfter, changes, mayHaveShownAfter, nextTask, versionAtNewGesture } from '../changes.js';
import { meaningOf } from '../handles.js';
import { noteContent } from '../match/series.js';
import { markGesture } from '../probe/client.js';
import { isSelect } from '../read/roles.js';
import { fieldState, heldValue } from '../read/state.js';
import { focused, queryAll } from '../tree.js';

interface FilledField {
  handle: Handle;
  /** Its state before it was first set, and before it was last set. */
  before: string;
  previous: string;
  /** For a toggle, which may get there only once its server has answered. */
  wanted?: string;
  after?: string;
  /** Its state just before the present step, which may rightly change it. */
  atGesture?: string;
}

const MAX_REMEMBERED = 200;

const actedOn = new Set<string>();
const filled = new Map<Element, FilledField>();
let atClick = { url: '', headings: '' };
let lastWasClick = false;
let versionAtGesture = -1;

function headingsShown(): string {
  const headings = queryAll('h1,h2,h3,legend')
    .slice(0, 20)
    .filter((heading) => heading.checkVisibility());
  return squash(headings.map((heading) => heading.textContent).join());
}

export function screenNow(): string {
  return location.href + headingsShown();
}

export function noteGesture(element: Element, isClick: boolean): void {
  if (actedOn.size > MAX_REMEMBERED) actedOn.clear();
  actedOn.add(meaningOf(element));
  lastWasClick = isClick;
  versionAtGesture = versionAtNewGesture();
  for (const [field, entry] of filled) entry.atGesture = field === focused() ? undefined : fieldState(field);
  if (isClick) atClick = { url: location.href, headings: headingsShown() };
  markGesture();
}

export function cameSinceGesture(element: Element): boolean {
  return cameAfter(element, versionAtGesture);
}

export function mayHaveShownSinceGesture(element: Element): boolean {
  return mayHaveShownAfter(element, versionAtGesture);
}

export function hasChangedSinceGesture(): boolean {
  return changes().version !== versionAtGesture;
}

/** Acting on the same thing again, when the last click has shown nothing yet, may be acting on the previous screen. */
export function mayBeEarly(element: Element): boolean {
  return lastWasClick && actedOn.has(meaningOf(element)) && screenNow() === atClick.url + atClick.headings;
}

/** Whether the element, and the headings, are those from before the last click. The URL may have gone ahead of them. */
export function predatesClick(element: Element): boolean {
  return (
    lastWasClick &&
    !cameAfter(element, versionAtGesture) &&
    withoutTimes(headingsShown()) === withoutTimes(atClick.headings)
  );
}

export function wasFilled(field: Element): boolean {
  return filled.has(field);
}

export function beforeSetting(field: Element, handle: Handle, action: Action): void {
  noteContent(field);
  const previous = fieldState(field);
  const wanted = action.endsWith('check') ? String(action === 'check') : undefined;
  filled.set(field, { handle, before: filled.get(field)?.before ?? previous, previous, wanted });
}

function isCleared(field: Element, { before, previous, after }: FilledField): boolean {
  const now = fieldState(field);
  return after !== undefined && (!field.isConnected || (now !== after && [before, previous, ''].includes(now)));
}

/** A field that changes in answer to one of our steps was not cleared by a late script. */
export function afterStep(field: Element | undefined, wasCleared: ReadonlySet<Handle>): void {
  for (const [other, entry] of filled) {
    if (other === field) entry.after = entry.wanted ?? fieldState(other);
    else if (isCleared(other, entry) && !wasCleared.has(entry.handle)) filled.delete(other);
    else if (entry.after !== undefined && fieldState(other) !== entry.after && entry.atGesture === entry.after)
      entry.after = fieldState(other);
  }
}

/** The fields that were set, and that the page has since emptied, reset or replaced. */
export function clearedFields(): Handle[] {
  return [...filled].flatMap(([field, entry]) => (isCleared(field, entry) ? entry.handle : []));
}

/** Like `clearedFields`, and forgets them, since the caller is to set them again. */
export function takeClearedFields(): Handle[] {
  const cleared = clearedFields();
  forgetFields(cleared);
  return cleared;
}

/** Whether a control has gone back to what it was. A menu of commands going back to its prompt does not count. */
export async function wasPutBack(field: Element): Promise<boolean> {
  await nextTask();
  const entry = filled.get(field);
  const isPrompt =
    isSelect(field) && field.selectedIndex === 0 && (field.value === '' || PROMPT_OPTION.test(heldValue(field)));
  return entry !== undefined && field.isConnected && !isPrompt && isCleared(field, entry);
}

export function forgetFields(handles?: Handle[]): void {
  for (const [field, { handle }] of filled) if (!handles || handles.includes(handle)) filled.delete(field);
}
