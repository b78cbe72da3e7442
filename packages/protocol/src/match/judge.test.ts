import { describe, expect, it } from 'vitest';
import { candidate, container, list, owner, page, rulings, target } from '../../test/facts.js';
import { healInWords } from '../target/heal-reason.js';
import { shortDigest } from '../text/text.js';
import { healedMatches, healReasons, peerMark } from './heals.js';
import { exactMatches, preferredMatches, weakerMatches } from './judge.js';

const context = (kind, text, more) => owner(kind, text, { binds: undefined, ...more });
const look = (facts) => ({ look: { tag: 'button', ...facts } });
const short = { text: 'Ann', part: 'Ann', title: true };

describe('where a target stood', () => {
  it.each([
    ['other-month', target('Save', [], { otherValues: true }), [], { isDayOfOtherMonth: true }],
    [
      'footer-field',
      target('Save', [], { role: 'textbox', ...look() }),
      [],
      { role: 'textbox', isBoilerplate: true, isInFooter: true },
    ],
    ['zone', target('Save', [], look({ zone: 'content' })), [], { isBoilerplate: true, zone: 'around' }],
    ['same-dialog', target('Save', [context('dialog', 'Edit')]), [container('dialog', ['Remove'])], {}],
    ['new-dialog', target('Save'), [], { isInDialog: true }],
    ['same-record', target('Save', [context('block', 'Ann')]), [container('card', ['Bob'])], {}],
    ['new-record', target('Save'), [container('card', ['Bob'])], {}],
    ['same-section', target('Save', [context('section', 'Order 1')]), [container('section', ['Order 1 of 2'])], {}],
  ])('is vetoed by %s', (rule, query, containers, facts) => {
    expect(rulings(query, candidate('Save', containers, facts))).toBe(`veto by ${rule}`);
  });

  it.each([
    [
      'it moved to another part of the page',
      [],
      look({ zone: 'content', id: 'a' }),
      [],
      { isBoilerplate: true, id: 'a' },
    ],
    [
      'the text of its dialog changed',
      [context('dialog', 'Sure?', { untitled: true })],
      look({ id: 'a' }),
      [],
      { id: 'a' },
    ],
    ['the text beside it is gone', [context('block', 'Ann')], {}, [], {}],
    ['the heading over it is gone', [context('section', 'Sign in')], {}, [], {}],
    [
      'the heading over it was reworded',
      [context('section', 'Sign in')],
      {},
      [container('section', ['Sign in here'])],
      {},
    ],
    [
      'the button became a link, and its row became a list item',
      [owner('row', { text: 'Ann', column: 'Name' })],
      {},
      [container('item', ['Ann'])],
      { role: 'link' },
    ],
  ])('is healed when %s', (said, owners, more, containers, facts) => {
    const query = target('Save', owners, more);
    const [{ evidence }] = healedMatches(query, weakerMatches(query, page(candidate('Save', containers, facts))));
    expect(healInWords(healReasons(query, evidence))).toBe(said);
  });
});

