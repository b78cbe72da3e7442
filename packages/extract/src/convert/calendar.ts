// Finds the date and the time in a text. Names of months and days come from Intl.
import { memoised } from '@engram/base';
import { distinct, LANGUAGES, localeOf, only, toAsciiDigits, wordsOf } from './words.js';

/** Words that join a date to its time, or follow its year. */
const FILLERS = new Set('t at of the um à às a las la alle ore om kl klo o v в uhr h г р r den'.split(' '));

export interface DateParts {
  /** Year, month and day; or, if `separator` is set, three numbers in an order that the text does not give. */
  numbers: [number, number, number];
  separator?: string;
  shortYear: boolean;
  /** Milliseconds since midnight. */
  time?: number;
  /** Minutes ahead of UTC. */
  offset?: number;
  /** The hour is 12, beside a word that may say which half of the day is meant. */
  unsureHour: boolean;
  /** The other words of the text. */
  around: string;
}

const TIME =
  /(?:(午前|午後|上午|下午|오전|오후) ?)?(?<![\d:])(\d{1,2})(?::|時|时|시 ?| ?h ?)(\d\d)(?:[分분]|:(\d\d)(?:[.,](\d+))?)?(?![\d:])(?: ?([ap])\.? ?m\b\.?)?(?: ?(Z\b|UTC|GMT)?(?:([+-])(\d\d?):?(\d\d)?)?)?/iu;
const HALF = /(?<=:\d\d ?)(?:[πμ]\.? ?μ\.?|[صم])(?!\p{L})/u;
const YEAR_FIRST = /(?<![\d./-])(\d{4}) ?[-/.年년] ?(\d\d?) ?[-/.月월] ?(\d\d?)(?!\d) ?[日일]?/u;
const DIGITS = /(?<![\d./-])(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4}|\d\d)(?![\d/])/u;
const DAY = '(?<!\\d)(?<day>\\d\\d?)(?!\\d)(?:st|nd|rd|th|er|º|\\.)?';
const MONTH = '(?<!\\p{L})(?<month>\\p{L}{3,})\\.?';
const YEAR = '(?<!\\d)(?<year>\\d{4})(?!\\d)';
const NAMED: readonly RegExp[] = [
  `${DAY}[ /-]?(?:de |of |d')?${MONTH},?[ /-]?(?:del? )?${YEAR}`,
  `${MONTH}[ -]${DAY},?[ -]${YEAR}`,
  `${YEAR}\\.?[ -]${MONTH}[ -]${DAY}`,
].map((source) => new RegExp(source, 'iu'));

export function dateIn(source: string, lang: string | undefined): DateParts | undefined {
  const text = toAsciiDigits(source).replace(HALF, (half) => (/[πص]/.test(half) ? 'am' : 'pm'));
  const clock = TIME.exec(text);
  const time = clock ? timeOf(clock) : {};
  const undated = clock ? text.replace(clock[0], ' ') : text;
  const date = time && dayIn(undated, lang);
  if (!date || date.numbers.some((number) => isForeignYear(number, date.named ?? false))) return undefined;
  const words = wordsOf(undated.replace(date.matched, ' '));
  // Another number is the other end of a range, or a time that was not understood.
  if (words.some((word) => /\d/.test(word))) return undefined;
  const around = words.filter((word) => !FILLERS.has(word) && !isWeekday(word, lang)).join(' ');
  const { numbers, separator, shortYear = false } = date;
  const unsureHour =
    clock !== null && besideTwelve(clock).some((word) => words.includes(word) && mayBeHalf(word, lang));
  return { numbers, separator, shortYear, ...time, unsureHour, around };
}

/**
 * Only 12 is at risk: with an unknown word for "a.m." any other hour is read correctly, and with one for "p.m." the
 * conversion is never learned.
 */
function besideTwelve({ 0: matched, 1: period, 2: hour, 6: half, index, input }: RegExpExecArray): string[] {
  if (hour !== '12' || period || half) return [];
  return [...wordsOf(input.slice(0, index)).slice(-1), ...wordsOf(input.slice(index + matched.length)).slice(0, 1)];
}

/** Not a joining word, a weekday, a zone such as "CET" or a longer word such as "updated". */
function mayBeHalf(word: string, lang: string | undefined): boolean {
  return !FILLERS.has(word) && !isWeekday(word, lang ?? 'en') && !/^(?:[a-z]{4,}|[a-z]{2}t|on|by)$/.test(word);
}

