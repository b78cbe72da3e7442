// The other forms in which a value may be entered. Their names are stored, so none may change.
import { dateOf, formatDate } from './dates.js';

type Transform = (text: string) => string | undefined;

const capital = (word: string): string => word.replace(/\p{L}/u, (first) => first.toUpperCase());
const unaccented = (text: string): string => text.toLowerCase().normalize('NFD').replace(/\p{M}/gu, '');
const joinedBy = (text: string, separator: string): string => (text.match(/[\p{L}\p{N}]+/gu) ?? []).join(separator);

const asciiJoinedBy = (text: string, separator: string): string =>
  joinedBy(text.toLowerCase().replace(/\P{ASCII}/gu, ' '), separator);

const someWords =
  (from: number, to?: number): Transform =>
  (text) =>
    /\S\s+\S/.test(text) ? text.trim().split(/\s+/).slice(from, to).join(' ') : undefined;

/** `1,200` is left alone, since it is two numbers. */
function bareNumber(text: string): string | undefined {
  const [, number] = /^\p{Sc}? ?(-?\d+(?:\.\d+)?|-?\d{1,3}(?:,\d{3})+\.\d+|-?\d{1,3}(?:,\d{3}){2,})$/u.exec(text) ?? [];
  return number?.replaceAll(',', '');
}

/** It never rounds. */
const numberIn =
  (locale: string, useGrouping: boolean, minimumFractionDigits: number): Transform =>
  (text) => {
    const options = { useGrouping, minimumFractionDigits, maximumFractionDigits: 20 };
    const number = bareNumber(text) as `${number}` | undefined;
    return number && new Intl.NumberFormat(locale, options).format(number);
  };

function dates(patterns: string): Record<string, Transform> {
  const transformFor = (pattern: string): Transform => {
    return (text) => formatDate(dateOf(text) ?? {}, pattern);
  };
  return Object.fromEntries(patterns.split('|').map((pattern) => [pattern, transformFor(pattern)]));
}

/** These say all that the value does. */
const WHOLE: Record<string, Transform> = {
  'lower case': (text) => text.toLowerCase(),
  'upper case': (text) => text.toUpperCase(),
  'sentence case': (text) => capital(text.toLowerCase()),
  'title case': (text) => text.toLowerCase().replace(/\S+/g, capital),
  capitalised: capital,
  slug: (text) => joinedBy(unaccented(text), '-'),
  'slug without punctuation': (text) => joinedBy(unaccented(text).replace(/[^\p{L}\p{N}\s-]/gu, ''), '-'),
  'slug with accents': (text) => joinedBy(text.toLowerCase().normalize(), '-'),
  'ASCII slug': (text) => asciiJoinedBy(text, '-'),
  'snake case': (text) => joinedBy(unaccented(text), '_'),
  'ASCII snake case': (text) => asciiJoinedBy(text, '_'),
  'spaces as hyphens': (text) => text.replace(/\s+/g, '-'),
  'spaces as underscores': (text) => text.replace(/\s+/g, '_'),
  'without spaces': (text) => text.replace(/\s+/g, ''),
  'without punctuation': (text) => joinedBy(text, ''),
  'URL-encoded': (text) => (text.isWellFormed() ? encodeURIComponent(text) : undefined),
  'form-encoded': (text) => new URLSearchParams({ _: text }).toString().slice('_='.length),
  'bare number': bareNumber,
  '1234.5': numberIn('en', false, 0),
  '1234.50': numberIn('en', false, 2),
  '1,234.5': numberIn('en', true, 0),
  '1,234.50': numberIn('en', true, 2),
  '1234,5': numberIn('de', false, 0),
  '1234,50': numberIn('de', false, 2),
  '1.234,5': numberIn('de', true, 0),
  '1.234,50': numberIn('de', true, 2),
  ...dates('yyyy-MM-dd|yyyy/MM/dd|yyyyMMdd|dd/MM/yyyy|d/M/yyyy|MM/dd/yyyy|M/d/yyyy|dd/MM/yy|MM/dd/yy'),
  ...dates('dd.MM.yyyy|d.M.yyyy|dd-MM-yyyy|MM-dd-yyyy|dd-MMM-yyyy|d MMMM yyyy|d MMM yyyy|dd MMM yyyy|do MMMM yyyy'),
  ...dates('MMMM d, yyyy|MMM d, yyyy|MMMM do, yyyy|EEEE, MMMM d, yyyy|EEEE, MMMM do, yyyy|EEEE, d MMMM yyyy'),
  ...dates('EEEE d MMMM yyyy|EEE MMM dd yyyy'),
};

/** A constant may well equal one of these by chance. */
const PARTS: Record<string, Transform> = {
  'first word': someWords(0, 1),
  'last word': someWords(-1),
  'all but the last word': someWords(0, -1),
  'all but the first word': someWords(1),
  'file name': (text) => /([^/\\]+)$/.exec(text)?.[1],
  'file name without its extension': (text) => /([^/\\@]+)\.[a-z]\w{0,4}$/i.exec(text)?.[1],
  'before the @': (text) => /^(\S+)@\S+$/.exec(text)?.[1],
  'after the @': (text) => /^\S+@(\S+)$/.exec(text)?.[1],
  ...dates('d|dd|M|MM|MMM|MMMM|yyyy|yyyy-MM|MMMM yyyy|MMM yyyy'),
};

const TRANSFORMS = new Map(Object.entries({ ...WHOLE, ...PARTS }));

export const isPart = (transform: string): boolean => Object.hasOwn(PARTS, transform);
export const isDatePattern = (transform: string): boolean => /^[yMdoE][yMdoE\W]*$/.test(transform);

/** With no transform, the text itself. `undefined` if the text has no such form. */
export function transformed(text: string | undefined, transform: string | undefined): string | undefined {
  return text === undefined || transform === undefined ? text : TRANSFORMS.get(transform)?.(text);
}

/** Each form that differs from the text itself. */
export function formsOf(text: string): { as: string; text: string }[] {
  return [...TRANSFORMS].flatMap(([as, transform]) => {
    const form = transform(text);
    return form && form !== text ? { as, text: form } : [];
  });
}
