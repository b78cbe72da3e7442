import { describe, expect, it } from 'vitest';
import { countPattern, locatorFor, loosePattern, patternCss, printCssPath, xpathString } from './index.js';

const button = (more = {}) => ({ role: 'button', name: 'Delete', owners: [], look: { tag: 'button' }, ...more });
const owner = (kind, text, more = {}) => ({ kind, keys: [{ text }], ...more });
const kindsOf = (target) => locatorFor(target).scopes.map(({ kind }) => kind);

describe('scopes', () => {
  it('are the binding owners and the dialog, outermost first', () => {
    const owners = [owner('row', 'Bob', { binds: 'named' }), owner('section', 'Team'), owner('dialog', 'People')];
    expect(kindsOf(button({ owners }))).toEqual(['dialog', 'row']);
  });

  it.each(['row', 'item', 'card'])('hold a %s that was alone when it was learned', (kind) => {
    expect(kindsOf(button({ owners: [owner(kind, 'Bob')] }))).toEqual([kind]);
  });

  it.each([
    ['runs with other values', { otherValues: true }],
    ['is picked by position', { place: { index: 0 } }],
    ['is all that its record shows', { name: 'Bob' }],
  ])('leave that record out for an element that %s', (_, more) => {
    expect(kindsOf(button({ owners: [owner('row', 'Bob')], ...more }))).toEqual([]);
  });

  it('keep every key of a card', () => {
    const keys = [
      { text: 'Bob', mark: 'h3.p-1.5' },
      { text: 'Oslo', mark: 'span.town.active' },
    ];
    expect(locatorFor(button({ owners: [{ kind: 'card', keys, binds: 'apart' }] })).scopes).toMatchObject([
      {
        title: { text: 'Bob', element: { tag: 'h3', classes: ['p-1.5'] } },
        keys: [{ text: 'Oslo', element: { tag: 'span', classes: ['town'] } }],
      },
    ]);
  });
});

describe('selectors', () => {
  const name = { text: 'Delete' };
  it.each([
    ['a role and a name', button(), [{ by: 'role', role: 'button', name }]],
    ['the label of a file input', button({ role: 'file' }), [{ by: 'label', name }]],
    [
      'the name of a frame, and not its id',
      button({ role: 'iframe', look: { tag: 'iframe', id: 'view' } }),
      [{ by: 'frame', name }],
    ],
    [
      'the id of an icon',
      button({ look: { tag: 'a', id: 'bin', informal: true, picture: 'named' } }),
      [{ css: 'a[id="bin"]' }],
    ],
    ['no id that may count rows', button({ look: { tag: 'a', id: 'bin2', informal: true, picture: 'named' } }), []],
  ])('go by %s', (_, target, selectors) => {
    expect(locatorFor(target).selectors).toMatchObject(selectors);
  });

  it.each([
    [{ name: 'Inbox (3)', look: { tag: 'a', stem: 'Inbox' } }, true],
    [{ name: 'Inbox', look: { tag: 'a', aliases: ['Inbox (3)'], informal: true } }, true],
    [{ name: 'Inbox (3)', look: { tag: 'a', stem: 'Inbox', shared: ['counter'] } }, false],
    [{ name: 'Inbox (3)', look: { tag: 'a', stem: 'Inbox' }, numbered: true }, false],
    [{ name: 'Dune (1984)', look: { tag: 'a', stem: 'Dune' } }, false],
  ])('let a count change only where it says nothing of the record: %j', (more, isFree) => {
    expect('pattern' in locatorFor(button(more)).selectors[0]).toBe(isFree);
  });
});

it('names what it cannot express, in the frames too', () => {
  const frames = [button({ role: 'iframe', look: { tag: 'iframe', sealed: true } })];
  const owners = [{ kind: 'row', keys: [], binds: 'named' }];
  expect(locatorFor(button({ frames, owners })).caveats).toEqual(['closed-shadow-root', 'unnamed-owner']);
});

describe('text stays text', () => {
  it('in CSS', () => {
    expect(patternCss({ id: '1 >>> #a', classes: ['sm:p-1.5', '-'], attributes: { title: '"] >> \\\n' } })).toBe(
      String.raw`#\31 \ \>\>\>\ \#a.sm\:p-1\.5.\-[title="\"] \3e \3e  \\\a "]`,
    );
  });

  it('in XPath', () => {
    expect(xpathString(`O'Neil "Jr"`)).toBe(`concat("O'Neil ",'"',"Jr",'"',"")`);
    expect(xpathString('C:\\')).not.toContain('\\"');
  });

  it('in a pattern', () => {
    const inbox = new RegExp(countPattern('a.* "b" >>', 'a.* "b" >> (3)'));
    expect(inbox.source).not.toMatch(/[">]/);
    expect(
      ['a.* "b" >>', 'a.* "b" >> (12 new)', 'ax "b" >> (3)', 'a.* "b" >> 2024'].map((text) => inbox.test(text)),
    ).toEqual([true, true, false, false]);
    expect(['A.B!', 'axb', 'a.b c'].map((text) => loosePattern('a.b').test(text))).toEqual([true, false, false]);
  });
});

it('prints a CSS path through frames and shadow roots, with no secret in it', () => {
  const level = (...selectors) => ({
    scopes: [],
    selectors: selectors.map(([css, ...texts]) => ({ by: 'css', css, texts })),
  });
  const trees = [level(['#pay', 'pay']), { ...level(['#tiger', 'tiger'], ['button']), parent: level(['x-card']) }];
  expect(printCssPath(trees, (text) => text === 'tiger')).toBe('#pay >>> x-card >>> button');
  expect(printCssPath(trees, (text) => text === 'pay')).toBeUndefined();
});
