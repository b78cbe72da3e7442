import { describe, expect, it } from 'vitest';
import { candidate, container, list, owner, page, rulings, target } from '../../test/facts.js';
import { shortDigest } from '../text/text.js';
import { isByline } from './bylines.js';
import { narrowToOwner } from './clauses.js';
import { ownerQueryOf } from './query.js';

const NO_OWNER = 'veto by no-owner';
const inside = (learned, ...containers) => rulings(target('Delete', [learned]), candidate('Delete', containers));
const given = (text, more) => ({ text, part: text, title: true, ...more });
const underName = { text: 'Ann', column: 'Name' };

describe('a learned key', () => {
  it.each([
    ['same-text exact', owner('card', 'Ann'), container('card', ['Ann'])],
    ['key-spelling weak', owner('card', 'Ann Lee'), container('card', ['ANN LEE'])],
    ['labelled-value weak', owner('card', given('7', { whole: 'Order 7' })), list('card', ['Order 7'], ['Order 8'])[0]],
    ['short-name weak', owner('card', given('Ann')), list('card', ['Ann Lee'], ['Bob Ray'])[0]],
    ['changing-parts exact', owner('section', 'Queue (3)'), container('section', ['Queue (4)'])],
    ['same-column exact', owner('row', underName), container('row', [['Name', 'Ann']])],
    [
      'marked-class exact',
      owner('card', { text: 'Ann', mark: 'b.who' }),
      container('card', ['#1', { text: 'Ann', mark: 'b.who' }]),
    ],
    [
      'marked-tag exact',
      owner('card', { text: 'Ann', title: true, mark: 'a' }),
      container('card', ['New', { text: 'Ann', mark: 'a' }]),
    ],
    ['still-title weak', owner('row', { ...underName, title: true }), container('card', ['Ann'])],
    ['column-became-title weak', owner('row', underName), container('card', ['Ann'])],
    [
      'other-values weak',
      owner('row', underName, { others: [shortDigest('Oslo')] }),
      container('card', ['Oslo', 'Ann']),
    ],
    ['code weak', owner('row', { text: 'a@b.org', column: 'Email' }), container('card', ['Ann', 'a@b.org'])],
  ])('is found by %s', (ruling, learned, shown) => {
    expect(inside(learned, shown)).toContain(ruling);
  });

  const others = { others: [shortDigest('Oslo')] };
  it.each([
    ['a longer name where names are as short', owner('card', given('Ann')), list('card', ['Ann Lee'], ['Bob'])[0]],
    [
      'a heading whose fixed time changed',
      owner('section', { text: 'Bus 9:00', title: true, fixed: [0] }),
      container('section', ['Bus 9:30']),
    ],
    [
      'a byline',
      owner('row', { ...underName, title: true }),
      container('row', [
        ['Name', 'Bob'],
        ['Name', 'Ann'],
      ]),
    ],
    [
      'another column beside its own',
      owner('row', underName, others),
      container('row', [
        ['Name', 'Oslo'],
        ['Buddy', 'Ann'],
      ]),
    ],
    [
      'a column that was there before',
      owner('row', underName, { columns: ['Name', 'Buddy'] }),
      container('row', [['Buddy', 'Ann']]),
    ],
    [
      'text outside its class',
      owner('card', { text: 'Ann', title: true, mark: 'b.who' }),
      container('card', ['Ann', { text: 'Bob', mark: 'b.who' }]),
    ],
    [
      'text that is only nearby',
      owner('card', 'Ann', others),
      container('block', ['Oslo', 'Ann'], { certainty: 'bare' }),
    ],
  ])('is not found in %s', (_, learned, shown) => {
    expect(inside(learned, shown)).toBe(NO_OWNER);
  });
});

