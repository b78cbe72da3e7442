// Which fields must still hold their values when a click or a key is replayed.
import { setsField } from '@engram/protocol';
import { type DraftStep, wrote } from './draft.js';

const sends = (draft: DraftStep): boolean => /^(?:click|press)$/.test(draft.action) && wrote(draft);

/** Each field is given as the number of steps since it was set. One that the page rewrote, or that was submitted, is left out. */
export function holdsOf(draft: DraftStep, drafts: DraftStep[]): number[] | undefined {
  const before = drafts.slice(0, drafts.indexOf(draft));
  const unsent = before.slice(before.findLastIndex(sends) + 1);
  const holds = unsent.flatMap((earlier, index) => {
    const { id, handle } = earlier;
    const isSetAgain =
      handle !== undefined &&
      unsent.slice(index + 1).some((later) => later.handle === handle && setsField(later.action));
    const held = id !== undefined && setsField(earlier.action) && draft.intactFields?.includes(id) && !isSetAgain;
    return held ? unsent.length - index : [];
  });
  return holds.length > 0 ? holds : undefined;
}
