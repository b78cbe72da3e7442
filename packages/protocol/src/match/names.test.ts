import { describe, expect, it } from 'vitest';
import { candidate, container, rulings, target } from '../../test/facts.js';
import { shortDigest } from '../text/text.js';
import { asksOtherwise, saysOtherwise } from './contrasts.js';
import { queriesOf } from './query.js';

const FIELD = { role: 'textbox', tag: 'input' };
const healing = (name, look = {}, more = {}) =>
  target(name, [], { tolerance: 'heal', look: { tag: 'input', ...look }, ...more });
const field = (name, look) => healing(name, look, { role: 'textbox' });

describe('a learned name', () => {
  it('must be the same, unless it is being healed', () => {
    expect(rulings(target('Save'), candidate('Save'))).toEqual(['name exact']);
    expect(rulings(target('Save'), candidate('SAVE'))).toBe('veto by other-name');
    expect(rulings(target('Save'), candidate('Save', [], { isVisible: false }))).toBe('veto by hidden');
  });

  it.each([
    ['spelling', healing('Sign in'), 'Sign In', {}],
    ['counter', healing('Inbox (3)', { stem: 'Inbox' }), 'Inbox (4)', { stem: 'Inbox' }],
    ['alias', healing('Email'), 'Your address', { aliases: ['Email'] }],
    ['alias', healing('trash'), 'bin', { isWordless: true }],
    ['beside', healing('Save', { beside: [shortDigest('draft')] }), 'Save draft', {}],
    ['beside', healing('Save draft'), 'Save', { wordsBeside: ['draft'] }],
    ['picture', healing('icon a1', { picture: 'drawn', testId: 'x' }), 'gear', { picture: 'named', testId: 'x' }],
    ['called', healing('icon a1', { called: 'trash' }), 'bin', { isWordless: true }],
    ['longer', field('Search for'), 'Search for books', { ...FIELD, placeholder: 'Search for books' }],
    ['row', healing('Ann'), 'done', { isUnlabelled: true, record: container('item', ['Ann']), isInert: false }],
    ['unlabelled', field('Email', { id: 'e' }), '', { ...FIELD, id: 'e', isUnlabelled: true }],
    ['field', field('Email', { field: 'user[email]' }), 'Contact', { ...FIELD, formName: 'user[email]' }],
    ['field', field('Post code', { field: 'postCode' }), 'PLZ', { ...FIELD, formName: 'postCode' }],
    ['field', field('Your phone', { field: 'f', type: 'tel' }), 'Mobile', { ...FIELD, formName: 'f', type: 'tel' }],
    ['field', field('Preis', { field: 'f' }), 'Gesamtpreis', { ...FIELD, formName: 'f' }],
    ['href', healing('Help', { href: '/help' }), 'Support', { href: '/help' }],
    ['role', healing('Save'), 'Save', { role: 'link' }],
  ])('may change in the form %s', (rule, query, name, facts) => {
    expect(rulings(query, candidate(name, [], facts))).toContain(`${rule} weak`);
  });

  it.each([
    ['an alias under the opposite name', healing('Show'), 'Hide', { aliases: ['Show'] }],
    [
      'two named pictures',
      healing('play', { picture: 'named', testId: 'x' }),
      'pause',
      { picture: 'named', testId: 'x' },
    ],
    ['a positional field name', field('Email', { field: 'field_2' }), 'Phone', { ...FIELD, formName: 'field_2' }],
    ['a name that fits any label', field('Rent', { field: 'sum' }), 'Deposit', { ...FIELD, formName: 'sum' }],
    ['a shared unit', field('Rent (EUR)', { field: 'sum' }), 'Deposit (EUR)', { ...FIELD, formName: 'sum' }],
    ['a name that says only half', field('Rent sum', { field: 'sum' }), 'Deposit', { ...FIELD, formName: 'sum' }],
    [
      'an id under another placeholder',
      field('Rent', { id: 'sum' }),
      'Deposit',
      { ...FIELD, id: 'sum', placeholder: 'Deposit', isUnlabelled: true },
    ],
    ['the URL of a toggle', healing('Star', { href: '/toggle/1' }), 'Starred', { href: '/toggle/1' }],
  ])('is not healed by %s', (_, query, name, facts) => {
    expect(rulings(query, candidate(name, [], facts))).toBe('veto by other-name');
  });

  it.each([
    ['plain-text', healing('Save'), 'Save', { role: 'text' }],
    ['heading-text', healing('News', {}, { role: 'text' }), 'News', { role: 'text', isHeadingLike: true }],
    ['other-tag', healing('News', {}, { role: 'text', otherValues: true }), 'News', { role: 'text', tag: 'b' }],
    ['no-suggestions', healing('City', {}, { role: 'combobox' }), 'City', FIELD],
    ['other-currency', healing('Pay $'), 'Pay €', { aliases: ['Pay $'] }],
  ])('is vetoed by %s', (rule, query, name, facts) => {
    expect(rulings(query, candidate(name, [], facts))).toBe(`veto by ${rule}`);
  });
});