describe('the last candidate', () => {
  const judged = (query, own, ...others) => rulings(query, own, page(own, ...others));

  it('is vetoed if another owner answers to its short name', () => {
    const [lee, ray] = list('row', ['Ann Lee'], ['Ann Ray']);
    const query = target('Delete', [owner('row', short)]);
    expect(judged(query, candidate('Delete', [lee]))).toContain('short-name weak');
    expect(judged(query, candidate('Delete', [lee]), candidate('', [ray]))).toBe('veto by contested-name');
  });

  it('is vetoed for that inside a named section too', () => {
    const [[lee, ray], team] = [list('row', ['Ann Lee'], ['Ann Ray']), container('section', ['Team'])];
    const query = target('Delete', [owner('row', short), owner('section', 'Team')]);
    expect(judged(query, candidate('Delete', [lee, team]), candidate('', [ray, team]))).toBe('veto by contested-name');
  });

  it('has a rival in a second owner with the key, if it is healed, unlabelled or counted', () => {
    const [first, second] = list('row', ['Ann'], ['Ann']);
    const among = (more, facts) =>
      judged(
        target('Seat 1', [owner('row', 'Ann')], more),
        candidate('Seat 1', [first], facts),
        candidate('Seat 2', [second], facts),
      );
    expect(among({}, {})).toContain('name exact');
    expect(among({ tolerance: 'heal' }, {})).toBe('veto by second-owner');
    expect(among({}, { isUnlabelled: true })).toBe('veto by second-owner');
    expect(among(look({ stem: 'Seat' }), { stem: 'Seat' })).toBe('veto by other-count');
  });

  it('has a rival in the record that shows the other values of a guessed key', () => {
    const [own, other] = list('row', ['Open', 'Bob'], ['Done', 'Ann']);
    const query = target('Edit', [owner('row', 'Open', { guessed: true, others: [shortDigest('Ann')] })]);
    expect(judged(query, candidate('Edit', [own]), candidate('Edit', [other]))).toBe('veto by values-elsewhere');
  });
});

describe('of two matches, the second is preferred', () => {
  const under = (kind, facts) => [container(kind, ['Team'], facts)];
  const [lee] = list('row', ['Ann Lee']);
  it.each([
    ['for its whole key', [owner('row', short)], [[lee]], [[container('row', ['Ann'])]]],
    ['for being in front of a dialog', [], [[], { isInert: true }], []],
    [
      'for being right under its heading',
      [context('section', 'Team')],
      [under('section', { isDirect: false })],
      [under('section')],
    ],
  ])('%s', (_, owners, ...both) => {
    const [query, candidates] = [target('Save', owners), both.map((rest) => candidate('Save', ...rest))];
    expect(preferredMatches(query, exactMatches(query, candidates)).map((each) => each.candidate)).toEqual([
      candidates[1],
    ]);
  });
});

describe('a heal', () => {
  const healed = (query, ...candidates) =>
    healedMatches(query, weakerMatches(query, page(...candidates))).map((each) => candidates.indexOf(each.candidate));
  const counted = (name, facts) => candidate(name, [], { stem: name.replace(/ \(.*/, ''), ...facts });
  const inbox = (facts, more) => target('Inbox (3)', [], { ...look({ stem: 'Inbox', ...facts }), ...more });

  it('lets a counter change, but no number that says which thing is meant', () => {
    expect(healed(inbox(), counted('Inbox (4)'))).toEqual([0]);
    expect(healed(target('Dune (1984)', [], look({ stem: 'Dune' })), counted('Dune (2021)'))).toEqual([]);
    expect(healed(inbox({ href: '/3' }), counted('Inbox (4)', { href: '/4' }))).toEqual([]);
    expect(healed(inbox({}, { numbered: true }), counted('Inbox (4)'))).toEqual([]);
    expect(healed(inbox(), counted('Inbox (4)'), counted('Inbox (5)'))).toEqual([]);
  });

  it('takes no form that was shared, and no element that was there already', () => {
    const other = counted('Inbox (4)');
    expect(healed(inbox({ shared: ['counter'] }), other)).toEqual([]);
    expect(healed(inbox({ peers: [peerMark(other)] }), other)).toEqual([]);
  });

  it('takes no new name under a new heading, unless its URL vouches for it', () => {
    const query = target('Mail', [context('section', 'Account')], look({ field: 'm', href: '/m' }));
    expect(healed(query, candidate('Post', [], { formName: 'm' }))).toEqual([]);
    expect(healed(query, candidate('Post', [], { href: '/m' }))).toEqual([0]);
  });

  it('is in doubt when the name and the URL disagree', () => {
    const link = candidate('Support', [], { href: '/help' });
    expect(healed(target('Help', [], look({ href: '/help' })), candidate('HELP'), link)).toEqual([0, 1]);
  });
});
