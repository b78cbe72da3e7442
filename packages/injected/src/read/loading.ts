import { LOADING_CLASS, LOADING_TEXT } from '@engram/protocol/words';
import { classOf, queryAll } from '../tree.js';
import { piecesIn } from './pieces.js';
import { hasVisibleBox } from './visibility.js';

const PIECES_READ = 600;
const BUSY = '[aria-busy=true],[role=progressbar]:not([aria-valuenow]),progress:not([value])';

/** Whether the page has a spinner, or other stand-in for content that is on its way. */
export function showsLoading(): boolean {
  const isBusy = (element: Element): boolean => element.matches(BUSY) || LOADING_CLASS.test(classOf(element));
  if (queryAll(`${BUSY},[class]`).filter(isBusy).some(hasVisibleBox)) return true;
  return document.body !== null && piecesIn(document.body, PIECES_READ).some(({ text }) => LOADING_TEXT.test(text));
}
