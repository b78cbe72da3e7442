// The ways in which an element's name or role may change while it stays the same element.
import { familyOf, isFieldRole, isRecordKind, type Look, nounFor, type Target } from '@engram/protocol';
import { fold, hasPhrase, isWorded, quote, shortDigest, spelledAlike, words } from '@engram/protocol/text';
import { TOGGLE_URL } from '@engram/protocol/words';
import { givenName, placeholderOf, tooltipOf } from '../read/accessible-name.js';
import { adjacentLabelOf } from '../read/adjacent-label.js';
import { classNameOf, iconName, markupName, meaningsOf, testIdOf } from '../read/icons.js';
import { aliasesOf, isUnlabelled, isWordless, nameOf, stemOf, suggests } from '../read/names.js';
import { piecesIn, textIn } from '../read/pieces.js';
import { targetRole } from '../read/roles.js';
import { formNameOf, isNumbered, linkUrlOf } from '../read/urls.js';
import { recordOf, titleOf } from '../structure/containers.js';
import { lineage } from '../tree.js';
import { isInClickable } from './candidates.js';
import { asksOtherwise, currenciesIn, saysOtherwise, sharesTerm } from './contrasts.js';

/** The words that stand around the element, nearest first. */
export function wordsBeside(element: Element): string[] {
  for (const ancestor of lineage(element).slice(1, 4)) {
    const pieces = piecesIn(ancestor, 7, (part) => part === element).filter(
      (piece) => !piece.joined && !piece.control && isWorded(piece.text),
    );
    if (pieces.length > 0) return pieces.length > 6 ? [] : pieces.flatMap((piece) => words(piece.text)).slice(0, 24);
  }
  return [];
}

function extraWords(short: string, long: string): string[] | undefined {
  const [a, b] = [words(short), words(long)];
  // Pieces that stood apart may have been run together.
  if (a.length === 0 || b.length <= a.length) return undefined;
  if (fold(b.slice(0, a.length).join(' ')) === fold(short)) return b.slice(a.length);
  return fold(b.slice(-a.length).join(' ')) === fold(short) ? b.slice(0, -a.length) : undefined;
}

/** For a control with no words at all: whether its picture has a name. */
export function pictureOf(element: Element): Look['picture'] {
  if (!isWordless(element) || tooltipOf(element)) return undefined;
  return iconName(element) || givenName(element) ? 'named' : 'drawn';
}

/** Whether the element answers to the word by which an instruction once called an icon. */
function answersTo(called: string, element: Element): boolean {
  const meant = [called, ...meaningsOf(called)];
  const name = nameOf(element);
  if (!isWordless(element)) return !textIn(element, 1) && words(name)[0] === called && !saysOtherwise(called, name);
  const labels = [name, ...aliasesOf(element)];
  return (
    labels.some((label) => meant.includes(label.toLowerCase())) ||
    [iconName(element) || `${markupName(element)} ${classNameOf(element)}`].some((label) =>
      meant.some((word) => hasPhrase(label, word)),
    )
  );
}

function ownTitle(element: Element): string | undefined {
  const record = recordOf(element);
  return record && titleOf(record);
}

interface Form {
  id: string;
  /** Gives the reason, if the element matches in this form. */
  test(target: Target, look: Partial<Look>, element: Element, name: string): string | false | undefined;
}

