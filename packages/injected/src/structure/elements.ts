import type { Tree } from '@engram/protocol/structure';
import { hasLetters } from '@engram/protocol/text';
import { textIn } from '../read/pieces.js';
import { childrenOf, classOf } from '../tree.js';

/** The DOM, as the structure rules read it. */
export const ELEMENTS: Tree<Element> = {
  tagOf: (element) => element.localName,
  marksOf: (element) => classOf(element).match(/\S+/g) ?? [],
  childrenOf,
  textOf: (element) => textIn(element),
  isValue: (element) => /\d/.test(textIn(element)) && !hasLetters(textIn(element)),
};
