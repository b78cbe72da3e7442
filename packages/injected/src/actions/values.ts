// Controls that take no typing: their values are set from within the page, as their pickers would.
import type { FileBytes, SetValueResult } from '@engram/protocol';
import { spelledAlike, squash } from '@engram/protocol/text';
import { listed } from '../match/misses.js';
import { noteEdit } from '../match/submit.js';
import { focused } from '../tree.js';
import { reportDelivery } from './delivery.js';

const FORMATS: Record<string, string> = {
  date: 'a date as YYYY-MM-DD',
  time: 'a time as HH:MM',
  'datetime-local': 'a date and time as YYYY-MM-DDTHH:MM',
  month: 'a month as YYYY-MM',
  week: 'a week as YYYY-Www',
  color: 'a colour as #rrggbb',
};

function failed(why: Extract<SetValueResult, { ok: false }>['why'], detail: string): SetValueResult {
  return { ok: false, why, detail };
}

function dispatchEdit(field: Element): void {
  noteEdit(field);
  reportDelivery();
  field.dispatchEvent(new Event('input', { bubbles: true, composed: true }));
  field.dispatchEvent(new Event('change', { bubbles: true }));
}

export function assign(field: HTMLInputElement, text: string): SetValueResult {
  const wanted =
    field.type === 'color' ? text.trim().toLowerCase() : text.trim().replace(/(?<=^\d{4}-\d\d-\d\d) /, 'T');
  // A copy shows whether the value would be taken, so that a bad one never reaches the page.
  const trial = field.cloneNode() as HTMLInputElement;
  trial.value = wanted;
  const taken =
    field.type === 'range'
      ? wanted !== '' && Number(trial.value) === Number(wanted)
      : field.type === 'color'
        ? /^#(?:[\da-f]{3}){1,2}$/.test(wanted)
        : (trial.value !== '') === (wanted !== '');
  if (!taken) {
    const format =
      FORMATS[field.type] ?? `a number from ${field.min || 0} to ${field.max || 100} in steps of ${field.step || 1}`;
    return failed('unfit', `It takes ${format}.`);
  }
  field.focus();
  field.value = trial.value;
  dispatchEdit(field);
  return field.value === trial.value || !field.isConnected
    ? { ok: true }
    : failed('refused', 'The page put another value in its place.');
}

export function choose(select: HTMLSelectElement, texts: string[]): SetValueResult {
  if (texts.length > 1 && !select.multiple) return failed('unfit', 'It takes one option at a time.');
  const options = [...select.options];
  const chosen: HTMLOptionElement[] = [];
  for (const text of texts) {
    const tests = [
      (option: HTMLOptionElement) => squash(option.label) === squash(text),
      (option: HTMLOptionElement) => spelledAlike(option.label, text),
      (option: HTMLOptionElement) => option.value === text,
    ];
    const matches = tests.map((test) => options.filter(test)).find((found) => found.length > 0) ?? [];
    const [option] = matches;
    if (!option) {
      const labels = options.map(({ label }) => label);
      return failed('missing', `Its options are ${listed(labels, text) || 'none'}.`);
    }
    if (matches.some(({ value }) => value !== option.value))
      return failed('ambiguous', `${matches.length} of its options have that label. Give the option’s value instead.`);
    if (option.matches(':disabled')) return failed('missing', 'That option is disabled.');
    chosen.push(option);
  }
  select.focus();
  for (const option of options) option.selected = chosen.includes(option);
  dispatchEdit(select);
  const kept = !select.isConnected || chosen.every((option) => option.selected || !option.isConnected);
  // A menu of commands goes back to its prompt once it has acted.
  return kept || select.value === '' ? { ok: true } : failed('refused', 'The page put another option in its place.');
}

/** Puts the start of a long text in a focused text area, with no event. The input that completes the text gives those. */
export function prefill(field: Element, text: string): boolean {
  if (!(field instanceof HTMLTextAreaElement) || focused() !== field) return false;
  field.setRangeText(text, field.selectionStart, field.selectionEnd, 'end');
  return true;
}

export function attach(input: HTMLInputElement, files: FileBytes[]): void {
  const transfer = new DataTransfer();
  for (const { name, type, base64 } of files) {
    transfer.items.add(new File([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))], name, { type }));
  }
  input.files = transfer.files;
  dispatchEdit(input);
}
