// Values are formatted with Intl, learned on some samples and read on others. The answer is right or refused.
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { guessed, LOCALES, learned, REFUSED, squashed, tally } from './columns.js';

const RUNS = { seed: 1, numRuns: 500 };
const locale = fc.constantFrom(...LOCALES);
const some = (item) => fc.array(item, { minLength: 1, maxLength: 4 });
const textsOf = (pairs) => pairs.map(([text]) => text);

const formats = new Map();
function formatter(Kind, lang, options) {
  const key = JSON.stringify([Kind.name, lang, options]);
  if (!formats.has(key)) formats.set(key, new Kind(lang, options));
  return (value) => squashed(formats.get(key).format(value));
}

describe('numbers', () => {
  const size = fc.integer({ min: 1, max: 9 }).chain((digits) => fc.noBias(fc.integer({ min: 1, max: 10 ** digits })));
  const digits = fc.tuple(size, fc.constantFrom(1, 1, 1, -1)).map(([each, sign]) => each * sign);
  const money = (currency, more) => ({ places: 2, options: { style: 'currency', currency, ...more } });
  const STYLES = {
    whole: { places: 0, options: {} },
    'up to three decimals': { places: 3, options: { maximumFractionDigits: 3 } },
    'three decimals': { places: 3, options: { minimumFractionDigits: 3 } },
    signed: { places: 1, options: { signDisplay: 'always' } },
    dollars: money('USD'),
    euros: money('EUR'),
    'a currency code': money('CHF', { currencyDisplay: 'code' }),
    accounting: money('USD', { currencySign: 'accounting' }),
    yen: { ...money('JPY'), places: 0 },
    dinars: { ...money('KWD'), places: 3 },
    fractions: { places: 3, options: { style: 'percent', maximumFractionDigits: 1 } },
    kilograms: { places: 1, options: { style: 'unit', unit: 'kilogram' } },
  };
  const column = (lang, { places, options }, all) =>
    all.map((each) => each / 10 ** places).map((value) => [formatter(Intl.NumberFormat, lang, options)(value), value]);

  it.each(Object.keys(STYLES))('reads %s in the locale where it was learned', (name) => {
    const { check, share } = tally();
    fc.assert(
      fc.property(locale, fc.boolean(), some(digits), some(digits), (lang, declared, first, later) => {
        const [samples, pairs] = [first, later].map((all) => column(lang, STYLES[name], all));
        check(learned(samples, { lang: declared ? lang : undefined })?.(textsOf(pairs)), pairs, samples);
      }),
      RUNS,
    );
    expect(share()).toBeGreaterThan(0.6);
  });

  it('never misreads a page that has changed its language', () => {
    const { check, share } = tally();
    const style = fc.constantFrom(...Object.values(STYLES));
    fc.assert(
      fc.property(locale, locale, style, some(digits), some(digits), (was, is, style, first, later) => {
        const [samples, pairs] = [column(was, style, first), column(is, style, later)];
        check(learned(samples, { lang: was })?.(textsOf(pairs), is), pairs, samples);
      }),
      { ...RUNS, numRuns: RUNS.numRuns * 4 },
    );
    expect(share()).toBeGreaterThan(0.2);
  });

  it('reads compact numbers', () => {
    const { check, share } = tally();
    const round = fc.tuple(fc.integer({ min: 1, max: 99 }), fc.nat(11)).map(([lead, zeros]) => lead * 10 ** zeros);
    const display = fc.constantFrom('short', 'long');
    fc.assert(
      fc.property(locale, display, some(round), some(round), (lang, compactDisplay, first, later) => {
        const style = { places: 0, options: { notation: 'compact', compactDisplay } };
        const [samples, pairs] = [first, later].map((all) => column(lang, style, all));
        check(learned(samples, { lang })?.(textsOf(pairs)), pairs, samples);
        check(guessed(textsOf(pairs), { type: 'number', lang }), pairs, 'guessed');
      }),
      RUNS,
    );
    expect(share()).toBeGreaterThan(0.1);
  });

  it('guesses with no model, whether or not the page names its language', () => {
    const { check, share } = tally();
    const style = fc.constantFrom(...Object.values(STYLES).filter((each) => each !== STYLES.fractions));
    fc.assert(
      fc.property(locale, fc.boolean(), style, some(digits), (lang, declared, style, all) => {
        const pairs = column(lang, style, all);
        check(guessed(textsOf(pairs), { type: 'number', lang: declared ? lang : undefined }), pairs);
      }),
      { ...RUNS, numRuns: RUNS.numRuns * 4 },
    );
    expect(share()).toBeGreaterThan(0.6);
  });

  it('refuses another currency or unit', () => {
    const units = [
      { places: 2, options: {} },
      { places: 2, options: { style: 'percent' } },
      ...['USD', 'EUR', 'GBP', 'CAD', 'SEK', 'BRL'].map((currency) => money(currency)),
      ...['kilogram', 'gram', 'pound', 'meter', 'mile', 'megabyte', 'megabit', 'gigabyte', 'hour', 'minute'].map(
        (unit) => ({ places: 2, options: { style: 'unit', unit } }),
      ),
    ];
    const two = fc.shuffledSubarray(units, { minLength: 2, maxLength: 2 });
    fc.assert(
      fc.property(locale, two, some(size), size, (lang, [was, is], first, later) => {
        const read = learned(column(lang, was, first), { lang });
        const [before, after] = [was, is].map((style) => textsOf(column(lang, style, [later])));
        fc.pre(read !== undefined && before[0] !== after[0]);
        expect([before, after, read(after)]).toEqual([before, after, REFUSED]);
      }),
      { ...RUNS, numRuns: RUNS.numRuns * 4 },
    );
  });
});

