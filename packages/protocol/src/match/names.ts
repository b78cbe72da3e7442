// Does this element have the query's name and role?

import { familyOf, isFieldRole } from '../target/families.js';
import { fold, hasPhrase, isWorded, shortDigest, significantWords, spelledAlike, words } from '../text/text.js';
import { WRITE_VERB } from '../words/controls.js';
import { ICON_SYNONYMS } from '../words/icons.js';
import { LABEL_PADDING, LIMITING_WORD, REVERSING_WORD, SHORTCUT } from '../words/labels.js';
import { TOGGLE_URL } from '../words/urls.js';
import { asksOtherwise, isSaidByMarkup, saysOtherwise, sharesSubject, swapsUnit } from './contrasts.js';
import { allOf, type Evidence, type Rules } from './evidence.js';
import type { Candidate } from './facts.js';
import { type Query, suitsAnyRole, wantsRecord } from './query.js';

export interface Pairing {
  query: Query;
  candidate: Candidate;
}

export function iconSynonymsOf(icon: string): readonly string[] {
  return ICON_SYNONYMS.find((synonyms) => synonyms.includes(icon.toLowerCase())) ?? [];
}

/**
 * Whether nothing says that a field asks for what the query's did. A form may put another question under the same
 * `name`, so one of its labels must keep a word and swap none, or its markup must say what the old label said.
 */
export function isOtherField({ query: { role, name, look }, candidate }: Pairing): boolean {
  if (!isFieldRole(role)) return false;
  const { formName, type, id } = candidate;
  const markup = [formName, type, type === 'tel' ? 'phone' : undefined, candidate.isUnlabelled ? id : undefined];
  const labels = [candidate.name, ...candidate.aliases];
  const isKept = (label: string): boolean =>
    label === name || (sharesSubject(name, label) && !asksOtherwise(name, label));
  if (labels.some(isKept) || look?.aliases?.includes(candidate.name)) return false;
  return !isSaidByMarkup(name, markup) || swapsUnit(name, candidate.name);
}

/** The words that `long` has before or after `short`, ignoring counters. */
function extraWords(short: string, long: string): string[] | undefined {
  const [a = [], b = []] = [short, long].map((text) => words(text.replace(/\s*\(\d+\)/, '')));
  if (a.length === 0 || b.length <= a.length) return undefined;
  const isShort = (part: string[]): boolean => fold(part.join(' ')) === fold(a.join(' '));
  if (isShort(b.slice(0, a.length))) return b.slice(a.length);
  return isShort(b.slice(-a.length)) ? b.slice(0, -a.length) : undefined;
}

export function hasName({ role, name, alias, loose, place, phrase }: Query, candidate: Candidate): boolean {
  if (role === 'cell') return candidate.headers?.at(-1)?.some((header) => spelledAlike(header, name)) ?? false;
  if (place?.list?.seat || (phrase && phrase.name === undefined)) return true;
  if (alias && name === '') return candidate.isUnlabelled;
  const isSame = (other: string): boolean => (loose ? spelledAlike(other, name) : other === name);
  if (alias) return [candidate.name, candidate.stem, ...candidate.aliases, ...candidate.excerpts].some(isSame);
  return (loose || candidate.mayBeNamed(name)) && isSame(candidate.name);
}

// The ways in which a name may match, strongest first. `Look.shared` stores these ids.

const SAME: Rules<Pairing> = {
  name: ({ query, candidate }) => hasName(query, candidate) && 'exact',
};

const RESPELLED: Rules<Pairing> = {
  spelling: ({ query: { name }, candidate }) =>
    name !== '' && spelledAlike(candidate.name, name) && { change: 'spelling' },
};

