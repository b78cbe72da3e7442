// Chooses where to put the pointer, and tells whether it would land on the element.

import type { Blocked, Point } from '@engram/protocol';
import { isFieldRole, THRESHOLDS } from '@engram/protocol';
import { quote } from '@engram/protocol/text';
import { restyledWithin } from '../changes.js';
import { forgetReadings } from '../memo.js';
import { givenName } from '../read/accessible-name.js';
import { surfaceOf } from '../read/editors.js';
import { ownText, textIn } from '../read/pieces.js';
import { isControl, labelsOf, roleOf } from '../read/roles.js';
import { mask } from '../read/secret-fields.js';
import { boxOf, hasVisibleBox, openModal, styleOf, visibleProxyOf } from '../read/visibility.js';
import { isDialog } from '../structure/sections.js';
import { closest, contains, elementAt, lineage } from '../tree.js';

/** Where in a box to try, the middle first. */
const SPOTS: readonly (readonly [number, number])[] = [
  [0.5, 0.5],
  [0.15, 0.5],
  [0.85, 0.5],
  [0.5, 0.15],
  [0.5, 0.85],
];
/** A sticky header may cover one alignment and not the next. */
export const ALIGNMENTS: readonly ScrollLogicalPosition[] = ['center', 'end', 'start'];
const EDGES: readonly number[] = [0.97, 0.01, 0.5];
const MOVES =
  /^(?:transform|translate|scale|rotate|top|left|right|bottom|inset|margin|width|height|max|min|offsetDistance|grid)/;

export function blocked(why: Blocked['why'], detail?: string): Blocked {
  return { how: 'blocked', why, detail };
}

/** Whether a gesture on `hit` is a gesture on the element, and on no other control. */
export function reaches(hit: Element, element: Element): boolean {
  const own = [surfaceOf(element) ?? element, ...labelsOf(element)];
  const first = closest(hit, (at) => own.includes(at) || isControl(at));
  if (first && own.includes(first)) return true;
  // A wrapper with a role often has the native control inside.
  if (first)
    return (
      contains(element, first) &&
      (roleOf(first) === roleOf(element) ||
        // A button in a field, such as a tag's, does something of its own.
        (isFieldRole(roleOf(element)) && roleOf(first) !== 'button') ||
        textIn(first) === textIn(element))
    );
  if (!isControl(element)) {
    // A drawing's label lets the pointer through to the shape of its own group.
    const group = closest(element, 'svg g');
    const isOwnShape =
      group !== undefined && closest(hit, 'g') === group && group.querySelectorAll('text').length === 1;
    return (
      styleOf(element).pointerEvents === 'none' && (isOwnShape || (contains(hit, element) && !hit.matches('html,body')))
    );
  }
  if (!isFieldRole(roleOf(element))) return false;
  // A styled control draws its box or its placeholder over the real input.
  const wrapper = lineage(element)
    .slice(1, 3)
    .find((at) => contains(at, hit));
  return (
    wrapper !== undefined &&
    boxOf(wrapper).height <= Math.max(48, boxOf(element).height * 2) &&
    wrapper.querySelectorAll(':is(input,select):not([type=hidden],[aria-hidden=true])').length <= 1
  );
}

export function boxesOf(proxy: Element): DOMRect[] {
  const range = document.createRange();
  range.selectNodeContents(proxy);
  // A block's middle may be empty, and a wrapped link's may lie between its lines.
  const lines = !isControl(proxy) && proxy.textContent?.trim() ? [...range.getClientRects()] : [];
  const boxes = [...lines.slice(0, 3), ...proxy.getClientRects()].filter((box) => box.width * box.height >= 1);
  return boxes.length > 0 ? boxes : [...range.getClientRects()];
}

function tryPoints(element: Element, proxies: Element[], anywhere?: boolean): Point | Element | undefined {
  let cover: Element | undefined;
  for (const box of proxies.flatMap(boxesOf)) {
    const [left, top] = [Math.max(box.left, 0), Math.max(box.top, 0)];
    const [width, height] = [Math.min(box.right, innerWidth) - left, Math.min(box.bottom, innerHeight) - top];
    if (width < 1 || height < 1) continue;
    for (const [across, down] of SPOTS) {
      const point = { x: left + width * across, y: top + height * down };
      const hit = elementAt(point.x, point.y);
      if (hit && (reaches(hit, element) || (anywhere && contains(element, hit)))) return point;
      cover ??= hit ?? undefined;
    }
  }
  return cover;
}

/** A point at which the element takes the pointer with no scrolling, or else what covers it. */
export function pointInView(element: Element): Point | Element | undefined {
  return tryPoints(element, [element]);
}

