// Dialogs and banners that lie over the page, and whether a click dismissed one.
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

let watched: { overlay: Element; onGone: () => void } | undefined;

/** An app's fixed frame and its menus are not overlays. */
function isFloating(element: Element): boolean {
  return (
    /fixed|sticky/.test(styleOf(element).position) &&
    !element.matches('body,header,nav,main,[role=navigation],[role=menu],[role=listbox]') &&
    !element.querySelector('main,nav,table')
  );
}

export function overlayOf(element: Element): Overlay | undefined {
  const overlay = closest(element, isDialog) ?? closest(element, isFloating);
  if (!overlay) return undefined;
  const text = textIn(overlay, 20);
  const asks = text.includes('?') || overlay.matches('[role=alertdialog]');
  const digests = (hasDigit: boolean): string[] =>
    [...new Set(words(text).filter((word) => /\d/.test(word) === hasDigit))].slice(0, MOST_WORDS).map(digestOfWord);
  return {
    handle: handleOf(overlay),
    words: digests(false),
    figures: digests(true),
    prompted: appearedSinceClick(textIn(overlay, 1)),
    tone: INTERSTITIAL_TEXT.test(text) ? 'notice' : asks ? 'question' : undefined,
  };
}

/** Calls `onGone` if the gesture's overlay disappears before the next gesture. */
export function watchOverlay({ action, overlay }: Gesture, onGone: () => void): void {
  checkOverlay();
  const element = action === 'click' && overlay ? nodeOf(overlay.handle) : undefined;
  watched = element && { overlay: element, onGone };
}

export function checkOverlay(): void {
  if (!watched || (watched.overlay.isConnected && hasVisibleBox(watched.overlay))) return;
  watched.onGone();
  watched = undefined;
}
