// Compares a write that is about to leave with the recorded one.
import type { KeyedField } from './fields.js';
import { type RunData, tickedRecords, valuesOf } from './run-data.js';
import type { CarriedValue, RecordedWrite, ValueSource } from './shape.js';
import { contains, derivesFrom, isDistinctive, isSame, wordsBesides } from './values.js';

export interface FieldMismatch {
  source: ValueSource;
  expected: string[];
  /** Empty if no field holds the value, and the one that did is gone. */
  sent: KeyedField[];
}

/** The fields that hold what they should, or else how they differ. */
type Verdict = { checked: KeyedField[] } | FieldMismatch;

const UNKNOWN: Verdict = { checked: [] };

function judgeSelection(
  source: ValueSource & { kind: 'selection' },
  keys: string[],
  fields: KeyedField[],
  run: RunData,
): Verdict {
  const { column, otherWords } = source;
  const expected = valuesOf(source, run);
  const groups = keys.map((key) => fields.filter((field) => field.key === key)).filter((group) => group.length > 0);
  if (groups.length === 0 || expected.length === 0 || expected.length < tickedRecords(run.form, column).length)
    return UNKNOWN;
  const isExact = (group: KeyedField[]): boolean =>
    wordsBesides(
      group.map(({ value }) => value),
      expected,
    ) === otherWords;
  const checked = groups.filter(isExact).flat();
  return checked.length > 0 ? { checked } : { source, expected, sent: groups[0] ?? [] };
}

function judgeValue(carried: CarriedValue, fields: KeyedField[], run: RunData): Verdict {
  const { source, match } = carried;
  if (source.kind === 'selection') return judgeSelection(source, carried.fields, fields, run);
  const expected = valuesOf(source, run);
  if (expected.length === 0) return UNKNOWN;
  // An id with a separator in it stands only in the whole of its attribute.
  const isWithin = (id: string, whole: string): boolean =>
    source.kind === 'record' && /[^\w-]/.test(id) && isDistinctive(id) && whole.includes(id);
  const holds = ({ value }: KeyedField): boolean =>
    expected.some(
      (each) => isSame(value, each) || isWithin(value, each) || (match === 'contains' && contains(value, each)),
    );
  const present = fields.filter(({ key }) => carried.fields.includes(key));
  // A new version of a site may have renamed the field.
  const checked = (present.length > 0 ? present : fields).filter(holds);
  if (present.length === 0) {
    const isOwed = source.kind === 'entered' && !run.steps[source.step]?.unchanged && expected[0] !== '';
    return checked.length > 0 || !isOwed ? { checked } : { source, expected, sent: [] };
  }
  const isAstray = (field: KeyedField): boolean =>
    !checked.some(({ key }) => key === field.key) && !expected.some((each) => derivesFrom(field.value, each));
  const sent = checked.length === 0 ? present : match === 'each' ? present.filter(isAstray) : [];
  return sent.length > 0 ? { source, expected, sent } : { checked };
}

/** A field must hold what the control of its name held, unless the page has since filled it in from what was entered. */
function judgeControls({ controls: keys = [] }: RecordedWrite, fields: KeyedField[], run: RunData): Verdict[] {
  const entered = run.steps.flatMap((step) => step?.texts ?? []);
  const mirrors = fields.filter(({ key }) => keys.includes(key));
  return (run.form?.controls ?? []).map(({ name, values, hidden }): Verdict => {
    const sent = mirrors.filter((field) => field.name === name);
    const [first] = sent;
    if (!first || (sent.length === values.length && sent.every(({ value }, at) => isSame(value, values[at] ?? ''))))
      return { checked: sent };
    const wasEntered = values.some((value) => value !== '' && entered.some((text) => isSame(value, text)));
    const isFilledIn =
      sent.length === 1 &&
      !wasEntered &&
      ((hidden && values.join('') === '') || entered.some((text) => derivesFrom(first.value, text)));
    return isFilledIn ? UNKNOWN : { source: { kind: 'control', key: first.key }, expected: values, sent };
  });
}

export function compareWrite(
  recorded: RecordedWrite,
  fields: KeyedField[],
  run: RunData,
): { mismatch?: FieldMismatch; unchecked: string[] } {
  const { address, values = [] } = recorded;
  const verdicts = [...values.map((value) => judgeValue(value, fields, run)), ...judgeControls(recorded, fields, run)];
  const checked = new Set(verdicts.flatMap((verdict) => ('checked' in verdict ? verdict.checked : [])));
  const isFixed = ({ segment }: KeyedField): boolean => segment !== undefined && address.split('/')[segment] !== '*';
  // A field that only held a value among other text vouches for none of its own parts.
  const partly = values.flatMap(({ match, fields: keys }) => (match === 'contains' ? keys : []));
  const wholes = [...checked].flatMap(({ name, key }) => (partly.includes(key) ? [] : `${name}.`));
  const isPart = ({ name }: KeyedField): boolean => wholes.some((whole) => name.startsWith(whole));
  const unchecked = fields.filter((field) => !checked.has(field) && !isFixed(field) && !isPart(field));
  return {
    mismatch: verdicts.find((verdict) => 'source' in verdict),
    unchecked: [...new Set(unchecked.map(({ name }) => name))],
  };
}
