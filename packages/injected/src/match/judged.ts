// Digests of what a model is shown. They are made from the snapshot behind its outline, so they miss nothing that it saw.
import type { Content, Part } from '@engram/protocol/snapshot';
import { digest, withoutTimes } from '@engram/protocol/text';
import { nodeOf } from '../handles.js';
import { memo } from '../memo.js';
import { isControl, roleOf } from '../read/roles.js';
import { interactiveReader } from '../snapshot/interactive.js';
import { Visit } from '../snapshot/walk.js';
import { isAdvert } from '../structure/sections.js';
import { closest, contains } from '../tree.js';
import { isListed, isNoise } from './screens.js';

/** Menus, footers, adverts and clocks. A header or a sidebar may hold a balance or a filter that the choice rests on. */
const isIgnored = memo((element: Element): boolean => {
  return isNoise(element) && (isAdvert(element) || !/^(?:banner|complementary)$/.test(roleOf(element)));
});

function firstElementIn(content: Content | undefined): Element | undefined {
  if (typeof content !== 'object') return undefined;
  return content.aria?.handle === undefined ? firstElementIn(content.parts?.[0]) : nodeOf(content.aria.handle);
}

/** All that an outline says of a part and of those below it, in order, without refs. A mere wrapper says nothing. */
function linesOf(content: Content, skips: (element: Element) => boolean): string {
  if (typeof content === 'string') return content;
  const { aria, parts = [], marks, struck, date, heading } = content;
  const element = firstElementIn(content);
  if (aria?.handle !== undefined && element && closest(element, skips)) return '';
  const inner = parts.map((part) => linesOf(part, skips)).join('');
  if (inner === '' && parts.length > 0 && aria?.handle === undefined) return '';
  const { role, name = '', states, details, record } = aria ?? {};
  if (!role && !record && !states && !marks && !struck && !date) return inner;
  const steady = withoutTimes(name);
  const isData = (steady !== name || date !== undefined) && element && (isControl(element) || isListed(element));
  return `${JSON.stringify([role, isData ? [name, date] : steady, states, details, marks, struck, heading])}(${inner})`;
}

const shownPart = memo((element: Element): Part | undefined => new Visit(interactiveReader(false), element).part());

/** What a choice by content may have rested on. A menu counts too if the chosen `element` is in it. */
export function judgedDigest(
  element?: Element,
  body: Part | undefined = document.body && shownPart(document.body),
): string {
  const lines = linesOf(body ?? '', (part) => isIgnored(part) && !(element && contains(part, element)));
  return digest(`${new Date().toDateString()}\n${lines}`);
}

/** What is shown of some elements, such as a record's cells. Ages change by themselves, so they do not count. */
export function shownDigest(elements: Element[]): string {
  const lines = elements.map((element) => linesOf(shownPart(element) ?? '', () => false));
  return digest(withoutTimes(lines.join('')));
}
