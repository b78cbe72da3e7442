// Input other than the mouse and the keys. It is accounted for by a step, or the run is not saved.

import { bareValue } from '@engram/protocol';
import { nextFrame, nextTask } from '../changes.js';
import { isHeard } from '../probe/client.js';
import { drawsText } from '../read/editors.js';
import { heldValue } from '../read/state.js';
import { focused } from '../tree.js';
import { onTextInEditor } from './drawn-typing.js';
import { fieldAt } from './event-targets.js';
import { emit, unsupported } from './reports.js';
import { beforeInputIn } from './typing.js';

/** These only accompany input that has a handler, and a replay causes them too. */
const ECHOES =
  /^(?:(?:mouse|pointer)(?:move|up|down|over|out|enter|leave|cancel)|\w+pointercapture|auxclick|contextmenu|drag\w*|key(?:up|press)|focus\w*|blur|composition\w+|copy|scroll\w*|select\w*|change|(?:before)?input)$/;
/** A listener for one of these changes how the browser delivers others. */
const NOT_LISTENED_TO = /^(?:pointerrawupdate|mousewheel|webkit\w+)$/;
/** Elements have no `on…` property for these, or have one only on a device that sends them. */
const UNLISTED = ['touchstart', 'focusin'];

let scrolls = 0;

/** Every kind of event that this browser sends to an element. */
export function eventTypes(): string[] {
  const names = [HTMLElement, Element].flatMap(({ prototype }) => Object.keys(prototype));
  const types = names.flatMap((name) => (name.startsWith('on') ? name.slice(2) : []));
  return [...types.filter((type) => !NOT_LISTENED_TO.test(type)), ...UNLISTED];
}

/** A script can give any class of event the name of an input. */
export function isUnknownInput(event: Event): boolean {
  const isInput = event instanceof UIEvent || (!event.isTrusted && /^(?:touch|paste|cut|drop|wheel)/.test(event.type));
  return isInput && !ECHOES.test(event.type);
}

export function onUnknownInput({ type, isTrusted }: Event): void {
  unsupported(
    isTrusted ? `it caused a ${type} event, which no step sends` : `its script imitated a ${type}`,
    !isTrusted,
  );
}

export function noteScroll(): void {
  scrolls++;
}

/** A replay scrolls by itself to what it needs. A page that takes the wheel for something else, such as a zoom, cancels it. */
export async function onWheel(event: Event): Promise<void> {
  const before = scrolls;
  await nextTask();
  if (!event.defaultPrevented) return;
  await nextFrame().then(nextFrame);
  if (scrolls === before) unsupported('it turned the wheel over something that does not scroll');
}

/** A replay types a field's whole text. That is the same as a paste or a cut, unless the page does something of its own with one. */
export function onClipboard(event: ClipboardEvent, target: Element): void {
  const { type } = event;
  const field = fieldAt(focused());
  const why = `it used ${type}, which the page handles in a way of its own`;
  // Outside a field a cut is replayed as its key, but no replay has the same clipboard.
  if (!field) return void (type === 'paste' && isHeard(target, type) && unsupported(why));
  if (drawsText(field))
    return void (type === 'paste'
      ? onTextInEditor(field, event.clipboardData?.getData('text/plain') ?? '')
      : unsupported(why));
  const [pasted, before] = [bareValue(event.clipboardData?.getData('text/plain') ?? ''), heldValue(field)];
  const isHandled = isHeard(field, type, 'specific');
  const { fields, gesture } = beforeInputIn(field, event);
  void nextTask().then(() => {
    const now = fields.map(heldValue).join('');
    // An editor or a mask cancels the event, and makes the change itself.
    const isMade = type === 'cut' ? now !== before : pasted !== '' && bareValue(now).includes(pasted);
    if (event.defaultPrevented ? !isMade : isHandled) emit({ kind: 'unsupported', why, id: gesture.id });
  });
}