describe('dates', () => {
  const MINUTE = 60_000;
  const [min, max] = [Date.UTC(2020, 0) / MINUTE, Date.UTC(2030, 0) / MINUTE];
  const moment = fc.noBias(fc.integer({ min, max })).map((minutes) => new Date(minutes * MINUTE));
  const DAYS = [
    { year: 'numeric', month: 'numeric', day: 'numeric' },
    { year: 'numeric', month: '2-digit', day: '2-digit' },
    ...['short', 'medium', 'long', 'full'].map((dateStyle) => ({ dateStyle })),
  ];
  const TIMES = [
    { dateStyle: 'medium', timeStyle: 'short' },
    { dateStyle: 'short', timeStyle: 'medium' },
    { dateStyle: 'long', timeStyle: 'short', hour12: true },
  ];
  const column = (lang, options, dates) =>
    dates.map((date) => [
      formatter(Intl.DateTimeFormat, lang, { ...options, timeZone: 'UTC' })(date),
      date.toISOString().slice(0, options.timeStyle ? 16 : 10),
    ]);

  it.each([
    ['days', DAYS, 0.7],
    ['times', TIMES, 0.6],
  ])('reads %s in the locale where they were learned', (_, styles, least) => {
    const { check, share } = tally();
    const style = fc.constantFrom(...styles);
    fc.assert(
      fc.property(locale, fc.boolean(), style, some(moment), some(moment), (lang, declared, style, first, later) => {
        const [samples, pairs] = [first, later].map((dates) => column(lang, style, dates));
        check(learned(samples, { lang: declared ? lang : undefined })?.(textsOf(pairs)), pairs, samples);
      }),
      { ...RUNS, numRuns: RUNS.numRuns * 2 },
    );
    expect(share()).toBeGreaterThan(least);
  });

  it('never misreads a page that has changed its language', () => {
    const { check, share } = tally();
    const style = fc.constantFrom(...DAYS, ...TIMES);
    fc.assert(
      fc.property(locale, locale, style, some(moment), some(moment), (was, is, style, first, later) => {
        const [samples, pairs] = [column(was, style, first), column(is, style, later)];
        check(learned(samples, { format: 'date', lang: was })?.(textsOf(pairs), is), pairs, samples);
      }),
      { ...RUNS, numRuns: RUNS.numRuns * 2 },
    );
    expect(share()).toBeGreaterThan(0.3);
  });

  it('guesses with no model, whether or not the page names its language', () => {
    const { check, share } = tally();
    const style = fc.constantFrom(...DAYS, ...TIMES);
    fc.assert(
      fc.property(locale, fc.boolean(), style, some(moment), (lang, declared, style, dates) => {
        const timed = style.timeStyle !== undefined;
        const pairs = column(lang, style, dates).map(([text, value]) => [text, timed ? `${value}:00Z` : value]);
        const wanted = { type: 'string', format: timed ? 'date-time' : 'date', lang: declared ? lang : undefined };
        check(guessed(textsOf(pairs), wanted), pairs);
      }),
      { ...RUNS, numRuns: RUNS.numRuns * 2 },
    );
    expect(share()).toBeGreaterThan(0.5);
  });
});
