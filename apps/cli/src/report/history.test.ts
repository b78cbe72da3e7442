import { expect, it } from 'vitest';
import { healsOf } from './history.js';

/** The heals among revisions that are given oldest first, each as its reason and its value's mark. */
function healsAmong(...revisions) {
  const history = revisions.map(([reason, mark], index) => ({ revision: index + 1, reason, value: { ...mark } }));
  return healsOf({ kind: 'act', history: history.reverse() }).map(({ revision, what }) => [revision, what]);
}

it('knows a heal by its mark, whatever its reason says, and not in the rollback that copies it', () => {
  const mark = { healRevision: 2, heal: 'its role changed' };
  expect(healsAmong(['learned'], ['any words', mark], ['learned'], ['healed again?', mark])).toEqual([[2, mark.heal]]);
});

it('knows the heals of releases that wrote no mark', () => {
  const reasons = [
    'recorded',
    'healed: step 1: its role changed',
    'healed, since its markup was gone',
    'recorded again: the mode is refresh',
    'recorded again: it diverged at its end: no',
    'resumed by the agent: it diverged at its end: no',
    'imported',
  ];
  expect(healsAmong(...reasons.map((reason) => [reason]))).toEqual([
    [6, reasons[5]],
    [5, reasons[4]],
    [3, 'since its markup was gone'],
    [2, 'step 1: its role changed'],
  ]);
});
