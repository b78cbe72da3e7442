import { expect, it } from 'vitest';
import { narrow } from '../../learn/narrowing.js';
import { pageAgrees } from '../../trace/doubts.js';
import { doubtsOf } from './doubts.js';

const listing = (...rows) => ({
  texts: rows.flatMap((cells, row) =>
    cells.map((text, at) => ({ text, kind: 'text', label: `Column ${at}`, records: [row] })),
  ),
  records: rows.map(() => 0),
});
const labelled = (pairs) => ({
  texts: Object.entries(pairs).map(([label, text]) => ({ text, kind: 'text', label, records: [] })),
  records: [],
});

/** The doubts of a step that types `template` in a form, after a click on each of the pages. */
function doubtsAfter(pages, template, { values = {}, held } = {}) {
  const steps = [
    ...pages.map((content) => ({ step: { action: 'click' }, url: 'https://app.test/list', contents: [content] })),
    { step: { action: 'fill', values: [template] }, url: 'https://app.test/form', contents: [], held },
  ].map((each, index) => ({ ...each, index, fetched: [] }));
  return doubtsOf(steps.at(-1), { steps, values: new Map(Object.entries(values)), extracts: [] }) ?? [];
}

const agrees = (doubts, content, value) => doubts.every((doubt) => pageAgrees(doubt, content, () => value));

it.each([
  ['+44 20 7946 0215', '442079460215'],
  ['Your code is 481516', 'Code 481516, as promised'],
  ['Assigned to Ann Lee since May', 'Ask Ann Lee'],
  ['$1,200.00', '1200'],
  ['7', 'Seats: 7'],
])('sees that "%s" may have given "%s"', (shown, typed) => {
  const doubts = doubtsAfter([labelled({ Detail: shown })], typed);
  expect([doubts.length, agrees(doubts, labelled({ Detail: shown }))]).toEqual([1, true]);
  expect(agrees(doubts, labelled({ Detail: 'none', Other: shown }))).toBe(false);
  expect(agrees(doubts, labelled({ Reworded: shown }))).toBe(true);
});

it('reads a value in the record that a variable names, and not in one with a longer name', () => {
  const list = listing(['Acme Trading', 'Oslo'], ['Acme', 'Rome'], ['Birch', 'Oslo']);
  const doubts = doubtsAfter([list], 'Oslo', { values: { firm: 'Birch' } });
  expect(['Acme', 'Acme Trading', 'Cedar'].filter((firm) => agrees(doubts, list, firm))).toEqual(['Acme Trading']);
});

it('holds a value from the top of a list to that place', () => {
  const doubts = doubtsAfter([listing(['INV-12'], ['INV-11'], ['INV-10'])], 'INV-12');
  expect(agrees(doubts, listing(['INV-13'], ['INV-12'], ['INV-11']))).toBe(false);
});

it('sees a count over several pages, and a sum that it cannot explain', () => {
  const pages = [listing(['Acme', '40'], ['Birch', '15']), listing(['Acme', '25'], ['Acme', '10'])];
  const kinds = (typed) =>
    doubtsAfter(pages, typed, { values: { firm: 'Acme' } }).map(({ from, back }) => `${from} ${back}`);
  expect(kinds('Orders: 3')).toEqual(['count 2,1', 'list 2,1']);
  expect(kinds('Owes 75')).toEqual(['list 2,1']);
  expect(kinds('A good customer')).toEqual([]);
});

it.each([
  ['12', '11', 1],
  ['Closed by {{who}}', 'Opened by Ann', 1],
  ['{{who}}', 'Ann', 0],
  ['Dear {{who}}', 'Ann', 0],
  ['', 'Ann', 0],
  ['12', '', 0],
])('has for "%s" over "%s" %i doubts', (typed, held, count) => {
  expect(doubtsAfter([], typed, { held })).toHaveLength(count);
});

it('keeps, of two demonstrations that typed the same, the doubts that both had', () => {
  const traceOf = (typed, ...doubts) => ({
    demonstrations: 1,
    end: {},
    steps: [{ action: 'fill', values: [typed], doubts }],
  });
  const count = { from: 'count', part: '3', back: [1] };
  const list = (listed) => ({ from: 'list', back: [1], listed });
  const left = (earlier) => {
    const later = traceOf('3', count, list('b'));
    narrow(earlier, later, new Map([[later.steps[0], earlier.steps[0]]]));
    return later.steps[0].doubts;
  };
  expect(left(traceOf('3', count, list('a')))).toEqual([count]);
  expect(left(traceOf('3'))).toBeUndefined();
  expect(left(traceOf('4'))).toHaveLength(2);
});
