// Tells whether a frame still has the controls that it had when a model ranked them.
import { type Fingerprint, routeOf } from '@engram/protocol';
import { digest, withoutTimes } from '@engram/protocol/text';
import { judgedDigest } from '../match/judged.js';
import { memo } from '../memo.js';
import { givenName } from '../read/accessible-name.js';
import { iconName } from '../read/icons.js';
import { nameOf, stemOf } from '../read/names.js';
import { targetRole } from '../read/roles.js';
import { mask } from '../read/secret-fields.js';
import { checkedState } from '../read/state.js';
import { hasVisibleBox } from '../read/visibility.js';
import { recordOf } from '../structure/containers.js';
import { queryAll, rescan } from '../tree.js';
import { mainHeadingText, titlesOver } from './context.js';
import { inAdvert, skimText, usableElements } from './usable.js';

/** The names of a record's pictures, which say as much of it as its texts do. */
const picturesIn = memo((record: Element): string[] =>
  queryAll('img,[role=img],svg,i', record)
    .filter(hasVisibleBox)
    .flatMap((picture) => givenName(picture) || iconName(picture) || []),
);

function lineFor(element: Element): string {
  const record = recordOf(element);
  const fields = (record?.fields() ?? []).map(({ text }) => withoutTimes(text));
  const pictures = record ? (record.cells ?? [record.element]).flatMap(picturesIn) : [];
  const states = ['aria-expanded', 'aria-selected'].filter((state) => element.getAttribute(state) === 'true');
  const name = withoutTimes(stemOf(element) || nameOf(element));
  return [targetRole(element), name, ...titlesOver(element), ...fields, ...pictures, ...states].join('\t');
}

/** The text is read only if `withContent`, since that is slow on a long page. */
export function fingerprint(withContent: boolean): Fingerprint {
  rescan();
  const lists: string[][] = [];
  const elements = usableElements((items) => {
    const isRecord = (item: Element): boolean => item.localName === items[items.length >> 1]?.localName;
    // A control on its own has no text to skim, so it is read in full.
    const skimmed = new Set(items.filter((item) => isRecord(item) && item.childElementCount > 0));
    lists.push([...skimmed].map((item) => withoutTimes(skimText(item))));
    return items.filter((item) => !skimmed.has(item));
  });
  const lines = [...elements.filter((element) => !inAdvert(element)).map(lineFor), ...lists.flat()];
  const screen = [JSON.stringify(routeOf(location.href)), mainHeadingText()];
  const digestOf = (parts: string[]): string => digest(mask([...screen, ...parts].join('\n')));
  const ticked = elements.filter((element) => checkedState(element) && !inAdvert(element)).map(lineFor);
  return {
    toggles: ticked.length > 0 ? digestOf(ticked.sort()) : '',
    label: digestOf(lines.toSorted()),
    position: digestOf(lines),
    content: withContent ? digestOf([...lines, judgedDigest()]) : '',
  };
}
