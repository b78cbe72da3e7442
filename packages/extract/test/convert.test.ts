import { describe, expect, it } from 'vitest';
import { convert, couldGive, learnConversion } from '../src/convert/index.js';
import { guessed, learned, REFUSED } from './columns.js';

/** Each case is a sample's text and value, then a later text and what it must give. */
function reads(cases, wanted) {
  it.each(cases)('learned from %j as %j, reads %j as %j', (text, value, later, expected) => {
    expect(couldGive(text, value)).toBe(true);
    expect(learned([[text, value]], wanted)([later])).toEqual(expected === REFUSED ? REFUSED : [expected]);
  });
}

describe('numbers', () => {
  reads([
    ['$5.00', 5, '$1,299.00', 1299],
    ['$5.00', 5, '-$3.50', -3.5],
    ['$5.00', 5, '$−3.50', -3.5],
    ['$5.00', 5, '$1.2k', 1200],
    ['$5.00', 5, '—', undefined],
    ['$19.99', 1999, '$1,234.10', 123_410],
    ['$5.00', '5.00', '$1,299.00', '1299.00'],
    ['($5.00)', -5, '$7.00', 7],
    ['1.299,00 €', 1299, '12,50 €', 12.5],
    ["CHF 1'299.50", 1299.5, 'CHF 12’000.00', 12_000],
    ['₹1,23,456', 123_456, '₹12,34,567', 1_234_567],
    ['12%', 12, '7.5%', 7.5],
    ['12%', 0.12, '7.5%', 0.075],
    ['1 review', 1, '23 reviews', 23],
    ['4.5 out of 5', 4.5, '3 out of 5', 3],
    ['3 of 5 done', 3, '4 of 6 done', 4],
    ['-$5.00', 5, '-$7.50', 7.5],
    ['1–10 of 57', 57, '11–20 of 58', 58],
    ['12 points • 3 comments', 3, '7 points • 41 comments', 41],
    ['▼ 2.5%', -2.5, '▼ 1.0%', -1],
    ['١٢٣', 123, '٤٥', 45],
  ]);

  describe('that have changed', () => {
    reads(
      [
        ['$5.00', 5, ['€5.00', 'CA$5.00', '5.00', '($5.00)', '$5.00-', '$5.00 CR', '$5.00/mo', 'From $5.00']],
        ['$5.00', 5, ['$5.00 $4.00', '$5.00–$9.00', '$5,00', '$1.299', 'Free', '$5.00+', '<$5.00']],
        ['5 kg', 5, ['5 g', '5 lb', '5']],
        ['5 MB', 5, ['5 Mb', '5 GB']],
        ['5 min', 5, ['5 mi', '1 h 5 min']],
        ['5 days', 5, ['5 weeks', '5 days ago']],
        ['12', 12, ['12%', '1,234', '1.234', '1e3', '1/2', '12½', '10²', '1 2', '9007199254740993']],
        ['▲ 2.5%', 2.5, ['▼ 2.5%']],
        ['5 out of 5', 5, ['4 out of 5']],
        ['4.5 out of 5 stars', 4.5, ['9 out of 10 stars']],
        ['-$5.00', 5, ['+$5.00', '$5.00']],
      ].flatMap(([text, value, others]) => others.map((later) => [text, value, later, REFUSED])),
    );
  });

  it('reads "1,234" only by what the column or the language shows', () => {
    const read = learned([['12', 12]]);
    expect(read(['1,234', '1,234,567'])).toEqual([1234, 1_234_567]);
    expect(read(['1,234', '2,5'])).toEqual([1.234, 2.5]);
    expect(read(['1,234', '2,5', '2.5'])).toBe(REFUSED);
    expect(read(['1,234'], 'en')).toEqual([1234]);
    expect(read(['1.234'], 'de')).toEqual([1234]);
    expect(read(['1.234'], 'en')).toBe(REFUSED);
  });

  it('learns words for zero and for no value', () => {
    const read = learned([
      ['$5', 5],
      ['Free', 0],
      ['On request', undefined],
    ]);
    expect(read(['free', 'On request', '', undefined, '$7'])).toEqual([0, undefined, undefined, undefined, 7]);
  });

  it.each([
    ['a rounded value', '$5.49', 5],
    ['one end of a range', '$10–$20', 10],
    ['another unit', '2 kg', 2000],
    ['a zero that does not show its scale', '0%', 0],
    ['a sign that the text does not have', '$5', -5],
  ])('learns nothing from %s', (_, text, value) => {
    expect(learned([[text, value]])).toBeUndefined();
  });

  it('refuses a fraction for an integer, and says which text or unit is at fault', () => {
    const conversion = learnConversion([{ text: '$5', value: 5 }], { key: 'price', type: 'integer' });
    expect(convert(conversion, ['$5.50'])).toEqual({ why: '"$5.50" is not a whole number' });
    expect(convert(conversion, ['$4', '€5'])).toEqual({ why: 'the unit changed from $ to €' });
  });

  it.each([
    [['$1,299.00', '$5.00', '–'], {}, [1299, 5, undefined]],
    [['1.299,00 €', '5,00 €'], {}, [1299, 5]],
    [['12%', '-3.5%'], {}, [12, -3.5]],
    [['EUR 7.00', '-EUR 5.00'], {}, [7, -5]],
    [['900', '1.2k'], {}, [900, 1200]],
    [['5 kg'], {}, [5]],
    [['12 reviews', '1 review'], { key: 'reviews' }, [12, 1]],
    [['1,234'], { type: 'integer' }, [1234]],
    [['1,234'], {}, REFUSED],
    [['$5', '€5'], {}, REFUSED],
    [['5 kg', '500 g'], {}, REFUSED],
    [['(5)'], {}, REFUSED],
    [['5+'], {}, REFUSED],
    [['$5m'], {}, REFUSED],
    [['5 bilhões'], {}, REFUSED],
    [['5 tusen'], {}, REFUSED],
    [['5 mi'], { lang: 'pt-BR' }, REFUSED],
    [['5 mi'], { lang: 'en' }, [5]],
    [['$5.00'], { key: 'priceCents' }, REFUSED],
    [['5 kg'], { key: 'grams' }, REFUSED],
    [['12%'], { key: 'ratio' }, REFUSED],
  ])('with no model, reads %j for %j as %j', (texts, wanted, expected) => {
    expect(guessed(texts, { type: 'number', ...wanted })).toEqual(expected);
  });
});