const RELABELLED: Rules<Pairing> = {
  counter: ({ query: { name, look }, candidate }) =>
    name !== '' &&
    (look?.stem !== undefined || candidate.stem !== candidate.name) &&
    spelledAlike(candidate.stem, look?.stem ?? name) && { change: 'counter' },

  /** The name is now one of the element's other labels, or one of those has become its name. */
  alias({ query, candidate }) {
    const { name, aliases, isWordless } = candidate;
    const isAlias = aliases.some((alias) => spelledAlike(alias, query.name));
    if (query.phrase) return isAlias && 'weak';
    const isSameIcon = isWordless && iconSynonymsOf(query.name).some((word) => word === name || aliases.includes(word));
    const contradicts = (): boolean =>
      !isWordless &&
      isWorded(query.name) &&
      (saysOtherwise(query.name, name) || (isFieldRole(query.role) && !query.alias && asksOtherwise(query.name, name)));
    const wasAlias = query.look?.aliases?.some((alias) => spelledAlike(alias, name));
    return query.name !== '' && (wasAlias || isSameIcon || (isAlias && !contradicts())) && { change: 'label', name };
  },
};

/** Only an instruction may leave out some of a name. */
const ABRIDGED: Rules<Pairing> = {
  excerpt: ({ query, candidate }) => candidate.excerpts.some((excerpt) => spelledAlike(excerpt, query.name)) && 'weak',

  shortcut: ({ query, candidate }) =>
    [candidate.name, ...candidate.aliases].some(
      (label) => SHORTCUT.test(label) && spelledAlike(label.replace(SHORTCUT, ''), query.name),
    ) && 'weak',

  padding({ query, candidate }) {
    const isPadded = (label: string): boolean =>
      [LABEL_PADDING, / (?:required|optional)$/].some(
        (padding) => fold(words(label).join(' ').replace(padding, '')) === fold(query.name),
      );
    const labels = isFieldRole(candidate.role) ? [candidate.name, ...candidate.aliases] : [];
    // Splitting a label into words drops the sign of its unit.
    return labels.some((label) => isPadded(label) && !swapsUnit(query.name, label)) && 'weak';
  },
};

const reverses = (word: string): boolean => LIMITING_WORD.test(word) || REVERSING_WORD.test(word);

/**
 * A part stands for a label only if the rest cannot turn it into something else. What a button does is in its first
 * words, and one of those alone is too little: "Delete" is not "Delete account".
 */
const PARTIAL: Rules<Pairing> = {
  part({ query, candidate }) {
    const isField = isFieldRole(candidate.role);
    const part = words(query.name);
    const isDistinctive = (label: string): boolean => {
      const all = words(label);
      const at = all.findIndex((_, from) => part.every((word, index) => all[from + index] === word));
      if (at < 0 || (!isField && (at > 0 || part.length < 2))) return false;
      const rest = all.toSpliced(at, part.length);
      const changesMeaning = (word: string): boolean =>
        candidate.isToggle
          ? reverses(word)
          : LIMITING_WORD.test(word) || (!isField && /^(?:and|then|or)$|\d/.test(word));
      return !rest.some(changesMeaning) && !swapsUnit(query.name, label);
    };
    const labels = candidate.isUnlabelled ? [] : [candidate.name];
    return significantWords(query.name).length > 0 && labels.some(isDistinctive) && 'weak';
  },
};

