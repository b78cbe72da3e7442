// Where a recipe finds each value, for people to read.
import { quote } from '@engram/protocol/text';
import type { ListReading, Reading, Recipe, ValueSlot } from './recipe.js';

function whereInWords({ column, label, group, place, finders }: ValueSlot): string {
  if (column) return `the column ${quote(column.join(' / '))}`;
  if (label !== undefined) return `the value beside ${quote(label)}`;
  if (group) return 'the heading over the record';
  if (finders?.[0]) return `the text marked ${finders[0].join(' ')}`;
  return place ? 'its place on the page' : 'the whole record';
}

function listInWords({ columns, record, place }: ListReading): string {
  const records = columns
    ? 'the rows of a table'
    : `each ${[record?.tag ?? 'record', ...(record?.marks ?? [])].join(' ')}`;
  return place.heading ? `${records} under ${quote(place.heading.text)}` : records;
}

function linesOf(reading: Reading, name: string): string[] {
  if (reading.kind === 'object') return reading.fields.flatMap(([key, field]) => linesOf(field, key));
  if (reading.kind === 'list') return [`${name}: ${listInWords(reading)}`, ...linesOf(reading.item, 'each value')];
  return [`${name}: ${reading.kind === 'absent' ? 'not on the page' : reading.slots.map(whereInWords).join(', and ')}`];
}

export function recipeInWords({ reading }: Recipe): string[] {
  return linesOf(reading, 'the data');
}
