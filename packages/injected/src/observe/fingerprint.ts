// Tells whether a frame still offers what it offered when a model ranked it.

import type { Fingerprint } from '@engram/protocol';
import { routeOf } from '@engram/protocol';
import { digest, withoutCount, withoutTimes } from '@engram/protocol/text';
import { judgedDigest } from '../match/screens.js';
import { nameOf, stemOf } from '../read/names.js';
import { textIn } from '../read/pieces.js';
import { targetRole } from '../read/roles.js';
import { mask } from '../read/secret-fields.js';
import { containersOf, recordOf, titleOf } from '../structure/containers.js';
import { sectionsOf } from '../structure/nesting.js';
import { isAdvert, mainHeading } from '../structure/sections.js';
import { closest } from '../tree.js';
import { glanceAt, offers } from './usable.js';

/** Without what changes by itself. */
export function steady(text = ''): string {
  return withoutCount(withoutTimes(text));
}

export function headlineText(): string {
  const heading = mainHeading(document);
  return steady(heading && textIn(heading));
}

/** The titles of the section and the dialog that an element lies in. */
export function titlesOver(element: Element): string[] {
  const dialog = containersOf(element).find(({ kind }) => kind === 'dialog');
  return [sectionsOf(element)[0], dialog].map((holder) => steady(holder && titleOf(holder)));
}

function lineFor(element: Element): string {
  const record = recordOf(element)?.fields() ?? [];
  const name = withoutTimes(stemOf(element) || nameOf(element));
  return [targetRole(element), name, ...titlesOver(element), ...record.map(({ text }) => withoutTimes(text))].join(
    '\t',
  );
}

export function inAdvert(element: Element): boolean {
  return closest(element, (at) => !at.matches('html,body') && isAdvert(at)) !== undefined;
}

/** The text is read only if `judging`, since that is slow on a long page. */
export function fingerprint(judging: boolean): Fingerprint {
  const lists: string[][] = [];
  const elements = offers((items) => {
    const isRecord = (item: Element): boolean => item.localName === items[items.length >> 1]?.localName;
    // A bare control has no text to glance at.
    const glanced = new Set(items.filter((item) => isRecord(item) && item.childElementCount > 0));
    lists.push([...glanced].map((item) => withoutTimes(glanceAt(item))));
    return items.filter((item) => !glanced.has(item));
  });
  const lines = [...elements.filter((element) => !inAdvert(element)).map(lineFor), ...lists.flat()];
  const screen = [JSON.stringify(routeOf(location.href)), headlineText()];
  const digestOf = (parts: string[]): string => digest(mask([...screen, ...parts].join('\n')));
  return {
    label: digestOf(lines.toSorted()),
    position: digestOf(lines),
    content: judging ? digestOf([...lines, judgedDigest()]) : '',
  };
}
