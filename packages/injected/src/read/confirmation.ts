// Finds the success message of a page that shows it as ordinary text, and not in an alert or a toast.

import { saysWorked } from '@engram/protocol/text';
import { piecesIn } from './pieces.js';
import { isControl } from './roles.js';
import { mask } from './secret-fields.js';
import { hasVisibleBox } from './visibility.js';

const PIECES_READ = 150;
const LONGEST_TEXT = 200;
/** Menus, lists and forms have such words as "Completed" all the time. */
const PERMANENT_CONTENT = 'nav,aside,footer,table,ul,ol,dl,label,legend,[role=navigation],[role=grid],[role=list]';

/** The first line that reports success, and the next if it has a number, such as an order's. */
export function confirmation(): string[] {
  const root = document.querySelector('main') ?? document.body;
  const pieces = root ? piecesIn(root, PIECES_READ, (part) => part.matches(PERMANENT_CONTENT) || isControl(part)) : [];
  const texts = pieces.flatMap(({ text, joined, holder }) =>
    !joined && text.length <= LONGEST_TEXT && hasVisibleBox(holder) ? text : [],
  );
  const at = texts.findIndex(saysWorked);
  if (at < 0) return [];
  return texts.slice(at, at + (/\d/.test(texts[at + 1] ?? '') ? 2 : 1)).map(mask);
}
