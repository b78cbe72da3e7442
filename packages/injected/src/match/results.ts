import { words } from '@engram/protocol/text';
import { RESULT_NOUN } from '@engram/protocol/words';
import { humanised } from '../read/icons.js';
import { piecesIn } from '../read/pieces.js';
import { isControl, roleOf } from '../read/roles.js';
import { isVisible } from '../read/visibility.js';
import { containersOf, titleOf } from '../structure/containers.js';
import { sectionsOf } from '../structure/nesting.js';
import { containerLabel } from '../structure/sections.js';
import { classOf, closest, lineage } from '../tree.js';
import { queryByRole } from './candidates.js';
import { listsOf, recordAt } from './positions.js';

/** "The first result": the main link of a record, in the list that the word fits. */
export function recordsCalled(noun: string, index: number, keep: (elements: Element[]) => Element[]): Element[] {
  const inContent = (element: Element): boolean =>
    isVisible(element) && !closest(element, 'nav,header,footer,aside,[role=navigation]');
  const lists = listsOf(
    keep([...queryByRole('link'), ...queryByRole('option'), ...queryByRole('text')].filter(inContent)),
  );
  const stem = noun.replace(/e?s$/, '');
  const called = lists.filter(({ sample, container }) => {
    if (noun === 'row' ? roleOf(sample) === 'row' : noun === 'item' && roleOf(sample) === 'listitem') return true;
    const marks = [...lineage(sample, 4).map((at) => `${classOf(at)} ${at.id} ${containerLabel(at)}`), roleOf(sample)];
    const heading = sectionsOf(container)[0] ?? containersOf(sample).find((holder) => holder.kind === 'section');
    const said = words(humanised(`${marks.join(' ')} ${titleOf(heading) ?? ''}`));
    return said.some((word) => word.replace(/e?s$/, '') === stem || word === noun);
  });
  const linked = lists.filter(({ sample }) => queryByRole('link', sample).length > 0 || roleOf(sample) === 'link');
  if (called.length === 0 && linked.length === 1 && RESULT_NOUN.test(noun)) called.push(...linked);
  const outermost = called.filter(({ container }) =>
    called.every((other) => other.container === container || !other.container.contains(container)),
  );
  return outermost.flatMap((list) => {
    const record = recordAt(list, index);
    if (!record || isControl(record)) return record ?? [];
    const pieces = piecesIn(record, 12).filter(
      ({ control, joined }) => !joined && (!control || roleOf(control) === 'link'),
    );
    const main =
      pieces.find(({ holder }) => record.contains(closest(holder, 'h1,h2,h3,h4,h5,h6') ?? null)) ??
      pieces.find(({ text }) => /\p{L}/u.test(text));
    return main ? (main.control ?? main.holder) : [];
  });
}