describe('dates', () => {
  reads([
    ['Mar 4, 2025', '2025-03-04', '25 December 2026', '2026-12-25'],
    ['March 4th, 2025', '2025-03-04', 'Tuesday, Sept 2, 2025', '2025-09-02'],
    ['4. März 2025', '2025-03-04', '1. Okt. 2025', '2025-10-01'],
    ['2025年3月4日', '2025-03-04', '2026年12月1日', '2026-12-01'],
    ['25/03/2025', '2025-03-25', '03/04/2025', '2025-04-03'],
    ['03/25/2025', '2025-03-25', '03/04/2025', '2025-03-04'],
    ['03/25/25', '2025-03-25', '03/04/26', '2026-03-04'],
    ['Due Mar 4, 2025', '2025-03-04', 'Due Apr 1, 2025', '2025-04-01'],
    ['Mar 4, 2025 9:05 AM', '2025-03-04T09:05:00', 'Mar 5, 2025 12:30 AM', '2025-03-05T00:30:00'],
    ['2025-03-04 09:05 UTC', '2025-03-04T09:05:00Z', '2025-03-05 00:30 +0200', '2025-03-04T22:30:00Z'],
    ['25/03/2025', '2025-03-25', '03/25/2025', REFUSED],
    ['25/03/2025', '2025-03-25', '03-04-2025', REFUSED],
    ['03/03/2025', '2025-03-03', '03/04/2025', REFUSED],
    ['Mar 4, 2025', '2025-03-04', '03/04/2025', REFUSED],
    ['Mar 4, 2025', '2025-03-04', 'Feb 30, 2025', REFUSED],
    ['Mar 4, 2025', '2025-03-04', 'Mar 4', REFUSED],
    ['Mar 4, 2025', '2025-03-04', 'yesterday', REFUSED],
    ['Mar 4, 2025', '2025-03-04', '4–6 March 2025', REFUSED],
    ['Due Mar 4, 2025', '2025-03-04', 'Paid Mar 4, 2025', REFUSED],
    ['03/25/25', '2025-03-25', '03/25/85', REFUSED],
    ['Mar 4, 2025 9:05', '2025-03-04T09:05:00', 'Mar 5, 2025', REFUSED],
    ['Mar 4, 2025 9:05 UTC', '2025-03-04T09:05:00Z', 'Mar 5, 2025 9:05 EST', REFUSED],
    ['Mar 4, 2025 9:05 UTC', '2025-03-04T09:05:00Z', 'Mar 5, 2025 9:05', REFUSED],
    ['9:05 SA 25/03/2025', '2025-03-25T09:05', '12:30 SA 26/03/2025', REFUSED],
    ['Mar 4, 2025 9:05 CET', '2025-03-04T09:05', 'Mar 5, 2025 12:30 CET', '2025-03-05T12:30'],
    ['4 Μαρ 2025, 12:30 μ.μ.', '2025-03-04T12:30', '5 Μαρ 2025, 3:30 μ.μ.', '2025-03-05T15:30'],
  ]);

  it("does not take a model's guess at the order against the rest of the column", () => {
    expect(learned([['03/04/2025', '2025-03-04']], {}, ['25/04/2025'])).toBeUndefined();
  });

  it("knows a month by the page's language first", () => {
    const wanted = { type: 'string', format: 'date' };
    expect(guessed(['4 listopada 2025'], { ...wanted, lang: 'pl' })).toEqual(['2025-11-04']);
    expect(guessed(['4. listopada 2025.'], { ...wanted, lang: 'hr' })).toEqual(['2025-10-04']);
  });

  it.each([
    [['03/04/2025', '25/04/2025'], undefined, ['2025-04-03', '2025-04-25']],
    [['03/04/2025', '04/25/2025'], undefined, ['2025-03-04', '2025-04-25']],
    [['03.04.2025'], 'de', ['2025-04-03']],
    [['03/04/2025'], undefined, REFUSED],
    [['03/04/2025'], 'en-US', REFUSED],
    [['25/04/2025', '04/25/2025'], undefined, REFUSED],
    [['25/04/25'], undefined, REFUSED],
    [['25/4/2568'], 'th', REFUSED],
    [['1403/12/14'], 'fa', REFUSED],
  ])('with no model, reads %j in %s as %j', (texts, lang, expected) => {
    expect(guessed(texts, { type: 'string', format: 'date', lang })).toEqual(expected);
  });
});

