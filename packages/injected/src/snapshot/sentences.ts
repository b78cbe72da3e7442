// Running text, which markup may cut into many inline elements: links in a paragraph, or highlighted code.
import { squash } from '@engram/protocol/text';
import { memo } from '../memo.js';
import { holdsValue, isLigature, ownText, partsOf } from '../read/pieces.js';
import { isControl, roleOf } from '../read/roles.js';
import { displayOf } from '../read/visibility.js';

/** Whether the element's text continues the text around it. */
export function runsOn(element: Element): boolean {
  const isText = !isControl(element) || roleOf(element) === 'link';
  return isText && displayOf(element) === 'inline' && !holdsValue(element) && !isLigature(element);
}

function startsSentence(element: Element): boolean {
  return element.localName !== 'label' && (element.matches('pre,code') || ownText(element) !== '');
}

/** Whether the element's text is part of an ancestor's sentence. */
export const isInSentence = memo((element: Element): boolean => {
  for (let at = element; runsOn(at) && at.parentElement && at.parentElement.localName !== 'label'; ) {
    at = at.parentElement;
    if (startsSentence(at)) return true;
  }
  return false;
});

function runningText(element: Element): string {
  return partsOf(element)
    .map((part) =>
      typeof part === 'string' ? part : runsOn(part) && part.localName !== 'br' ? runningText(part) : ' ',
    )
    .join('');
}

/** The element's own text, with that of the inline elements in it. */
export function sentenceOf(element: Element): string {
  return startsSentence(element) ? squash(runningText(element)) : ownText(element);
}
