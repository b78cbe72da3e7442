// Finds where each value of a recorded write came from.
import { ID_FIELD } from '@engram/protocol/words';
import { type KeyedField, keyOf } from './fields.js';
import { type RunData, tickedRecords, valuesOf } from './run-data.js';
import type { CarriedValue, ValueSource } from './shape.js';
import { isDistinctive, isSame, quotes, tokensOf, wordsBesides } from './values.js';

/** A longer text may mention a variable by chance. */
const LONGEST_PHRASE = 100;
const OPTION_VALUE = /^(?:data-)?value$/;

/** The steps up to a write's own. */
export interface EarlierStep {
  index: number;
  /** Its element belongs to a record, or is named by a variable. */
  isBound: boolean;
  /** No other write has been sent since, and the tab is on the same page. */
  isFresh: boolean;
  /** No other write has been sent since. */
  isUnsent: boolean;
}

/** A source, with the fields that hold its value. */
interface Finding {
  source: ValueSource;
  fields: KeyedField[];
  match: CarriedValue['match'];
}

/** The fields that hold exactly what the control of their name does. */
export function mirrorsOf(fields: KeyedField[], { form }: RunData): KeyedField[] {
  const byName = new Map<string, KeyedField[]>();
  for (const field of fields) byName.set(field.name, [...(byName.get(field.name) ?? []), field]);
  return (form?.controls ?? []).flatMap(({ name, values }) => {
    const sent = byName.get(name) ?? [];
    const isFaithful = sent.length === values.length && sent.every(({ value }, at) => isSame(value, values[at] ?? ''));
    return isFaithful ? sent : [];
  });
}

function namesId({ name, segment }: KeyedField): boolean {
  return segment !== undefined || ID_FIELD.test(name.replace(/.*[.?]/, ''));
}

function exactly(source: ValueSource, fields: KeyedField[]): Finding[] {
  const match = fields.every(({ value }) => isDistinctive(value)) ? 'each' : 'one';
  return fields.length > 0 ? [{ source, fields, match }] : [];
}

function within(source: ValueSource, fields: KeyedField[], value: string): Finding[] {
  const holding = fields.filter((field) => quotes(field.value, value));
  return holding.length > 0 ? [{ source, fields: holding, match: 'contains' }] : [];
}

/** A short value from an earlier form may be in this write by chance. */
function entered(fields: KeyedField[], { index, isFresh }: EarlierStep, run: RunData): Finding[] {
  const source: ValueSource = { kind: 'entered', step: index };
  const texts = valuesOf(source, run).filter((text) => text.trim() !== '' && (isFresh || isDistinctive(text)));
  const same = fields.filter(({ value }) => texts.some((text) => isSame(value, text)));
  return same.length > 0 || !isFresh ? exactly(source, same) : within(source, fields, texts[0] ?? '');
}

function variable(fields: KeyedField[], name: string, text: string): Finding[] {
  const source: ValueSource = { kind: 'variable', name };
  const same = fields.filter((field) => (isDistinctive(text) || namesId(field)) && isSame(field.value, text));
  const phrases = fields.filter(({ value }) => value.length <= LONGEST_PHRASE);
  return same.length > 0 ? exactly(source, same) : within(source, phrases, text);
}

/** Of a step that is not bound, only a choice counts: the value that an option carries. */
function recordIds(
  fields: KeyedField[],
  step: EarlierStep,
  run: RunData,
  isFixed: (field: KeyedField) => boolean,
): Finding[] {
  const { index, isBound, isFresh, isUnsent } = step;
  const ids = Object.entries(run.steps[index]?.page?.ids ?? {}).filter(
    ([attribute]) => isBound || (isFresh && OPTION_VALUE.test(attribute)),
  );
  return [...new Set(fields.map(({ value }) => value))].flatMap((id) => {
    const attributes = ids.flatMap(([attribute, all]) => (all.includes(id) ? attribute : []));
    // An element's own link or handler also holds words that every record's does, such as the `edit` of a path.
    const isRecordsOwn = attributes.some(
      (attribute) => attribute.startsWith('record:') || OPTION_VALUE.test(attribute),
    );
    const holding = fields.filter(
      (field) =>
        field.value === id && (isFixed(field) ? isRecordsOwn : isUnsent || isDistinctive(id) || namesId(field)),
    );
    return attributes.length > 0 ? exactly({ kind: 'record', step: index, attributes }, holding) : [];
  });
}