/** Only a heal may accept another name, on the evidence of how the element looked. */
const RENAMED: Rules<Pairing> = {
  beside({ query: { name, look, owners }, candidate }) {
    const stoodBeside = (word: string): boolean =>
      look?.beside?.includes(shortDigest(word)) ||
      owners.some(
        (owner) => (wantsRecord(owner) || owner.binds) && owner.keys.some(({ text }) => hasPhrase(text, word)),
      );
    if (extraWords(name, candidate.name)?.every(stoodBeside)) return { change: 'name-grew' };
    const lost = extraWords(candidate.name, name);
    return lost?.every((word) => candidate.wordsBeside.includes(word)) && { change: 'name-shrank' };
  },

  /** Two pictures that both have names, or that are both only drawings, may be the two faces of a toggle. */
  picture: ({ query: { look }, candidate }) =>
    look?.picture !== undefined &&
    look.testId !== undefined &&
    look.testId === candidate.testId &&
    ![undefined, look.picture].includes(candidate.picture) && { change: 'icon-redrawn' },

  /** The element answers to the word by which the instruction called an icon. */
  called({ query: { look }, candidate }) {
    if (look?.called === undefined) return undefined;
    const { name } = candidate;
    const meant = [look.called, ...iconSynonymsOf(look.called)];
    const answers = candidate.isWordless
      ? [name, ...candidate.aliases].some((label) => meant.includes(label.toLowerCase())) ||
        meant.some((word) => hasPhrase(candidate.iconName, word))
      : words(name)[0] === look.called && !candidate.showsText && !saysOtherwise(look.called, name);
    return answers && { change: 'icon', name };
  },

  longer: ({ query, candidate: { name, placeholder } }) =>
    familyOf(query.role) === 'textbox' &&
    words(query.name).length > 1 &&
    placeholder === name &&
    name.startsWith(`${query.name} `) &&
    !saysOtherwise(query.name, name) && { change: 'placeholder', name },

  row: ({ query: { name }, candidate }) =>
    candidate.name !== name &&
    candidate.isUnlabelled &&
    candidate.record?.title === name && { change: 'name-is-title' },

  unlabelled({ query, candidate }) {
    const { name, look } = query;
    const asksAnother = (): boolean =>
      candidate.name !== '' &&
      candidate.name === candidate.placeholder &&
      (asksOtherwise(name, candidate.name) || isOtherField({ query, candidate }));
    const isBare = candidate.isUnlabelled && candidate.adjacentText === undefined;
    return (
      look?.id === candidate.id && look.tag === candidate.tag && isBare && !asksAnother() && { change: 'label-lost' }
    );
  },

  /** It had no name of its own, and still stands beside the text by which it was known. */
  labelled: ({ query: { name, look }, candidate }) =>
    look?.informal &&
    isFieldRole(candidate.role) &&
    candidate.hasAccessibleName &&
    candidate.adjacentText === name &&
    (look.id === candidate.id || (look.field !== undefined && look.field === candidate.formName)) && {
      change: 'label',
      name: candidate.name,
    },

  field: ({ query, candidate }) =>
    query.look?.field !== undefined &&
    query.look.field === candidate.formName &&
    query.look.type === candidate.type &&
    !isOtherField({ query, candidate }) &&
    !saysOtherwise(query.name, candidate.name) &&
    !asksOtherwise(query.name, candidate.name) && { change: 'field-label', name: candidate.name },

  href: ({ query: { name, look }, candidate }) =>
    look?.href !== undefined &&
    look.href === candidate.href &&
    !TOGGLE_URL.test(look.href) &&
    !saysOtherwise(look.stem ?? name, candidate.stem) && { change: 'link-label', name: candidate.name },
};

const NAME_GRADES = [SAME, RESPELLED, RELABELLED, ABRIDGED, PARTIAL];
const HEAL_FORMS: Rules<Pairing> = { ...SAME, ...RESPELLED, ...RELABELLED, ...RENAMED };

/** Whether a form rests on so little that the element's surroundings must be as they were. A link's URL says enough. */
export function isSlightForm({ rule }: Evidence): boolean {
  return rule in RENAMED && rule !== 'href';
}

/** Lower is stronger. -1 for evidence that is not about a name. */
export function rankOfForm({ rule }: Evidence): number {
  return Object.keys(HEAL_FORMS).indexOf(rule);
}

const currenciesIn = (text: string): string => (text.match(/\p{Sc}/gu) ?? []).join('');

