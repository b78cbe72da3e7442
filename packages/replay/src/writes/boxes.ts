// The checkboxes that a write sends and no step touched. The agent may have looked at them, and found them right.
import type { BoxState } from '@engram/protocol';
import { type RunData, tickedRecords } from './run-data.js';
import type { RecordedWrite } from './shape.js';

type RecordedBoxes = Pick<RecordedWrite, 'boxes' | 'ticks' | 'selects'>;

export interface BoxMismatch {
  box: BoxState;
  why: 'not_selected_by_a_step' | 'not_as_recorded';
}

/** `steps` are those since the write before, up to this one's own. */
export function recordBoxes(steps: number[], run: RunData): RecordedBoxes {
  const all = run.form?.boxes ?? [];
  const keyAt = (step: number): string | undefined => run.steps[step]?.page?.box;
  const ticks = steps.filter((step) => all.some(({ key }) => key === keyAt(step)));
  const isTouched = ({ key }: BoxState): boolean => ticks.some((step) => keyAt(step) === key);
  const ticked = tickedRecords(run.form);
  const selects = ticked.length > 0 && ticked.every(isTouched);
  const kept = all.filter((box) => !isTouched(box) && !(selects && box.ids));
  return {
    ...(kept.length > 0 && { boxes: Object.fromEntries(kept.map(({ key, checked }) => [key, checked])) }),
    ...(ticks.length > 0 && (selects || kept.length > 0) && { ticks }),
    ...(selects && { selects }),
  };
}

/** A box that is new or gone is no mismatch, unless it adds to a selection. */
export function compareBoxes(
  { boxes = {}, ticks = [], selects }: RecordedBoxes,
  run: RunData,
): BoxMismatch | undefined {
  const touched = ticks.map((step) => run.steps[step]?.page?.box);
  const untouched = run.form?.boxes.filter(({ key }) => !touched.includes(key)) ?? [];
  const extra = selects && untouched.find(({ ids, checked }) => ids && checked);
  if (extra) return { box: extra, why: 'not_selected_by_a_step' };
  const isAsRecorded = ({ key, checked }: BoxState): boolean =>
    (boxes[key] ?? checked) === checked || untouched.some((twin) => twin.key === key && twin.checked !== checked);
  const box = untouched.find((each) => !isAsRecorded(each));
  return box && { box, why: 'not_as_recorded' };
}

/** What two demonstrations show together: a box that differed between them may differ. A selection is never relaxed. */
export function mergeBoxes(earlier: RecordedBoxes, later: RecordedBoxes): RecordedBoxes {
  const merged = Object.entries(later.boxes ?? {}).map(([key, state]) => {
    const before = earlier.boxes?.[key];
    return [key, before === undefined || before === state ? state : null];
  });
  return {
    ...(merged.length > 0 && { boxes: Object.fromEntries(merged) }),
    ...(earlier.selects && later.ticks && { selects: true }),
  };
}
