// Turns a step's spot into a point. The recorder proves a step with the same code that a replay aims with.
import type { Blocked, Point, Spot } from '@engram/protocol';
import { digest } from '@engram/protocol/text';
import { forgetReadings } from '../memo.js';
import { looksClickable } from '../read/names.js';
import { isControl } from '../read/roles.js';
import { boxOf, hasVisibleBox } from '../read/visibility.js';
import { contains, elementAt } from '../tree.js';
import { ALIGNMENTS, blocked, boxesOf, coverInWords, reaches } from './hit-test.js';
import { branchOf, findPart, scopeOf } from './parts.js';

const FRACTIONS = [0.5, 0.25, 0.75, 0.125, 0.375, 0.625, 0.875];
/** A box that its children fill still has its padding. */
const INSET_PIXELS = 2;

export interface Aim {
  point: Point;
  scrolled: boolean;
  /** What the gesture must land on. */
  part?: Element;
}

/** A point at which the pointer is on the node itself, and on none of its children. It is a whole pixel, since some events are aimed at one. */
export function barePointOf(node: Element): Point | undefined {
  const across = (from: number, to: number, limit: number): number[] => {
    const [start, end] = [Math.max(from, 0), Math.min(to, limit)];
    const inner = FRACTIONS.map((fraction) => start + (end - start) * fraction);
    return end > start ? [...inner, start + INSET_PIXELS, end - INSET_PIXELS].map(Math.floor) : [];
  };
  for (const { left, right, top, bottom } of boxesOf(node))
    for (const y of across(top, bottom, innerHeight))
      for (const x of across(left, right, innerWidth)) if (elementAt(x, y) === node) return { x, y };
  return undefined;
}

export function positionIn({ left, top, width, height }: DOMRect, { x, y }: Point): Point {
  const fraction = (offset: number, size: number): number => Number((offset / size).toFixed(6)) || 0;
  return { x: fraction(x - left, width), y: fraction(y - top, height) };
}

/** A mouse event's coordinates are cut down to whole pixels, so 60 must not come back as 59.999. */
function pointIn({ left, top, width, height }: DOMRect, { x, y }: Point): Point {
  const pixel = (value: number): number => Math.round(value * 100) / 100 + 0.001;
  return { x: pixel(left + width * x), y: pixel(top + height * y) };
}

export function pictureOf(hit: Element): string | undefined {
  if (hit instanceof HTMLAreaElement) return digest(`${hit.alt} ${hit.getAttribute('href')}`);
  try {
    return hit instanceof HTMLCanvasElement ? digest(hit.toDataURL()) : undefined;
  } catch {
    // It shows a picture from another origin.
    return undefined;
  }
}

function aimInView(node: Element, { position, picture }: Spot): Omit<Aim, 'scrolled'> | Blocked | undefined {
  const point = position ? pointIn(boxOf(node), position) : barePointOf(node);
  const hit = point && elementAt(point.x, point.y);
  if (!point || !hit) return undefined;
  const isArea = hit.localName === 'area' && node.matches('img[usemap]');
  if (!isArea && !reaches(hit, node)) return blocked('covered', coverInWords(hit, node));
  if (position && pictureOf(hit) !== picture) return blocked('spotless', 'It shows another picture.');
  return { point, part: isArea ? hit : node };
}

function aimAtNode(node: Element, spot: Spot): Aim | Blocked {
  let found = aimInView(node, spot);
  if (found && 'point' in found) return { ...found, scrolled: false };
  for (const block of found?.why === 'spotless' ? [] : ALIGNMENTS) {
    node.scrollIntoView({ block, inline: block, behavior: 'instant' });
    forgetReadings();
    found = aimInView(node, spot) ?? found;
    if (found && 'point' in found) return { ...found, scrolled: true };
  }
  return found ?? blocked('spotless', 'Something lies over it.');
}

/** After a redesign the element may take the click itself, and what is around it may no longer stand for it. */
export function hasOwnAction(element: Element, node: Element): boolean {
  return (
    !isControl(element) && !contains(element, node) && branchOf(element, scopeOf(element, node)).some(looksClickable)
  );
}

/** `undefined` if the element's usual point is to be used. Some parts show only once the element `isHovered`. */
export function aimAt(element: Element, spot: Spot, isHovered = false): Aim | Blocked | undefined {
  const { part, position, optional } = spot;
  const node = part ? findPart(element, part) : element;
  if (optional && (!node || (part?.up !== undefined && hasOwnAction(element, node)))) return undefined;
  if (!node || !hasVisibleBox(node)) return optional && isHovered ? undefined : blocked('spotless');
  const aim = aimAtNode(node, spot);
  if (!optional) return aim;
  const isOnNode = 'point' in aim && elementAt(aim.point.x, aim.point.y) === node;
  return isOnNode ? aim : position && part && aimAt(element, { part, optional }, isHovered);
}
