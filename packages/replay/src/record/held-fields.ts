// Which fields a click or a key must find as they were set.

import { setsAField } from '../trace/trace.js';
import { type DraftStep, wrote } from './draft.js';

const sends = (draft: DraftStep): boolean => /^(?:click|press)$/.test(draft.action) && wrote(draft);

/** How many steps back each was set. A field that the page reworded is left out, and so is one that has been sent. */
export function holdsOf(draft: DraftStep, drafts: DraftStep[]): number[] | undefined {
  const before = drafts.slice(0, drafts.indexOf(draft));
  const unsent = before.slice(before.findLastIndex(sends) + 1);
  const holds = unsent.flatMap((earlier, index) => {
    const { id, handle } = earlier;
    const isSetAgain =
      handle !== undefined && unsent.slice(index + 1).some((later) => later.handle === handle && setsAField(later));
    const held = id !== undefined && setsAField(earlier) && draft.intactFields?.includes(id) && !isSetAgain;
    return held ? unsent.length - index : [];
  });
  return holds.length > 0 ? holds : undefined;
}