/** Today lies in these years of the Persian, the Islamic and the Buddhist calendars. */
function isForeignYear(year: number, named: boolean): boolean {
  return (year >= 2400 && year < 2700) || (!named && year >= 1300 && year < 1500);
}

type Day = Pick<DateParts, 'numbers' | 'separator'> & { matched: string; shortYear?: boolean; named?: boolean };

function dayIn(text: string, lang: string | undefined): Day | undefined {
  const iso = YEAR_FIRST.exec(text);
  if (iso) return { matched: iso[0], numbers: [Number(iso[1]), Number(iso[2]), Number(iso[3])] };
  const digits = DIGITS.exec(text);
  if (digits) {
    const [matched, first, separator, second, third] = digits;
    const numbers: Day['numbers'] = [Number(first), Number(second), Number(third)];
    return { matched, numbers, separator, shortYear: third?.length === 2 };
  }
  for (const pattern of NAMED) {
    const named = pattern.exec(text);
    const { day, month: name, year } = named?.groups ?? {};
    const month = name && monthOf(name.toLowerCase(), lang);
    if (named && month) return { matched: named[0], numbers: [Number(year), month, Number(day)], named: true };
  }
  return undefined;
}

function timeOf(clock: RegExpExecArray): Pick<DateParts, 'time' | 'offset'> | undefined {
  const [, period, h, m, s = '0', fraction = '', half, zone, sign, zoneHours, zoneMinutes = '0'] = clock;
  const afternoon = period ? /[後下후]/.test(period) : half ? half.toLowerCase() === 'p' : undefined;
  if (Number(h) > (afternoon === undefined ? 23 : 12) || Number(m) > 59 || Number(s) > 59) return undefined;
  // "10:00-11:00" is a range. An offset follows seconds, a zone's name or a space.
  const spaced = / [+-]\d{4}$/.test(clock[0]);
  if (sign && (Number(zoneHours) > 14 || (sign === '-' && !zone && clock[4] === undefined && !spaced)))
    return undefined;
  const hours = afternoon === undefined ? Number(h) : (Number(h) % 12) + (afternoon ? 12 : 0);
  const time = ((hours * 60 + Number(m)) * 60 + Number(s)) * 1000 + Number(fraction.padEnd(3, '0').slice(0, 3));
  if (sign) return { time, offset: Number(`${sign}1`) * (Number(zoneHours) * 60 + Number(zoneMinutes)) };
  return zone ? { time, offset: 0 } : { time };
}

const namesIn = memoised((lang): { months: Map<string, number>; weekdays: Set<string> } => {
  const names = { months: new Map<string, number>(), weekdays: new Set<string>() };
  const locale = localeOf(lang);
  for (const width of locale ? (['long', 'short'] as const) : []) {
    const options = { month: width, timeZone: 'UTC', calendar: 'gregory' };
    // In many languages a month takes another ending beside a day.
    for (const extra of [{}, { day: 'numeric', weekday: width }] as const) {
      const format = new Intl.DateTimeFormat(locale, { ...options, ...extra });
      for (let month = 0; month < 12; month++) {
        for (const { type, value } of format.formatToParts(Date.UTC(2024, month, 1))) {
          if (type === 'month') names.months.set(wordsOf(value).at(-1) ?? '', month + 1);
          if (type === 'weekday') for (const word of wordsOf(value)) names.weekdays.add(word);
        }
      }
    }
  }
  return names;
});

/** The page's language first: "listopad" is October in Croatian and November in Polish. */
function monthOf(name: string, lang: string | undefined): number | undefined {
  const near = (lang ? namesIn(lang).months.get(name) : undefined) ?? namesIn('en').months.get(name);
  return near ?? only(distinct(LANGUAGES.flatMap((language) => namesIn(language).months.get(name) ?? [])));
}

function isWeekday(word: string, lang: string | undefined): boolean {
  if (/^(?:[月火水木金土日](?:曜日)?|(?:星期|周).|[월화수목금토일](?:요일)?)$/.test(word)) return true;
  return (lang ? [lang, 'en'] : LANGUAGES).some((language) => namesIn(language).weekdays.has(word));
}