describe('booleans', () => {
  reads(
    [
      ['In stock', true, 'Sold out', false],
      ['Out of stock', false, 'In stock', true],
      ['Yes', true, 'No', false],
      ['✓', true, '✗', false],
      ['Nein', false, 'Ja', true],
      ['In stock', true, 'Not in stock', false],
      ['In stock', true, 'Backordered', REFUSED],
      ['In stock', true, 'Only 2 left', REFUSED],
    ],
    { key: 'inStock' },
  );

  it('does not take the opposite of a false word for true', () => {
    expect(learned([['Active', false]], { key: 'banned' })(['Inactive'])).toBe(REFUSED);
  });

  it('learns that an absent badge is false', () => {
    const read = learned(
      [
        ['Sale', true],
        ['', false],
      ],
      { key: 'onSale' },
    );
    expect(read(['', 'Sale'])).toEqual([false, true]);
    expect(read(['New'])).toBe(REFUSED);
  });

  it('learns nothing from names that happen to tell two rows apart', () => {
    const pairs = [
      ['Alice', true],
      ['Bob', false],
    ];
    expect(learned(pairs, { key: 'admin' })).toBeUndefined();
  });

  it.each([
    [['Yes', 'no', ''], 'paid', [true, false, undefined]],
    [['Paid', 'Unpaid'], 'isPaid', [true, false]],
    [['Active', 'Inactive'], 'disabled', [false, true]],
    [['Active', 'Inactive'], 'banned', REFUSED],
    [['Paid', 'Refunded'], 'paid', REFUSED],
  ])('with no model, reads %j for %s as %j', (texts, key, expected) => {
    expect(guessed(texts, { type: 'boolean', key })).toEqual(expected);
  });
});

describe('texts', () => {
  reads([
    ['Alice', 'Alice', '—', '—'],
    ['00123', '00123', '00045', '00045'],
    ['Posted by Alice', 'Alice', 'Posted by Bob Ray', 'Bob Ray'],
    ['v1.2.0', '1.2.0', 'v10.0.1', '10.0.1'],
    ['#1042', '1042', '#7', '7'],
    ['Oslo, Norway', 'Norway', 'Lima, Peru', 'Peru'],
    ['@scope/name@1.2.0', '@scope/name', 'left-pad@2.0.0', 'left-pad'],
    ['IN REVIEW', 'in_review', 'ON HOLD', 'on_hold'],
    ['Alice <a@example.test>', 'a@example.test', 'Bob <b@example.test>', 'b@example.test'],
    ['Posted by Alice', 'Alice', 'Edited by Bob', REFUSED],
    ['v1.2.0', '1.2.0', 'various', REFUSED],
    ['Oslo, Norway', 'Norway', 'Austin, Texas, USA', REFUSED],
  ]);

  it.each([
    ['a first name', 'Alice Smith', 'Alice'],
    ['a part that is there twice', 'Luxembourg, Luxembourg', 'Luxembourg'],
    ['a translation', 'Norway', 'NO'],
  ])('learns nothing from %s', (_, text, value) => {
    expect(learned([[text, value]])).toBeUndefined();
  });

  it('learns a placeholder, but not a value that the model left out', () => {
    const beside = (text) =>
      learned([
        ['Alice', 'Alice'],
        [text, undefined],
      ]);
    expect(beside('Unassigned')(['unassigned', 'Bob'])).toEqual([undefined, 'Bob']);
    expect(beside('Bob')).toBeUndefined();
  });

  it('reads in full a text that was cut off for the model', () => {
    expect(learned([['A long story of a page', 'A long story…']])(['Another long story'])).toEqual([
      'Another long story',
    ]);
  });
});

describe('choices', () => {
  const choices = ['in_stock', 'out_of_stock', 'A+', 'A-'];

  it('reads a choice in another case, or by the words that were learned for it', () => {
    const read = learned(
      [
        ['In stock', 'in_stock'],
        ['Sold out', 'out_of_stock'],
      ],
      { choices },
    );
    expect(read(['SOLD OUT', 'Out of stock', 'a-', '—'])).toEqual(['out_of_stock', 'out_of_stock', 'A-', undefined]);
    for (const text of ['Backordered', 'A']) expect(read([text])).toBe(REFUSED);
  });

  it('learns no table of who had which value', () => {
    const pairs = [
      ['Alice', 'A+'],
      ['Bob', 'A-'],
    ];
    expect(learned(pairs, { choices })).toBeUndefined();
  });
});