/** Is it the sort of element that was learned? */
const TARGET_ROLE_RULES: Rules<Pairing> = {
  /** Plain text does not stand in for a control, or for text that could be clicked. */
  'plain-text': ({ query: { role, look }, candidate }) =>
    candidate.role === 'text' &&
    role !== 'cell' &&
    (role !== 'text' || look?.type === 'clickable') &&
    !candidate.isInClickable &&
    'veto',

  /** Nor does a heading stand in for a list's item. */
  'heading-text': ({ query: { role, look }, candidate }) =>
    role === 'text' && look && look.type === undefined && candidate.isHeadingLike && !candidate.isInClickable && 'veto',

  /** A parameter's new value may be anywhere on the page. Only text in the same tag is the same sort of thing. */
  'other-tag': ({ query: { role, look, otherValues }, candidate }) =>
    role === 'text' && otherValues && look && look.type !== 'clickable' && look.tag !== candidate.tag && 'veto',

  'no-suggestions': ({ query, candidate }) =>
    familyOf(query.role) === 'combobox' && familyOf(candidate.role) === 'textbox' && !candidate.suggests && 'veto',

  'other-currency': ({ query: { name, tolerance }, candidate }) =>
    tolerance === 'heal' && !['', currenciesIn(candidate.name)].includes(currenciesIn(name)) && 'veto',

  role: ({ query, candidate }) =>
    query.role !== 'cell' &&
    familyOf(candidate.role) !== familyOf(query.role) && { change: 'role', from: query.role, to: candidate.role },
};

/** Can the phrase's action be done to it? */
const PHRASE_ROLE_RULES: Rules<Pairing> = {
  /** Text that only stands beside a field is a thing of its own to click. */
  'unnamed-field'({ query: { phrase }, candidate }) {
    if (!phrase || !suitsAnyRole(phrase)) return undefined;
    if (phrase.action === 'click') return candidate.isUnlabelled && 'veto';
    return isFieldRole(candidate.role) && !candidate.hasAccessibleName && 'veto';
  },

  'no-toggle': ({ query: { phrase }, candidate }) =>
    (phrase?.action === 'check' || phrase?.action === 'uncheck') && !candidate.isToggle && 'veto',

  /** "View order" only looks, and the button "Order" does not. */
  'write-button': ({ query: { phrase }, candidate }) =>
    phrase?.isControl && !phrase.isWhole && candidate.role === 'button' && WRITE_VERB.test(candidate.name) && 'veto',

  /** "Check prices" is not the box of the line "Hide prices". */
  'reversed-toggle'({ query: { phrase }, candidate }) {
    if (!phrase || phrase.name !== undefined || !candidate.isToggle) return undefined;
    const said = phrase.within.map(({ text }) => text ?? '').find((text) => hasPhrase(candidate.name, text));
    return (
      said !== undefined && words(candidate.name).some((word) => reverses(word) && !hasPhrase(said, word)) && 'veto'
    );
  },

  /** Opening something that is no dropdown would be a wrong action. */
  'no-dropdown'({ query: { phrase }, candidate }) {
    if (phrase?.action !== 'select') return undefined;
    if (familyOf(candidate.role) !== 'textbox') return !candidate.opensList && 'veto';
    return candidate.type !== 'date' && candidate.type !== 'time' && !candidate.suggests && 'veto';
  },

  /** An open list is labelled like the field that opened it. */
  'popup-list': ({ query: { phrase }, candidate }) =>
    phrase?.action !== 'select' && candidate.role === 'listbox' && candidate.isPopupList && 'veto',

  'enabled-state': ({ query: { phrase }, candidate }) =>
    phrase?.enabled !== undefined && candidate.isDisabled === phrase.enabled && 'veto',
};

const OTHER_NAME: Evidence[] = [{ rule: 'other-name', verdict: 'veto' }];

/** What the role rules say, and then every form in which the name matches. */
export function judgeName(query: Query, candidate: Candidate): Evidence[] {
  const { tolerance = 0 } = query;
  const pairing = { query, candidate };
  // A cell's text is its value, which says nothing of which cell it is.
  const forms = allOf(
    query.role === 'cell' ? SAME : tolerance === 'heal' ? HEAL_FORMS : (NAME_GRADES[tolerance] ?? SAME),
    pairing,
  );
  if (forms.length === 0) return OTHER_NAME;
  return [...allOf(query.phrase ? PHRASE_ROLE_RULES : TARGET_ROLE_RULES, pairing), ...forms];
}
