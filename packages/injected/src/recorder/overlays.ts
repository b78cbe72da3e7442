// Dialogs and banners that lie over the page, and whether a click made one go.
import type { Gesture, Overlay } from '@engram/protocol';
import { digestOfWord, words } from '@engram/protocol/text';
import { INTERSTITIAL_TEXT } from '@engram/protocol/words';
import { handleOf, nodeOf } from '../handles.js';
import { textIn } from '../read/pieces.js';
import { hasVisibleBox, styleOf } from '../read/visibility.js';
import { isDialog } from '../structure/sections.js';
import { closest } from '../tree.js';
import { appearedSinceClick } from './final-state.js';

const MOST_WORDS = 40;

let watched: { layer: Element; onGone: () => void } | undefined;

/** An app's fixed frame and its menus are no layers. */
function floats(element: Element): boolean {
  return (
    /fixed|sticky/.test(styleOf(element).position) &&
    !element.matches('body,header,nav,main,[role=navigation],[role=menu],[role=listbox]') &&
    !element.querySelector('main,nav,table')
  );
}

export function overlayOf(element: Element): Overlay | undefined {
  const layer = closest(element, isDialog) ?? closest(element, floats);
  if (!layer) return undefined;
  const text = textIn(layer, 20);
  const asks = text.includes('?') || layer.matches('[role=alertdialog]');
  const digests = (hasDigit: boolean): string[] =>
    [...new Set(words(text).filter((word) => /\d/.test(word) === hasDigit))].slice(0, MOST_WORDS).map(digestOfWord);
  return {
    handle: handleOf(layer),
    words: digests(false),
    figures: digests(true),
    prompted: appearedSinceClick(textIn(layer, 1)),
    tone: INTERSTITIAL_TEXT.test(text) ? 'notice' : asks ? 'question' : undefined,
  };
}

/** Calls `onGone` if the gesture's layer goes before the next gesture. */
export function watchLayer({ action, layer }: Gesture, onGone: () => void): void {
  checkOverlay();
  const element = action === 'click' && layer ? nodeOf(layer.handle) : undefined;
  watched = element && { layer: element, onGone };
}

export function checkOverlay(): void {
  if (!watched || (watched.layer.isConnected && hasVisibleBox(watched.layer))) return;
  watched.onGone();
  watched = undefined;
}
