// Targets and steps in plain words.

import { quote } from '../text/text.js';
import { ACTION_SPECS } from './actions.js';
import { familyOf } from './families.js';
import type { Owner, Step, Target } from './target.js';

const NOUNS: Record<string, string> = {
  textbox: 'field',
  combobox: 'dropdown',
  radio: 'radio button',
  file: 'file field',
  menuitem: 'menu item',
  treeitem: 'tree item',
  iframe: 'frame',
};

const LANDMARK_NOUNS: Record<string, string> = {
  banner: 'header',
  contentinfo: 'footer',
  complementary: 'sidebar',
  main: 'main content',
  navigation: 'navigation',
};

export function nounFor(role: string): string {
  return NOUNS[familyOf(role)] ?? familyOf(role);
}

export function ownerInWords({ kind, keys }: Pick<Owner, 'kind' | 'keys'>): string {
  const texts = keys.map((key) => quote(key.text)).join(' and ');
  if (kind === 'landmark') return `the ${LANDMARK_NOUNS[keys[0]?.text ?? ''] ?? `${texts} region`}`;
  if (kind === 'column' || kind === 'section' || kind === 'dialog')
    return texts ? `the ${texts} ${kind}` : `the ${kind}`;
  const noun = kind === 'line' ? 'row' : kind;
  return texts ? `the ${noun} for ${texts}` : `its ${noun}`;
}

export function ordinalInWords(index: number): string {
  if (index === -1) return 'last';
  const place = index < 0 ? -index : index + 1;
  const suffix = Math.floor(place / 10) % 10 === 1 ? 'th' : (['st', 'nd', 'rd'][(place % 10) - 1] ?? 'th');
  return index < 0 ? `${place}${suffix} last` : `${place}${suffix}`;
}

/** `"Delete" button in the row for "Alice"`, without an article. */
export function targetInWords({ role, name, owners, place, frames = [] }: Target): string {
  const what = [place && !place.list && ordinalInWords(place.index), name && quote(name), nounFor(role)];
  const where = [
    ...(place?.list ? [`the ${ordinalInWords(place.index)} item of its list`] : []),
    ...owners.filter((owner) => owner.binds || owner.kind === 'dialog').map(ownerInWords),
    ...frames.toReversed().map((frame) => `the ${targetInWords(frame)}`),
  ];
  return [what.filter(Boolean).join(' '), ...where].join(' in ');
}

/** A step, given its element in words. What is typed is never part of it. */
export function stepInWords(action: Step['action'], element = 'the page', to?: string): string {
  return `${ACTION_SPECS[action].verb} ${element}${to ? ` to ${to}` : ''}`;
}
