import { expect, test } from 'vitest';
import { compareWrite } from './compare.js';
import { keyed } from './fields.js';
import { mergeWrites } from './merge.js';
import { findSources, mirrorsOf } from './sources.js';

const fieldsIn = (body) => Object.entries(body).map(([name, value]) => keyed({ name, value }));
const run = ({ steps = [], variables = {}, controls = {}, url = 'http://app.test/' }) => ({
  steps,
  variables: new Map(Object.entries(variables)),
  form: { url, boxes: [], controls: Object.entries(controls).map(([name, value]) => ({ name, values: [value] })) },
});
const typed = (...texts) => ({ steps: texts.map((text) => ({ texts: [text] })) });

/** Records a write, and gives the function that says in which field a later one differs. */
function recorded(body, given, step = {}) {
  const [fields, data] = [fieldsIn(body), run(given)];
  const earlier = data.steps.map((_, index) => ({ index, isBound: true, isFresh: true, isUnsent: true, ...step }));
  const keys = (some) => some.map(({ key }) => key);
  const values = findSources(fields, earlier, data, () => false).map((each) => ({
    ...each,
    fields: keys(each.fields),
  }));
  const write = { method: 'POST', address: '/', values, controls: keys(mirrorsOf(fields, data)) };
  return (later, today) => {
    const { mismatch, unchecked } = compareWrite(write, fieldsIn(later), run(today));
    return mismatch ? `differs in ${mismatch.sent[0]?.name}` : `unchecked: ${unchecked}`;
  };
}

test('a value may be dressed up as it was at the recording, but not changed', () => {
  const check = recorded({ price: '7.50', html: '<p>Keep it</p>' }, typed('7.5', 'Keep it'));
  expect(check({ price: '1200.00', html: '<p>Salt &amp; caf&eacute;</p>' }, typed('1,200', 'Salt & café'))).toBe(
    'unchecked: ',
  );
  expect(check({ price: '12.00', html: '<p>Salt</p>' }, typed('1200', 'Salt'))).toBe('differs in price');
  expect(check({ price: '-5', html: '<p>Salt</p>' }, typed('5', 'Salt'))).toBe('differs in price');
  expect(check({ price: '5', html: '<p>Keep it</p>' }, typed('5', 'Salt'))).toBe('differs in html');
});

test('a short value that a constant equalled by chance binds only one field', () => {
  const check = recorded({ qty: '1', page: '1' }, typed('1'));
  expect(check({ qty: '3', page: '1' }, typed('3'))).toBe('unchecked: page');
  expect(check({ qty: '1', page: '1' }, typed('3'))).toBe('differs in qty');
});

test('a distinctive value binds each field, but for a slug that drops some words', () => {
  const check = recorded({ title: 'Spring', slug: 'spring' }, typed('Spring'));
  expect(check({ title: 'The Harvest Dance', slug: 'harvest-dance' }, typed('The Harvest Dance'))).toBe(
    'unchecked: slug',
  );
  expect(check({ title: 'Harvest', slug: 'spring' }, typed('Harvest'))).toBe('differs in slug');
});

test('a page that sends only changes may leave out a field that held the value already', () => {
  const check = recorded({ city: 'Galway' }, typed('Galway'));
  expect(check({}, { steps: [{ texts: ['Cork'], unchanged: true }] })).toBe('unchecked: ');
  expect(check({}, typed('Cork'))).toBe('differs in undefined');
});

test('an id is checked for as long as the page shows it', () => {
  const row = (ids) => ({ steps: [{ page: { ids } }] });
  const check = recorded({ customer: '4' }, row({ href: ['4'] }));
  expect(check({ customer: '9' }, row({ href: ['9'] }))).toBe('unchecked: ');
  expect(check({ customer: '4' }, row({ href: ['9'] }))).toBe('differs in customer');
  expect(check({ customer: '9' }, row({}))).toBe('unchecked: customer');
});

test('after an earlier write, a short id counts only in a field that is named as one', () => {
  const row = (id) => ({ steps: [{ page: { ids: { href: [id] } } }] });
  const check = recorded({ enabled: '1', userId: '1' }, row('1'), { isUnsent: false, isFresh: false });
  expect(check({ enabled: '1', userId: '2' }, row('2'))).toBe('unchecked: enabled');
  expect(check({ enabled: '1', userId: '1' }, row('2'))).toBe('differs in userId');
});

test('an id may come from the URL of the page, or from a route in its hash', () => {
  const check = recorded({ 'order.id': '12' }, { url: 'http://app.test/#/orders/12' });
  expect(check({ 'order.id': '13' }, { url: 'http://app.test/#/orders/13' })).toBe('unchecked: ');
  expect(check({ 'order.id': '12' }, { url: 'http://app.test/#/orders/13' })).toBe('differs in order.id');
});

test('an untouched field holds what its control did, unless the page fills it from what was typed', () => {
  const check = recorded({ title: 'A', slug: 'old' }, { ...typed('A'), controls: { title: 'A', slug: 'old' } });
  const today = { ...typed('Harvest Dance'), controls: { title: 'Harvest Dance', slug: 'other' } };
  expect(check({ title: 'Harvest Dance', slug: 'other' }, today)).toBe('unchecked: ');
  expect(check({ title: 'Harvest Dance', slug: 'harvest-dance' }, today)).toBe('unchecked: slug');
  expect(check({ title: 'Harvest Dance', slug: 'old' }, today)).toBe('differs in slug');
});

test('two demonstrations show a name in a path to vary, but never a verb', () => {
  const merged = (method, a, b) => mergeWrites([{ method, address: a }], [{ method, address: b }])[0].address;
  expect(merged('POST', '/users/alee/disable', '/users/bray/disable')).toBe('/users/*/disable');
  expect(merged('DELETE', '/users/alee', '/users/bray')).toBe('/users/*');
  expect(merged('POST', '/claim/accept', '/claim/decline')).toBe('/claim/decline');
});

test('a field that holds a typed text is held to a variable beside it too', () => {
  const given = (text, owner) => ({ ...typed(text), variables: { owner } });
  const check = recorded({ line: 'Call back, for Ada Lee' }, given('Call back', 'Ada Lee'));
  expect(check({ line: 'Send quote, for Bob Ray' }, given('Send quote', 'Bob Ray'))).toBe('unchecked: ');
  expect(check({ line: 'Send quote, for Ada Lee' }, given('Send quote', 'Bob Ray'))).toBe('differs in line');
});

test('the parts of a field that only holds a value are not taken for checked', () => {
  const body = (text, size) => ({ view: `{"name":"${text}","size":${size}}`, 'view.size': String(size) });
  expect(recorded(body('Spring', 25), typed('Spring'))(body('Autumn', 50), typed('Autumn'))).toBe(
    'unchecked: view.size',
  );
});

test('a name with one word of another is not a form of today’s', () => {
  const check = recorded({ name: 'Logbook April.txt', path: 'Logbook April.txt' }, typed('Logbook April.txt'));
  expect(check({ name: 'Logbook May.txt', path: 'Logbook June.txt' }, typed('Logbook May.txt'))).toBe(
    'differs in path',
  );
});