describe('a container with the key', () => {
  it.each([
    ['is of another kind than a keyless owner', owner('card', 'Ann', { keys: [] }), container('item', ['Ann'])],
    ['is no landmark', owner('landmark', 'Ann'), container('section', ['Ann'])],
    ['is a landmark', owner('section', 'Ann'), container('landmark', ['Ann'])],
    ['is the whole page', owner('card', 'Ann'), container('block', ['Ann'], { isPage: true })],
    [
      'has a section inside',
      owner('section', 'Ann', { direct: true }),
      container('section', ['Ann'], { isDirect: false }),
    ],
    ['is further away', owner('card', 'Ann'), container('block', ['Ann'], { certainty: 'likely', level: 2 })],
    ['is a distant section', owner('card', 'Ann'), container('section', ['Ann'], { level: 2, isDirect: false })],
    ['has a record inside', owner('item', 'Ann'), container('item', ['Ann'], { hasRecordInside: true })],
  ])('is no owner if it %s', (_, learned, shown) => {
    expect(inside(learned, shown)).toBe(NO_OWNER);
  });

  it("is no owner if it only stands under another record's heading, unless that record is a group", () => {
    const within = (facts) => {
      const card = container('card', ['Bob'], facts);
      return inside(
        owner('card', 'Ann'),
        container('block', ['Ann'], { certainty: 'likely', outer: [card] }),
        container('section', ['Bob']),
        card,
      );
    };
    expect(within({})).toBe(NO_OWNER);
    expect(within({ repeatsControl: true })).toContain('same-text exact');
  });

  it('may be a dialog that became a section', () => {
    expect(inside(owner('dialog', 'Edit'), container('section', ['Edit']))).toContain('dialog-inlined weak');
  });

  it('may be a column', () => {
    const under = (header) =>
      rulings(target('Buy', [owner('column', 'Pro')]), candidate('Buy', [], { headers: [[header]] }));
    expect([under('Pro (2)'), under('Basic')]).toEqual([['name exact'], NO_OWNER]);
  });
});

describe('text after a title', () => {
  const BELOW = { style: { top: 20, bottom: 40 } };
  it.each([
    ['on its line', { text: 'Bob' }, { text: 'Ann' }, true],
    ['after initials', { text: 'AL' }, { text: 'Ann' }, false],
    ['around it', { text: 'Bob' }, { text: 'Ann', wraps: 'Bob' }, false],
    ['that is a code', { text: 'Bob' }, { text: 'INV-100' }, false],
    ['that is a code on the next line', { text: 'Bob' }, { text: 'INV-100', ...BELOW }, true],
    ['after a tag that other rows lack', { text: 'New', mark: 'i', style: { isFilled: true } }, { text: 'Ann' }, false],
    ['after a tag that every row has', { text: 'Bob', style: { isFilled: true } }, { text: 'Ann' }, true],
  ])('%s is a byline or not', (_, title, field, expected) => {
    const [row] = list('row', [title, field], ['Cy']);
    expect(isByline(row.fields[1], row)).toBe(expected);
  });
});

describe('a clause', () => {
  /** The indexes of the chains of containers whose button the clause leaves. `bare` records have no button. */
  function left(clause, chains, bare = []) {
    const buttons = chains.map((chain) => candidate('Delete', [chain].flat()));
    const rivals = page(...bare.map((record) => candidate('', [record])));
    return narrowToOwner(ownerQueryOf(clause), buttons, rivals).candidates.map((each) => buttons.indexOf(each));
  }
  const row = (text) => ({ kind: 'record', noun: 'row', text });

  it('takes a title before another field, and one without its counter', () => {
    expect(left(row('Ann'), list('row', ['Bob', 'Ann'], ['Ann (3)']))).toEqual([1]);
  });

  it('takes another field, unless its column refers to other rows', () => {
    expect(left(row('Oslo'), list('row', ['Bob', ['City', 'Oslo']]))).toEqual([0]);
    expect(left(row('Ann'), list('row', ['Bob', ['Manager', 'Ann']]))).toEqual([]);
    expect(left(row('Ann'), list('row', ['Bob', ['Chef', 'Ann']], ['Cy', ['Chef', 'Bob']]))).toEqual([]);
  });

  it('takes a short name, unless a record without the control answers to it too', () => {
    const [lee, ray] = list('row', ['Ann Lee'], ['Ann Ray']);
    expect(left(row('Ann'), [lee])).toEqual([0]);
    expect(left(row('Ann'), [lee], [ray])).toEqual([]);
  });

  it('prefers the kind that was said', () => {
    const [card, section] = [container('card', ['Ann']), container('section', ['Ann'])];
    expect(left({ kind: 'section', text: 'Ann' }, [card, section])).toEqual([1]);
  });

  it("leaves a nested record's control to that record", () => {
    const [file, folder] = [container('item', ['a.txt']), container('item', ['Docs'])];
    expect(left({ text: 'Docs' }, [[file, folder], folder])).toEqual([1]);
  });

  it('may be any dialog', () => {
    expect(left({ kind: 'dialog' }, [container('section', ['Edit']), container('dialog', ['Edit'])])).toEqual([1]);
  });
});
