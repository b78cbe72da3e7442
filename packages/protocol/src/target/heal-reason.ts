import { quote } from '../text/text.js';
import type { OwnerKind } from './target.js';
import { nounFor } from './wording.js';

const PLAIN = {
  spelling: 'the case or punctuation of its name changed',
  counter: 'its counter changed',
  'name-grew': 'its name took in the text beside it',
  'name-shrank': 'part of its name now stands beside it',
  'icon-redrawn': 'its icon was redrawn under the same test id',
  'name-is-title': 'its name is now the title of its row',
  'label-lost': 'the field kept its id and lost its label',
  'key-spelling': 'the case or punctuation of its owner changed',
  'key-moved': 'the key of its owner moved to another column',
  'dialog-inlined': 'its dialog became part of the page',
  'dialog-text': 'the text of its dialog changed',
  'heading-lost': 'the heading over it is gone',
  'heading-reworded': 'the heading over it was reworded',
  'adjacent-text-lost': 'the text beside it is gone',
  zone: 'it moved to another part of the page',
};

/** The element's new name follows each. */
const RENAMED = {
  label: 'it is now labelled',
  icon: 'its icon is now',
  placeholder: 'its placeholder grew to',
  'field-label': 'the field kept its name and type under the label',
  'link-label': 'the link kept its address under the label',
};

const CONTAINER_NOUNS: Partial<Record<OwnerKind, string>> = { item: 'list item', line: 'row', section: 'card' };

/** One way in which the page has changed since a target was learned. */
export type HealReason =
  | { change: keyof typeof PLAIN }
  | { change: keyof typeof RENAMED; name: string }
  | { change: 'role'; from: string; to: string }
  | { change: 'container'; from: string; to: OwnerKind }
  | { change: 'frame'; reasons: HealReason[] };

function reasonInWords(reason: HealReason): string {
  if ('name' in reason) return `${RENAMED[reason.change]} ${quote(reason.name)}`;
  if (reason.change === 'role') return `the ${nounFor(reason.from)} became a ${nounFor(reason.to)}`;
  if (reason.change === 'container') return `its ${reason.from} became a ${CONTAINER_NOUNS[reason.to] ?? reason.to}`;
  if (reason.change === 'frame') return `its frame changed: ${healInWords(reason.reasons)}`;
  return PLAIN[reason.change];
}

export function healInWords(reasons: HealReason[]): string {
  return reasons.map(reasonInWords).join(', and ');
}
