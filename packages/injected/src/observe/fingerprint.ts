// Tells whether a frame still has the controls that it had when a model ranked them.
import { type Fingerprint, routeOf } from '@engram/protocol';
import { digest, withoutTimes } from '@engram/protocol/text';
import { judgedDigest } from '../match/screens.js';
import { nameOf, stemOf } from '../read/names.js';
import { targetRole } from '../read/roles.js';
import { mask } from '../read/secret-fields.js';
import { recordOf } from '../structure/containers.js';
import { rescan } from '../tree.js';
import { mainHeadingText, titlesOver } from './context.js';
import { inAdvert, skimText, usableElements } from './usable.js';

function lineFor(element: Element): string {
  const fields = (recordOf(element)?.fields() ?? []).map(({ text }) => withoutTimes(text));
  const name = withoutTimes(stemOf(element) || nameOf(element));
  return [targetRole(element), name, ...titlesOver(element), ...fields].join('\t');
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
  return {
    label: digestOf(lines.toSorted()),
    position: digestOf(lines),
    content: withContent ? digestOf([...lines, judgedDigest()]) : '',
  };
}
