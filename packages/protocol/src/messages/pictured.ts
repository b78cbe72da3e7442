import type { Handle } from './messages.js';

/** In CSS pixels, from the corner of the frame's viewport. */
export interface PicturedBox {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** What one frame shows in its viewport. */
export interface Pictured {
  width: number;
  height: number;
  /** One that `isSecret` is known to be so in the page. */
  texts: { text: string; boxes: PicturedBox[]; isSecret?: boolean }[];
  frames: { handle: Handle; box: PicturedBox }[];
  /** The elements that are most like a target. */
  candidates: { label: string; box: PicturedBox }[];
}
