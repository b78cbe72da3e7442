import type { Point, Spot } from '@engram/protocol';
import type { ExportContext } from './export-context.js';
import { UnsupportedStep } from './warnings.js';

/** For a spot that the format cannot express. The export goes on only if the element's usual point is likely to do. */
export function dropSpot(context: ExportContext, { part, position, optional }: Spot = {}): void {
  const what = position ? 'a position' : 'a part';
  if ((part || position) && !optional) throw new UnsupportedStep(`points at ${what} that the format cannot name`);
  if (position) context.warn('loses the position of its pointer, which the page may use');
}

/** The position within a step's element itself. No selector names a part. */
export function positionOf(context: ExportContext, spot: Spot = {}): Point | undefined {
  return spot.part ? void dropSpot(context, spot) : spot.position;
}
