// The checkboxes that a write sends and no step touched. The agent may have looked at them, and found them right.
import type { BoxState } from '@engram/protocol';
import type { RunData } from './run-data.js';
import type { RecordedWrite } from './shape.js';

type RecordedBoxes = Pick<RecordedWrite, 'boxes' | 'ticks' | 'selects'>;

export interface BoxMismatch {
  box: BoxState;
  why: 'not_selected_by_a_step' | 'not_as_recorded';
}

/** `steps` are those up to the write's own. */
export function recordBoxes(steps: number[], run: RunData): RecordedBoxes {
  const all = run.form?.boxes ?? [];
  const keyAt = (step: number): string | undefined => run.steps[step]?.page?.box;
  const ticks = steps.filter((step) => all.some(({ key }) => key === keyAt(step)));
  const isTouched = ({ key }: BoxState): boolean => ticks.some((step) => keyAt(step) === key);
  const selects: NonNullable<RecordedBoxes['selects']> = {};
  for (const { column, record } of all.filter((box) => box.checked && isTouched(box))) {
    const isExact = all.every((box) => box.column !== column || !box.checked || isTouched(box));
    if (record && isExact) selects[column] = record.isField ? 'so far' : 'always';
  }
  const boxes: Record<string, Record<string, boolean>> = {};
  // A field of another record is not what the task is about.
  for (const { column, key, checked } of all.filter((box) => !isTouched(box) && !box.record?.isField))
    if (!selects[column]) boxes[column] = { ...boxes[column], [key]: checked };
  const [hasBoxes, hasSelection] = [boxes, selects].map((each) => Object.keys(each).length > 0);
  return {
    ...(hasBoxes && { boxes }),
    ...(ticks.length > 0 && (hasBoxes || hasSelection) && { ticks }),
    ...(hasSelection && { selects }),
  };
}

/** A box that is new or gone is no mismatch, unless it adds to a selection. */
export function compareBoxes({ boxes, ticks = [], selects }: RecordedBoxes, run: RunData): BoxMismatch | undefined {
  const touched = ticks.map((step) => run.steps[step]?.page?.box);
  const untouched = run.form?.boxes.filter(({ key }) => !touched.includes(key)) ?? [];
  const extra = untouched.find(({ column, checked }) => checked && selects?.[column]);
  if (extra) return { box: extra, why: 'not_selected_by_a_step' };
  const isAsRecorded = ({ column, key, checked }: BoxState): boolean =>
    (boxes?.[column]?.[key] ?? checked) === checked ||
    untouched.some((twin) => twin.key === key && twin.checked !== checked);
  const box = untouched.find((each) => !isAsRecorded(each));
  return box && { box, why: 'not_as_recorded' };
}

/** What two demonstrations show together: a column that differed between them may differ. A selection is never relaxed. */
export function mergeBoxes(earlier: RecordedBoxes, later: RecordedBoxes): RecordedBoxes {
  const boxes = Object.entries(later.boxes ?? {}).map(([column, states]) => {
    const before = earlier.boxes?.[column];
    const differs = Object.entries(states ?? {}).some(([key, state]) => (before?.[key] ?? state) !== state);
    return [column, before === null || differs ? null : states];
  });
  const lasting = Object.entries(later.ticks ? (earlier.selects ?? {}) : {}).filter(([, kind]) => kind === 'always');
  return {
    ...(boxes.length > 0 && { boxes: Object.fromEntries(boxes) }),
    ...(lasting.length > 0 && { selects: { ...later.selects, ...Object.fromEntries(lasting) } }),
  };
}
