// Dates to ISO 8601. The order of day and month is inferred from the texts, and never assumed.

import { type DateParts, dateIn } from './calendar.js';
import {
  type Column,
  type DateConversion,
  type FieldSpec,
  ORDERS,
  type Order,
  type TextConverter,
} from './conversion.js';
import { distinct, hasDigit, isEnglish, REWORDED, refuse } from './words.js';

const ISO = /^\d{4}-\d\d-\d\d(?:([T ])\d\d:\d\d(:\d\d)?(\.\d{3})?(Z|[+-]\d\d:\d\d)?)?$/;
const DATE = 'YYYY-MM-DD';
const MAX_WORDINGS = 3;
const MAX_WORDS = 4;
/** "26" is 2026. Further ahead than this, it could as well be in the last century. */
const YEARS_AHEAD = 15;

/** Midnight UTC of the day, or nothing if there is no such day. */
function dayOf({ numbers, separator, shortYear }: DateParts, order: Order): number | undefined {
  if (separator && order === 'ymd' && !shortYear) return undefined;
  const at = (letter: string): number => numbers[(separator ? order : 'ymd').indexOf(letter)] ?? 0;
  const date = new Date(Date.UTC(at('y') + (shortYear ? 2000 : 0), at('m') - 1, at('d')));
  const real = date.getUTCMonth() === at('m') - 1 && date.getUTCDate() === at('d') && (shortYear || at('y') >= 1000);
  return real ? date.getTime() : undefined;
}

/** The orders in which all of these are dates. */
function ordersOf(dates: DateParts[]): Order[] {
  return ORDERS.filter((order) => dates.every((date) => !date.separator || dayOf(date, order) !== undefined));
}

function print(day: number, { time = 0, offset }: DateParts, output: string): string | undefined {
  const utc = output.endsWith('Z');
  const iso = new Date(day + time - (utc ? (offset ?? 0) * 60_000 : 0)).toISOString();
  const local = iso.slice(0, output.replace(/[Z±]$/, '').length).replace('T', output[DATE.length] ?? 'T');
  if (!output.endsWith('±')) return utc ? `${local}Z` : local;
  if (offset === undefined) return undefined;
  return `${local}${offset < 0 ? '-' : '+'}${new Date(Math.abs(offset) * 60_000).toISOString().slice(11, 16)}`;
}

/** The pattern that an ISO value is written in. */
function outputOf(value: string): string | undefined {
  const [match, joint, seconds, fraction, zone = ''] = ISO.exec(value) ?? [];
  if (!joint) return match && DATE;
  return `${DATE}${joint}HH:mm${seconds ? ':ss' : ''}${fraction ? '.SSS' : ''}${zone.length > 1 ? '±' : zone}`;
}

export function dateReader(conversion: DateConversion, column: () => string[], lang?: string): TextConverter {
  const { output, around, order, separator } = conversion;
  const moved = lang !== undefined && conversion.lang !== undefined && lang !== conversion.lang;
  let possible: Order[] | undefined;

  function ordersFor(date: DateParts): readonly Order[] {
    if (!date.separator) return ['ymd'];
    if (order && !moved && date.separator === separator) return [order];
    possible ??= ordersOf(column().flatMap((text) => dateIn(text, lang) ?? []));
    // Where English is not spoken, nobody writes the month first with dots.
    const dotted = date.separator === '.' && !date.shortYear && !isEnglish(lang);
    return dotted && possible.includes('dmy') ? ['dmy'] : possible;
  }

  return (text) => {
    const date = dateIn(text, lang ?? conversion.lang);
    if (!date) return refuse(text, 'is not a date');
    if (date.around !== '' && !around.includes(date.around)) return refuse(text, REWORDED);
    const [day, ...others] = distinct(ordersFor(date).map((each) => dayOf(date, each)));
    if (day === undefined)
      return refuse(text, ordersOf([date]).length > 0 && date.separator ? 'is in another order' : 'is not a real date');
    if (others.length > 0) return refuse(text, 'does not show which number is the day');
    const tooFar = new Date(day).getUTCFullYear() > new Date().getUTCFullYear() + YEARS_AHEAD;
    if (date.shortYear && (!conversion.shortYears || tooFar)) return refuse(text, 'does not show its century');
    if (output !== DATE && date.time === undefined && !conversion.midnight) return refuse(text, 'has no time');
    if (output !== DATE && date.unsureHour) return refuse(text, 'does not show whether it is noon or midnight');
    if (conversion.zoned && date.offset === undefined) return refuse(text, 'has no time zone');
    return print(day, date, output) ?? refuse(text, 'has no time zone');
  };
}

export function couldGiveDate(text: string, value: string): boolean {
  if (!ISO.test(value) || !hasDigit(text)) return false;
  const date = dateIn(text, undefined);
  // The month's name may be known only in the page's language.
  if (!date) return text.includes(value.slice(0, 4)) && text.includes(String(Number(value.slice(8, 10))));
  return ORDERS.some((order) => gives(date, order, value));
}

function gives(date: DateParts, order: Order, value: string): boolean {
  const [day, output] = [dayOf(date, order), outputOf(value)];
  return day !== undefined && output !== undefined && print(day, date, output) === value;
}

export function* learnDates({ pairs, rest, spec }: Column): Generator<DateConversion> {
  const output = outputOf(String(pairs[0]?.value));
  if (!output) return;
  const dates = pairs.flatMap(({ text }) => dateIn(text, spec.lang) ?? []);
  const around = distinct(dates.map((date) => date.around));
  if (dates.length < pairs.length || around.length > MAX_WORDINGS) return;
  if (around.some((words) => words.split(' ').length > MAX_WORDS)) return;
  const column = [...dates, ...rest.flatMap((text) => dateIn(text, spec.lang) ?? [])];
  const real = column.filter((date) => ordersOf([date]).length > 0);
  const orders = ordersOf(real).filter((order) => dates.every((date, at) => gives(date, order, `${pairs[at]?.value}`)));
  if (orders.length === 0) return;
  yield {
    kind: 'date',
    output,
    around: around.filter(Boolean),
    ...orderOf(column, orders),
    shortYears: dates.some((date) => date.shortYear) || undefined,
    midnight: (output !== DATE && dates.some((date) => date.time === undefined)) || undefined,
    zoned: (output.endsWith('Z') && dates.every((date) => date.offset !== undefined)) || undefined,
    lang: spec.lang,
  };
}

function orderOf(dates: DateParts[], orders: Order[]): Pick<DateConversion, 'order' | 'separator'> {
  const separator = dates.find((date) => date.separator)?.separator;
  return separator && orders.length === 1 ? { order: orders[0], separator } : {};
}

export function guessDate(texts: string[], spec: FieldSpec): DateConversion {
  const dates = texts.flatMap((text) => dateIn(text, spec.lang) ?? []);
  const timed = spec.format === 'date-time';
  const exact = dates.some(({ time = 0 }) => time % 1000 !== 0);
  const output = timed ? `${DATE}THH:mm:ss${exact ? '.SSS' : ''}Z` : DATE;
  const order = orderOf(dates, ordersOf(dates));
  return { kind: 'date', output, around: [], ...order, midnight: timed || undefined, lang: spec.lang };
}
