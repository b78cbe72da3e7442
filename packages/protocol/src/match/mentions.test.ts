import { expect, it } from 'vitest';
import { candidate, container } from '../../test/facts.js';
import { mentionedOwners, mentionedParts } from './mentions.js';

it.each([
  ['a given text', { given: ['Oslo'], name: 'Edit' }, container('row', ['Ann', 'Oslo']), ['Oslo']],
  ['some of a given text', { given: ['Ann'], name: 'Edit' }, container('row', ['Ann Lee']), ['Ann Lee', 'Ann']],
  ['a landmark', { kinds: ['landmark'], name: 'Edit' }, container('landmark', ['Site', 'banner']), ['banner']],
  ['a title that is in the name too', { said: 'edit Bob' }, container('row', ['Bob']), ['Bob']],
  ['a clock time', { said: 'book the 10:30 ferry' }, container('section', ['To Quarry, 10:30']), ['To Quarry, 10:30']],
  [
    'a whole field',
    { said: 'edit the billing address' },
    container('section', ['Billing address']),
    ['Billing address'],
  ],
  ['some words of a title', { said: 'remove Ann' }, container('row', ['Ann Lee']), ['Ann Lee']],
  ['nothing else', { said: 'edit it' }, container('row', ['Ann Lee']), []],
])('an instruction binds %s', (_, hints, shown, expected) => {
  const found = mentionedOwners({
    hints: { said: '', given: [], ...hints },
    name: 'Edit Bob',
    candidate: candidate('Edit Bob', [shown]),
    containers: [shown],
  });
  expect(found.flatMap(({ field, part }) => (part ? [field.text, part] : field.text))).toEqual(expected);
});

it('fixes only the parts of a heading that the instruction gives', () => {
  expect(mentionedParts('Ferry 10:30 (4)', { said: 'the 10:30 ferry', given: [] })).toEqual([0]);
});
