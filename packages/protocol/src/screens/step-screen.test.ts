import { describe, expect, it } from 'vitest';
import { shortDigest } from '../text/text.js';
import { findingOf, isListed } from './content.js';
import { differenceInPlace, steadyWords } from './step-screen.js';

const live = (facts) => ({ sections: [], headings: [], wording: [], isNamed: false, ...facts });

describe('a headline', () => {
  const LABELS = ['Street', 'Town', 'Postcode'];

  it.each([
    ['Payment received', 'Payment received on 3 March', undefined, [], true],
    ['Payment received', 'Payment not received', undefined, LABELS, false],
    ['Payment failed', 'Payment', undefined, LABELS, false],
    ['Delivery', 'Where shall we send it?', undefined, LABELS, true],
    ['Delivery', 'Where shall we send it?', undefined, [], false],
    ['Booked', 'On the waiting list', 'answer', ['Street'], false],
    ['Ann Lee', 'Bob Ray', 'address', [], true],
    ['Ann Lee', 'This account is closed', 'address', [], false],
    ['Edit', 'Edit Backup failed', 'title', [], true],
  ])('"%s" and "%s" (%s), with the labels %j left, head the same screen: %s', (before, now, headlineIs, left, same) => {
    const check = { headline: steadyWords(before, []), headlineIs, wording: LABELS.map(shortDigest), values: {} };
    expect(differenceInPlace(check, live({ headline: now, wording: left })) === undefined).toBe(same);
  });
});

describe('a section', () => {
  const check = { section: { words: steadyWords('Open tickets (4)', []), id: shortDigest('open') }, values: {} };

  it.each([
    [{ sections: ['Open tickets (12)'] }, true],
    [{ sections: ['This week', 'Open tickets'] }, true],
    [{ sections: [] }, true],
    [{ sections: ['To do'], sectionId: 'open' }, true],
    [{ sections: ['To do'] }, false],
    [{ sections: ['Closed tickets'] }, false],
    [{ sections: ['Tickets'], headings: ['Open tickets', 'Tickets'] }, false],
  ])('is the same for %j: %s', (facts, same) => {
    expect(differenceInPlace(check, live(facts)) === undefined).toBe(same);
  });
});

describe('a list', () => {
  const listing = (...rows) => ({
    texts: rows.flatMap((cells, row) => cells.map((text) => ({ text, kind: 'text', records: [row] }))),
    records: rows.map(() => 0),
  });

  it.each([
    [[['Oak', 'tree']], 'exact'],
    [[['Holm oak', 'tree']], 'partial'],
    [[['Ash', 'tree']], 'others'],
    [[['No data']], 'nothing'],
  ])('of %j has found for "Oak": %s', (rows, finding) => {
    expect(findingOf(listing(...rows), 'Oak')).toBe(finding);
  });

  it('lists a record’s title or its own value, and not what records share', () => {
    const content = listing(['Oak', 'Q-1', 'tree'], ['Ash', 'F-2', 'tree']);
    expect(['Oak', 'F-2', 'tree', 'Elm'].filter((value) => isListed(content, value))).toEqual(['Oak', 'F-2']);
  });
});
