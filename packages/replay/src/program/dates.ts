// Reads a date, or a part of one, where its spelling leaves no doubt, and writes it by a Unicode date pattern.

interface PartialDate {
  year?: number;
  /** From 1. */
  month?: number;
  day?: number;
}

const MONTHS = 'January February March April May June July August September October November December'.split(' ');
const WEEKDAYS = 'Sunday Monday Tuesday Wednesday Thursday Friday Saturday'.split(' ');
const SHORT_NAME = 3;
const ORDINAL_SUFFIXES: Record<string, string> = { one: 'st', two: 'nd', few: 'rd', other: 'th' };

const DAY = String.raw`(?<day>\d\d?)(?:st|nd|rd|th)?`;
const MONTH = String.raw`(?<name>[a-z]{3,9})\.?`;
const YEAR = String.raw`(?<year>\d{4})`;
/** `03/04/2031` is not among them, since it is two dates. */
const SPELLINGS = [
  String.raw`${YEAR}[-/](?<month>\d\d)(?:[-/](?<day>\d\d))?`,
  String.raw`${DAY}\.(?<month>\d\d?)\.${YEAR}`,
  `${DAY}[ -]${MONTH},?[ -]${YEAR}`,
  `${MONTH}(?: ${DAY})?,? ${YEAR}`,
  MONTH,
  YEAR,
].map((spelling) => new RegExp(`^${spelling}$`, 'i'));

export function dateOf(text: string): PartialDate | undefined {
  const groups = SPELLINGS.map((spelling) => spelling.exec(text.trim())?.groups).find(Boolean);
  if (!groups) return undefined;
  const [year, number, day] = [groups.year, groups.month, groups.day].map((each) => (each ? Number(each) : undefined));
  const name = groups.name?.toLowerCase();
  const month = name ? MONTHS.findIndex((each) => each.toLowerCase().startsWith(name)) + 1 : number;
  const check = new Date(Date.UTC(year ?? 2000, (month ?? 1) - 1, day ?? 1));
  return check.getUTCMonth() + 1 === (month ?? 1) ? { year, month, day } : undefined;
}

/** `undefined` if the date lacks a part that the pattern has. */
export function formatDate({ year, month, day }: PartialDate, pattern: string): string | undefined {
  const padded = (number: number | undefined): string | undefined => number?.toString().padStart(2, '0');
  const monthName = month === undefined ? undefined : MONTHS[month - 1];
  const weekday = year && month && day ? WEEKDAYS[new Date(Date.UTC(year, month - 1, day)).getUTCDay()] : undefined;
  const ordinal = (number: number): string =>
    `${number}${ORDINAL_SUFFIXES[new Intl.PluralRules('en', { type: 'ordinal' }).select(number)]}`;
  const fields: Record<string, () => string | number | undefined> = {
    yyyy: () => year,
    yy: () => padded(year)?.slice(-2),
    MMMM: () => monthName,
    MMM: () => monthName?.slice(0, SHORT_NAME),
    MM: () => padded(month),
    M: () => month,
    dd: () => padded(day),
    do: () => day && ordinal(day),
    d: () => day,
    EEEE: () => weekday,
    EEE: () => weekday?.slice(0, SHORT_NAME),
  };
  const parts = pattern.split(/(do|y+|M+|d+|E+)/).map((part, at) => (at % 2 === 1 ? fields[part]?.() : part));
  return parts.includes(undefined) ? undefined : parts.join('');
}
