// Small questions about a page's parts.

import { type Content, isTool, type Part, textOf } from '@engram/protocol/snapshot';
import type { Tree } from '@engram/protocol/structure';
import { BADGE_CLASS, LEADS_TO_LINK, TRAILING_ACTION_LABEL } from '@engram/protocol/words';
import { formOf } from '../words.js';

/** A snapshot, as the structure rules read it. */
export const PARTS: Tree<Part> = {
  tagOf: ({ tag }) => tag,
  marksOf: ({ marks = [] }) => marks,
  childrenOf,
  textOf,
  isValue: (part) => formOf(textOf(part)) !== 'text',
};

export function isPart(content: Content | null | undefined): content is Part {
  return typeof content === 'object' && content !== null;
}

export function childrenOf(part: Part): Part[] {
  return (part.parts ?? []).filter(isPart);
}

/** Several contents as one. */
export function together(parts: Content[]): Content {
  return parts.length === 1 ? (parts[0] as Content) : { tag: 'group', parts };
}

export function isMarked(part: Part, pattern: RegExp): boolean {
  return part.marks?.some((mark) => pattern.test(mark)) ?? false;
}

/** A link such as `Edit` beside a value, which is not part of that value. */
function isActionLink(content: Content | undefined): boolean {
  return isPart(content) && content.tag === 'a' && TRAILING_ACTION_LABEL.test(textOf(content));
}

/** The texts that a person would read as separate values. Buttons are left out. */
export function piecesOf(content: Content): Content[] {
  if (!textOf(content)) return [];
  if (!isPart(content) || content.table) return [content];
  const said = (content.parts ?? []).filter((each) => textOf(each) && !isTool(each) && !(isPart(each) && each.unseen));
  // Emphasis and links inside a sentence are part of it.
  const isSentence =
    said.some((each) => !isPart(each)) &&
    (!isActionLink(said.at(-1)) || LEADS_TO_LINK.test(textOf(said.at(-2) ?? ''))) &&
    said.every((each) => !isPart(each) || (each.inline && !each.marks && !each.struck));
  const inner = isSentence ? [] : said.flatMap(piecesOf);
  return inner.length > 1 ? inner : [content];
}

/** The form controls in it. */
export function controlsIn(content: Content): Part[] {
  if (!isPart(content)) return [];
  return content.role === 'field' ? [content] : (content.parts ?? []).flatMap(controlsIn);
}

export function isBadge(content: Content): boolean {
  if (!isPart(content)) return false;
  const [only, second] = (content.parts ?? []).filter(textOf);
  return isMarked(content, BADGE_CLASS) || isActionLink(content) || (only !== undefined && !second && isBadge(only));
}

/** Memoises a function of a part, for as long as the part lasts. A plain text is read each time. */
export function memoByPart<C extends Content, T>(read: (content: C) => T): (content: C) => T {
  const known = new WeakMap<Part, T>();
  return (content) => {
    if (!isPart(content)) return read(content);
    if (!known.has(content)) known.set(content, read(content));
    return known.get(content) as T;
  };
}