function selection(fields: KeyedField[], column: string, run: RunData): Finding[] {
  const ticked = tickedRecords(run.form, column);
  const keys = new Set(fields.flatMap(({ key, segment }) => (segment ? [] : key)));
  for (const attribute of Object.keys(ticked[0]?.record?.ids ?? {})) {
    const ids = valuesOf({ kind: 'selection', column, attribute, otherWords: 0 }, run);
    const found = [...keys].flatMap((key) => {
      const holding = fields.filter((field) => field.key === key);
      const otherWords = wordsBesides(
        holding.map(({ value }) => value),
        ids,
      );
      return ids.length === ticked.length && otherWords !== undefined ? { holding, otherWords } : [];
    });
    if (found.length === 0) continue;
    const otherWords = Math.min(...found.map((each) => each.otherWords));
    const holding = found.flatMap((each) => (each.otherWords === otherWords ? each.holding : []));
    return [{ source: { kind: 'selection', column, attribute, otherWords }, fields: holding, match: 'one' }];
  }
  return [];
}

/** What the page held before the gesture. A short value counts only where the field's name bears that out. */
function untouched(field: KeyedField, run: RunData): Finding[] {
  const { name, value } = field;
  const lastWord = tokensOf(name.replace(/.*\./, '')).join('');
  const control = run.form?.controls.find(
    (each) => each.values.includes(value) && (tokensOf(each.name).join('').endsWith(lastWord) || isDistinctive(value)),
  );
  if (control && value !== '' && lastWord !== '')
    return exactly({ kind: 'control', key: keyOf(control.name) }, [field]);
  const isInUrl = (isDistinctive(value) || namesId(field)) && valuesOf({ kind: 'page' }, run).includes(value);
  return isInUrl ? exactly({ kind: 'page' }, [field]) : [];
}

/** `isFixed` says which segments of the path look like the endpoint's own words. Only a step or a variable overrules that. */
export function findSources(
  fields: KeyedField[],
  steps: EarlierStep[],
  run: RunData,
  isFixed: (field: KeyedField) => boolean,
): Finding[] {
  const typed = steps.flatMap((step) => entered(fields, step, run));
  const isTyped = (field: KeyedField, text: string): boolean =>
    typed.some(
      ({ source, fields: own, match }) =>
        own.includes(field) && (match !== 'contains' || valuesOf(source, run).some((each) => quotes(each, text))),
    );
  // A field that holds a typed text among others may hold a variable beside it.
  const untyped = (text: string): KeyedField[] => fields.filter((field) => !isTyped(field, text));
  const columns = run.form?.boxes.flatMap(({ column, record }) => (record && !record.isField ? column : []));
  const found = [
    ...typed,
    ...[...run.variables].flatMap(([name, text]) => variable(untyped(text), name, text)),
    ...steps.flatMap((step) => recordIds(fields, step, run, isFixed)),
    ...[...new Set(columns)].flatMap((column) => selection(fields, column, run)),
  ];
  const mirrors = new Set(mirrorsOf(fields, run));
  const explained = new Set([...mirrors, ...found.flatMap((finding) => finding.fields)]);
  const rest = fields.filter((field) => !explained.has(field) && !isFixed(field));
  // Each mirrored field is held to its own control, which may rightly differ from the others next time.
  const loosened = (finding: Finding): Finding =>
    finding.match === 'each' && finding.fields.some((field) => mirrors.has(field))
      ? { ...finding, match: 'one' }
      : finding;
  return [...found.map(loosened), ...rest.flatMap((field) => untouched(field, run))];
}
