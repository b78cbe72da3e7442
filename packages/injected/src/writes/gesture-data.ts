// Reads, just before a gesture, what a write that follows it may carry.
import type { ControlState, FormState, GestureData } from '@engram/protocol';
import { nameOf } from '../read/names.js';
import { isInput, isSelect } from '../read/roles.js';
import { holdsTypedSecret, isSecretField } from '../read/secret-fields.js';
import { recordOf } from '../structure/containers.js';
import { isDialog } from '../structure/sections.js';
import { closest, contains, queryAll } from '../tree.js';
import { boxStatesIn, keyOfBoxAt } from './boxes.js';
import { type IdScope, idsOf } from './ids.js';

const MOST_CONTROLS = 500;
const MOST_OPTIONS = 1000;
const FIELDS = 'input:not([type=submit],[type=button],[type=reset],[type=image]),select,textarea';

type Field = HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement;

/** `FormData` would give the same, but it fires an event that the page can act on. */
function valuesOf(field: Field): string[] {
  if (field.disabled) return [];
  if (isSelect(field)) return [...field.selectedOptions].map(({ value }) => value);
  if (isInput(field) && field.type === 'file')
    return field.files?.length ? [...field.files].map(({ name }) => name) : [''];
  return isInput(field) && /^(?:checkbox|radio)$/.test(field.type) && !field.checked ? [] : [field.value];
}

function controlsAmong(fields: Field[]): ControlState[] {
  const controls = new Map<string, ControlState>();
  const isRead = (field: Field, index: number): boolean =>
    field.name ? controls.size < MOST_CONTROLS || controls.has(field.name) : index < MOST_CONTROLS / 10;
  for (const [index, field] of fields.entries()) {
    const values = valuesOf(field);
    if (!isRead(field, index) || (values.length > 0 && (isSecretField(field) || holdsTypedSecret(field)))) continue;
    const name = field.name || nameOf(field);
    const control = controls.get(name) ?? { name, values: [], ...(field.type === 'hidden' && { hidden: true }) };
    control.values.push(...values);
    controls.set(name, control);
  }
  return [...controls.values()];
}

function formStateAt(element: Element): FormState {
  const button = closest(element, 'button,input[type=submit]') as HTMLButtonElement | undefined;
  const form = ((button ?? element) as Partial<Field>).form ?? closest(element, 'form');
  const scope = form ?? closest(element, isDialog) ?? document.body;
  // A control may belong to a form that it stands outside of.
  const outside = form?.id ? queryAll(`[form="${CSS.escape(form.id)}"]`).filter((each) => each.matches(FIELDS)) : [];
  const fields = [...new Set([...queryAll(FIELDS, scope), ...outside])] as Field[];
  const submitter = button?.name ? [{ name: button.name, values: [button.value] }] : [];
  // A gesture in one record of a list sends no other record's boxes.
  const record = recordOf(element)?.element;
  const isOneOfList = record !== undefined && !(form && contains(record, form));
  return {
    url: location.href,
    controls: [...submitter, ...controlsAmong(fields).filter(({ name }) => name !== submitter[0]?.name)],
    boxes: isOneOfList ? [] : boxStatesIn(scope),
  };
}

/** `withForm` is for a gesture that may send the form. */
export function gestureDataOf(element: Element, withForm: boolean, scope: IdScope): GestureData {
  const options = isSelect(element) ? [...element.options].slice(0, MOST_OPTIONS) : undefined;
  return {
    ids: idsOf(element, scope),
    box: keyOfBoxAt(element),
    options: options?.map(({ label, value }) => ({ label, value })),
    form: withForm ? formStateAt(element) : undefined,
  };
}