/** The layer that an element is part of, in words. */
export function coverInWords(cover: Element, covered: Element): string {
  const apart = lineage(cover).filter((at) => !contains(at, covered));
  const layer =
    apart.find(isDialog) ?? apart.findLast((at) => /fixed|sticky|absolute/.test(styleOf(at).position)) ?? cover;
  const shown = textIn(layer, 1) ? layer : (openModal() ?? layer);
  const text = mask(givenName(shown) || textIn(shown, 4));
  const tag = `<${shown.localName}${shown.id ? ` id=${quote(shown.id)}` : shown.classList[0] ? ` class=${quote(shown.classList[0])}` : ''}>`;
  return `${isDialog(shown) ? 'the dialog ' : ''}${tag}${text ? ` ${quote(text)}` : ''}`;
}

/** Whether the element is the page's empty space or a backdrop, where a click only closes or leaves something. */
export function isBlank(element: Element): boolean {
  if (element.matches('html,body')) return true;
  const { width, height } = boxOf(element);
  return (
    width * height >= innerWidth * innerHeight * 0.4 &&
    !isControl(element) &&
    !ownText(element) &&
    !element.matches('canvas,svg,img,video,iframe,tr,li')
  );
}

/** Empty space near an edge of the viewport. */
export function blankSpot(): { element: Element; point: Point } | undefined {
  const spots = EDGES.flatMap((across) => EDGES.map((down) => ({ x: innerWidth * across, y: innerHeight * down })));
  for (const point of spots) {
    const element = elementAt(point.x, point.y);
    if (element && isBlank(element) && !closest(element, isControl)) return { element, point };
  }
  return undefined;
}

/** A point at which the element takes the pointer, after scrolling if need be. */
export function pointFor(element: Element, anywhere?: boolean): { point: Point; scrolled: boolean } | Blocked {
  const blank = !anywhere && isBlank(element) ? blankSpot() : undefined;
  if (blank?.element === element) return { point: blank.point, scrolled: false };
  const proxy = visibleProxyOf(element);
  if (!proxy) return blocked('hidden');
  const proxies = [...new Set([proxy, ...labelsOf(element).filter(hasVisibleBox)])];
  let found = tryPoints(element, proxies, anywhere);
  if (found && !(found instanceof Element)) return { point: found, scrolled: false };
  for (const block of ALIGNMENTS) {
    proxy.scrollIntoView({ block, inline: 'center', behavior: 'instant' });
    forgetReadings();
    found = tryPoints(element, proxies, anywhere) ?? found;
    if (found && !(found instanceof Element)) return { point: found, scrolled: true };
  }
  if (!found) return blocked('hidden', 'It lies outside the viewport, where scrolling does not reach.');
  const ignoresPointer = styleOf(proxy).pointerEvents === 'none' && contains(found, proxy);
  return ignoresPointer ? blocked('disabled') : blocked('covered', coverInWords(found, element));
}

/** Whether a running animation, or a script that is writing styles, may be moving the element. */
export function mayBeMoving(element: Element): boolean {
  const ancestors = lineage(element);
  if (ancestors.some((at) => restyledWithin(at, THRESHOLDS.scriptedMotion))) return true;
  return document.getAnimations().some(({ effect, playState }) => {
    if (playState !== 'running' || !(effect instanceof KeyframeEffect) || effect.pseudoElement) return false;
    if (!effect.target || !ancestors.includes(effect.target)) return false;
    return effect.getKeyframes().some((frame) => Object.keys(frame).some((property) => MOVES.test(property)));
  });
}

/** Carries a point from a frame's viewport into its parent's, and checks that the frame is on top there. */
export function throughFrame(frame: Element, inner: Point): { point: Point; scrolled: boolean } | Blocked {
  const attempt = (): Point | Element | undefined => {
    const box = frame.getBoundingClientRect();
    const { offsetWidth, offsetHeight } = frame as HTMLElement;
    const style = styleOf(frame);
    const x =
      box.left + ((frame.clientLeft + Number.parseFloat(style.paddingLeft) + inner.x) * box.width) / offsetWidth;
    const y = box.top + ((frame.clientTop + Number.parseFloat(style.paddingTop) + inner.y) * box.height) / offsetHeight;
    const isOffSideways = x < 0 || x >= innerWidth;
    if (isOffSideways || y < 0 || y >= innerHeight) {
      scrollBy({ left: isOffSideways ? x - innerWidth / 2 : 0, top: y - innerHeight / 2, behavior: 'instant' });
      return undefined;
    }
    const hit = elementAt(x, y);
    return hit === frame ? { x, y } : (hit ?? undefined);
  };
  let found: Point | Element | undefined;
  for (const [tries, block] of [undefined, undefined, ...ALIGNMENTS].entries()) {
    if (block) frame.scrollIntoView({ block, inline: 'nearest', behavior: 'instant' });
    found = attempt() ?? found;
    if (found && !(found instanceof Element)) return { point: found, scrolled: tries > 0 };
  }
  return found instanceof Element ? blocked('covered', coverInWords(found, frame)) : blocked('hidden');
}
