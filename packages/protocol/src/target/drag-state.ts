/** What a drop may change in a frame. */
export interface DragState {
  /** A digest of its elements, in order, with their texts, values and pictures. */
  content: string;
  /** The dragged element's box, whatever has been scrolled. Absent if it is not shown. */
  box?: string;
}

export function showsMove(before: DragState, now: DragState): boolean {
  return (
    now.content !== before.content || (now.box !== undefined && before.box !== undefined && now.box !== before.box)
  );
}
