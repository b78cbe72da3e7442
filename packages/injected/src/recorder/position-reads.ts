// Tells whether the place of a click within its node matters, by what the page's handlers read. `hooks.ts` reports the reads.
import { isBlank } from '../actions/hit-test.js';
import { hasWords } from '../actions/parts.js';
import { isControl } from '../read/roles.js';
import { closest, contains, isSealedHost } from '../tree.js';
import { isIconSized } from './event-targets.js';

/**
 * `offset` is the place within a node, and `point` that in the viewport or page. Only a framework that copies every field
 * of every event has a use for `screen`. `box` is the geometry of a node under the pointer.
 */
export const READS = ['offset', 'point', 'screen', 'box'] as const;
export type Read = (typeof READS)[number];

interface EventReads {
  event: MouseEvent;
  reads: Set<Read>;
  measured: Element[];
}

/** The node whose box a position is relative to. It `isCertain` unless the page may have had another use for what it read. */
export interface Surface {
  node: Element;
  isCertain: boolean;
}

/** The browser itself uses the position in these, or draws what no markup shows. */
export const POSITIONAL = 'canvas,input[type=image],img[ismap],img[usemap]';
const MOST_EVENTS = 40;

/** The pointer's events since it last moved with no button down. */
let events: EventReads[] = [];
let onRead: (() => void) | undefined;

export function notePointerEvent(event: MouseEvent): void {
  if (events.at(-1)?.event === event) return;
  if (!event.isTrusted || (event.type === 'pointermove' && event.buttons === 0)) forgetReads();
  events = [...events.slice(-MOST_EVENTS), { event, reads: new Set(), measured: [] }];
}

/** Gives the listener to call, if the read is news. A handler may keep an event and read it later, but a box counts only during one. */
export function noteRead(read: Read, node: Element): (() => void) | undefined {
  const last = events.at(-1);
  const isNews =
    read === 'box' ? last?.event.eventPhase !== Event.NONE && !last?.measured.includes(node) : !last?.reads.has(read);
  if (!last || !isNews) return undefined;
  if (read === 'box') last.measured.push(node);
  else last.reads.add(read);
  return onRead;
}

/** Calls `listener` now, and after each further read of this gesture. */
export function watchReads(listener: () => void): void {
  onRead = listener;
  listener();
}

/** Whether the page has followed the pointer since its button went down. */
export function wasTracked(): boolean {
  const isHeld = ({ type, buttons }: MouseEvent): boolean =>
    type.endsWith('move') ? buttons > 0 : /up$|^drag|^drop|^click/.test(type);
  return events.some(({ event, reads }) => reads.size > 0 && isHeld(event));
}

/** Whether the page has used the place where the button went down, or came up. Copying an event is no use of it. */
export function wasReadAt(end: 'press' | 'release'): boolean {
  const types = end === 'press' ? /down$/ : /up$|click$/;
  return events.some(
    ({ event, reads, measured }) =>
      types.test(event.type) && reads.size > 0 && (!reads.has('screen') || measured.length > 0),
  );
}

/** `undefined` if any point of the node would do. */
export function surfaceOf(hit: Element): Surface | undefined {
  const isLarge = !isIconSized(hit);
  const isOpaque = isLarge && hit.localName.includes('-') && !hit.firstChild && !hit.shadowRoot && !isSealedHost(hit);
  if (isOpaque || hit.matches(POSITIONAL)) return { node: hit, isCertain: true };

  const control = closest(hit, isControl);
  const isLabelled = control !== undefined && (hasWords(control) || isIconSized(control));
  const isBare = !hasWords(hit) && isLarge && !hit.matches('html,body,td');
  let surface: Surface | undefined;
  for (const { event, reads, measured } of events) {
    const around = measured.find((node) => contains(node, hit) && (node === hit || !isBlank(node)));
    const isRelative = reads.has('offset') || (reads.has('point') && around !== undefined);
    const [isCopy, isMove] = [reads.has('screen'), /move|over|out|enter|leave/.test(event.type)];
    const isRead = reads.size > 0;
    // A bar's filled part has another width each time, while a star is the same star.
    const node = around && !hasWords(around) && (isLarge || hit.matches(':only-child')) ? around : hit;
    // A button's ripple starts where the press was, and a tooltip measures what the pointer moves over.
    const isCertain = isRelative ? isBare || !(isCopy && isMove) : isRead && isBare && !isCopy;
    if (isCertain && !isLabelled) return { node, isCertain };
    const mayBeUsed = isLabelled ? !isCopy && /click|contextmenu/.test(event.type) : isBare || !(isCopy || isMove);
    if (isRead && mayBeUsed) surface = { node: hit, isCertain: false };
  }
  return surface;
}

export function forgetReads(): void {
  [events, onRead] = [[], undefined];
}
