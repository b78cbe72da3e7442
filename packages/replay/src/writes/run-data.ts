// What one run, recorded or replayed, has entered and seen, and so the values that each source gives in it.
import { basename } from 'node:path';
import type { BoxState, FormState, GestureData } from '@engram/protocol';
import { spelledAlike } from '@engram/protocol/text';
import { keyOf, urlFields } from './fields.js';
import type { ValueSource } from './shape.js';

export interface StepData {
  /** What it typed or chose. */
  texts?: string[];
  secret?: boolean;
  /** Its field held that already, so a page that sends only changes leaves it out. */
  unchanged?: boolean;
  page?: GestureData;
}

export interface RunData {
  /** By step. */
  steps: (StepData | undefined)[];
  variables: ReadonlyMap<string, string>;
  /** As it was before the gesture of the write in question. */
  form?: FormState;
}

/** An option may be sent by its label or its value, and a file by its name. */
export function enteredForms({ texts = [], page }: StepData, action: string): string[] {
  if (action === 'upload') return texts.map((path) => basename(path));
  const chosen = page?.options?.filter(({ label, value }) =>
    texts.some((text) => text === value || spelledAlike(text, label)),
  );
  return [...texts, ...(chosen ?? []).flatMap(({ label, value }) => [label, value])];
}

export function tickedRecords(form: FormState | undefined, column: string): BoxState[] {
  return form?.boxes.filter((box) => box.column === column && box.checked) ?? [];
}

/** Any of them will do. There are none if this run does not show the source. */
export function valuesOf(source: ValueSource, { steps, variables, form }: RunData): string[] {
  switch (source.kind) {
    case 'entered':
      return steps[source.step]?.texts ?? [];
    case 'variable':
      return [variables.get(source.name) ?? []].flat();
    case 'record':
      return source.attributes.flatMap((attribute) => steps[source.step]?.page?.ids[attribute] ?? []);
    case 'control':
      return form?.controls.flatMap(({ name, values }) => (keyOf(name) === source.key ? values : [])) ?? [];
    case 'page':
      return form ? urlFields(form.url.replace(/#!?\//, '/')).map(({ value }) => value) : [];
    case 'selection':
      return tickedRecords(form, source.column).flatMap(({ record }) => record?.ids[source.attribute]?.[0] ?? []);
  }
}
