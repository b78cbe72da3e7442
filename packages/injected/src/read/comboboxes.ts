// Text fields that are part of a dropdown, where what is typed may only filter the options.
import { closest, contains, lineage } from '../tree.js';
import { piecesIn } from './pieces.js';
import { isInput, labelsOf } from './roles.js';
import { hasVisibleBox } from './visibility.js';

/** A date picker's field is a combobox too, and opens a dialog or a grid. */
export function filtersList(field: Element): boolean {
  const combobox = isInput(field) && !field.list && field.type !== 'password' && closest(field, '[role=combobox]');
  return Boolean(combobox && !/dialog|grid/.test(combobox.getAttribute('aria-haspopup') ?? ''));
}

/** Whether an empty filter stands in a box that shows text of its own, as a chosen option or a tag is shown. */
export function showsChoiceBeside(field: Element): boolean {
  if (!isInput(field) || field.value !== '' || !filtersList(field)) return false;
  const labels = labelsOf(field);
  const box = lineage(field, 3).find((each) => Number.parseFloat(getComputedStyle(each).borderBottomWidth) > 0);
  const isLabel = (part: Element): boolean =>
    part.localName === 'legend' || labels.some((label) => contains(label, part));
  return piecesIn(box ?? field.parentElement ?? field, 10, isLabel).some(({ holder }) => hasVisibleBox(holder));
}