describe('a name in a phrase', () => {
  const closest = (phrase, element) =>
    queriesOf({ within: [], ...phrase })
      .filter(({ families }) => families.includes(element.role))
      .find(({ query }) => Array.isArray(rulings(query, element)))?.rank;

  it('ranks by how closely it matches, and then by how well the role suits the verb', () => {
    const click = (name, facts) => closest({ action: 'click', name: 'Pets' }, candidate(name, [], facts));
    expect(click('Pets')).toBe(0);
    expect(click('PETS')).toBe(1);
    expect(click('Pets (3)', { stem: 'Pets' })).toBe(2);
    expect(click('paw', { aliases: ['Pets'] })).toBe(2);
    expect(click('GET Pets', { excerpts: ['GET', 'Pets'] })).toBe(3);
    expect(click('Pets', FIELD)).toBe(8);
    expect(click('Animals', { ...FIELD, aliases: ['Pets'] })).toBeUndefined();
  });

  it("may leave out a label's padding, but not swap its unit", () => {
    const fill = (name, label) => closest({ action: 'fill', name }, candidate(label, [], FIELD));
    expect(fill('email', 'Enter your email address')).toBe(3);
    expect(fill('Price €', 'Your price $')).toBeUndefined();
  });

  it.each([
    ['unnamed-field', { action: 'click' }, { role: 'checkbox', isUnlabelled: true }],
    ['no-toggle', { action: 'check' }, {}],
    ['no-dropdown', { action: 'select' }, {}],
    ['popup-list', { action: 'fill' }, { role: 'listbox', isPopupList: true }],
    ['enabled-state', { action: 'hover', enabled: true }, { isDisabled: true }],
  ])('is vetoed by %s', (rule, phrase, facts) => {
    const [{ query }] = queriesOf({ name: 'Size', within: [], ...phrase });
    expect(rulings(query, candidate('Size', [], facts))).toBe(`veto by ${rule}`);
  });
});

describe('a new label', () => {
  it.each([
    ['Accept offer', 'Decline offer', true],
    ['Delete', 'Delete all', true],
    ['Subscribe', 'Unsubscribe', true],
    ['Order 1', 'Order 2', true],
    ['Save', 'Save changes', false],
  ])('%s as %s says something else: %s', (before, now, expected) => {
    expect(saysOtherwise(before, now)).toBe(expected);
  });

  it.each([
    ['Discount %', 'Discount $', true],
    ['Home phone', 'Work phone', true],
    ['Bruttogewicht', 'Nettogewicht', true],
    ['Phone', 'Phone (mobile)', false],
    ['Your email', 'Email address', false],
    ['Surname', 'Family', false],
  ])('%s as %s asks for something else: %s', (before, now, expected) => {
    expect(asksOtherwise(before, now)).toBe(expected);
  });
});