/** Strongest first. */
const FORMS: readonly Form[] = [
  {
    id: 'name',
    test: (target, _, element, name) =>
      (name === target.name ||
        (target.alias && (target.name === '' ? isUnlabelled(element) : aliasesOf(element).includes(target.name)))) &&
      'same',
  },
  {
    id: 'spelling',
    test: (target, _, __, name) => spelledAlike(name, target.name) && 'the case or punctuation of its name changed',
  },
  {
    id: 'counter',
    test: (target, look, element, name) =>
      (look.stem !== undefined || stemOf(element) !== name) &&
      spelledAlike(stemOf(element), look.stem ?? target.name) &&
      'its counter changed',
  },
  {
    id: 'alias',
    test: (target, look, element, name) => {
      const sameMeaning =
        isWordless(element) &&
        meaningsOf(target.name).some((word) => word === name || aliasesOf(element).includes(word));
      const kept =
        aliasesOf(element).some((alias) => spelledAlike(alias, target.name)) ||
        look.aliases?.some((alias) => spelledAlike(alias, name));
      const contradicts =
        !isWordless(element) &&
        isWorded(target.name) &&
        (saysOtherwise(target.name, name) ||
          (isFieldRole(target.role) && !target.alias && asksOtherwise(target.name, name))) &&
        !look.aliases?.some((alias) => spelledAlike(alias, name));
      return (kept || sameMeaning) && !contradicts && `it is now labelled ${quote(name)}`;
    },
  },
  {
    id: 'beside',
    test: (target, look, element, name) => {
      const [before, now] = [target.name, name].map((text) => text.replace(/\s*\(\d+\)/, '')) as [string, string];
      const keys = target.owners.flatMap((owner) =>
        isRecordKind(owner.kind) || owner.binds ? owner.keys.flatMap((key) => words(key.text)) : [],
      );
      const stoodBeside = (word: string): boolean =>
        look.beside?.includes(shortDigest(word)) === true || keys.includes(word);
      if (extraWords(before, now)?.every(stoodBeside)) return 'its name took in the text beside it';
      return (
        extraWords(now, before)?.every((word) => wordsBeside(element).includes(word)) &&
        'part of its name now stands beside it'
      );
    },
  },
  {
    id: 'picture',
    // Two pictures that both have names, or that are both mere drawings, may be the two faces of a toggle.
    test: (_, look, element) =>
      look.picture !== undefined &&
      look.testId !== undefined &&
      look.testId === testIdOf(element) &&
      ![undefined, look.picture].includes(pictureOf(element)) &&
      'its icon was redrawn under the same test id',
  },
  {
    id: 'called',
    test: (_, look, element, name) =>
      look.called !== undefined && answersTo(look.called, element) && `its icon is now ${quote(name)}`,
  },
  {
    id: 'longer',
    test: (target, _, element, name) =>
      familyOf(target.role) === 'textbox' &&
      words(target.name).length > 1 &&
      placeholderOf(element) === name &&
      name.startsWith(`${target.name} `) &&
      !saysOtherwise(target.name, name) &&
      `its placeholder grew to ${quote(name)}`,
  },
  {
    id: 'row',
    test: (target, _, element, name) =>
      name !== target.name &&
      isUnlabelled(element) &&
      ownTitle(element) === target.name &&
      'its name is now the title of its row',
  },
  {
    id: 'unlabelled',
    test: (target, look, element, name) =>
      look.id !== undefined &&
      look.id === element.id &&
      look.tag === element.localName &&
      isUnlabelled(element) &&
      !adjacentLabelOf(element) &&
      !(name === placeholderOf(element) && asksOtherwise(target.name, name)) &&
      'the field kept its id and lost its label',
  },
  {
    id: 'field',
    test: (target, look, element, name) =>
      look.field !== undefined &&
      look.field === formNameOf(element) &&
      (!isNumbered(look.field) || sharesTerm(target.name, name)) &&
      look.type === (element as HTMLInputElement).type &&
      !saysOtherwise(target.name, name) &&
      !asksOtherwise(target.name, name) &&
      `the field kept its name and type under the label ${quote(name)}`,
  },
  {
    id: 'href',
    test: (target, look, element, name) =>
      look.href !== undefined &&
      look.href === linkUrlOf(element) &&
      !TOGGLE_URL.test(look.href) &&
      !saysOtherwise(look.stem ?? target.name, stemOf(element)) &&
      `the link kept its address under the label ${quote(name)}`,
  },
];

export interface WeakerForm {
  id: string;
  /** Lower is stronger. */
  rank: number;
  /** Empty when name and role are as they were. */
  reasons: string[];
}

/** Every form in which the element matches the target's name and role. */
export function weakerForms(target: Target, element: Element): WeakerForm[] {
  const role = targetRole(element);
  const sameRole = familyOf(role) === familyOf(target.role);
  if (!sameRole && role === 'text' && !isInClickable(element)) return [];
  if (familyOf(target.role) === 'combobox' && familyOf(role) === 'textbox' && !suggests(element)) return [];
  const name = nameOf(element);
  if (currenciesIn(name) !== currenciesIn(target.name) && currenciesIn(target.name) !== '') return [];
  return FORMS.flatMap((form, rank) => {
    const reason =
      target.name === '' && ['spelling', 'counter', 'alias', 'beside'].includes(form.id)
        ? false
        : form.test(target, target.look ?? {}, element, name);
    if (!reason) return [];
    const reasons = [
      ...(sameRole ? [] : [`the ${nounFor(target.role)} became a ${nounFor(role)}`]),
      ...(form.id === 'name' ? [] : [reason]),
    ];
    return { id: form.id === 'name' && !sameRole ? 'role' : form.id, rank, reasons };
  });
}

/** Marks an element as one that was there already, and so is not the target in a new guise. */
export function peerMark(element: Element): string {
  return shortDigest(`${familyOf(targetRole(element))} ${nameOf(element)}`);
}
