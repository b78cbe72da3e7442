import type { Point } from '@engram/protocol';

/** Libraries start a drag only once the pointer has moved a little. */
const DRAG_THRESHOLD = 12;

/** Moves a pressed pointer to where `destination` says. Returns whether there was anywhere to go. */
export async function dragPointer(
  from: Point,
  destination: () => Promise<Point | undefined>,
  move: (to: Point, steps: number) => Promise<void>,
): Promise<boolean> {
  await move({ x: from.x + DRAG_THRESHOLD, y: from.y }, 2);
  const to = await destination();
  if (!to) return false;
  await move(to, 6);
  // The move that enters a drop zone gives only `dragenter`, and a drop needs a `dragover`.
  await move(to, 1);
  return true;
}
