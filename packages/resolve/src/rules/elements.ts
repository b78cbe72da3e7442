// The ways to read the words that name an element. "Sign in button" may be a button called "Sign in", or something
// called "Sign" in a "button". Every reading goes to the page, and only one element may answer.
import type { Phrase, Purpose, Within } from '@engram/protocol';

export type ElementPhrase = Omit<Phrase, 'action'>;
/** What is said of the element itself, and not of where it is. */
type Head = Omit<ElementPhrase, 'within'>;

/** A table in which each of these nouns has one meaning. */
function alike<const T>(meaning: T, nouns: string): Record<string, T> {
  return Object.fromEntries(nouns.split('|').map((noun) => [noun, meaning]));
}

const ROLES: Record<string, string> = {
  ...alike('button', 'button|icon|icon button|menu'),
  ...alike('menuitem', 'menu item|menuitem'),
  ...alike('field', 'field|input|box|input field|picker'),
  ...alike('file', 'file input|file field'),
  ...alike('textbox', 'textbox|text box|text field|textarea|text area|editor'),
  ...alike('combobox', 'dropdown|drop-down|select|combobox|listbox'),
  ...alike('checkbox', 'checkbox|check box|switch|toggle'),
  ...alike('radio', 'radio|radio button'),
  link: 'link',
  tab: 'tab',
  option: 'option',
  slider: 'slider',
};

const PURPOSES: readonly (readonly [RegExp, Purpose])[] = [
  [/^(?:(?:code|text|rich[- ]text) )?editor$/i, 'editor'],
  [/^search (?:box|field|bar|input)$/i, 'search'],
];

/** Nouns that say nothing of the role. */
const VAGUE =
  'item|row|card|tile|entry|text|label|heading|header|image|element|column|list|area|zone|drop zone|panel|section|message|cell';

const KINDS: Record<string, Within['kind']> = {
  ...alike('record', 'row|card|item|list item|entry|tile|result'),
  ...alike('section', 'section|panel|form|fieldset|group|table|list|column|menu|region|area|box'),
  ...alike('dialog', 'dialog|modal|popup'),
  ...alike('landmark', 'header|footer|sidebar|navigation|nav'),
  ...alike('frame', 'frame|iframe'),
};

const ORDINAL_WORDS = ['first', 'second', 'third', 'fourth', 'fifth', 'sixth', 'seventh', 'eighth', 'ninth', 'tenth'];
const ORDINAL = `${ORDINAL_WORDS.join('|')}|last|0*[1-9]\\d*(?:st|nd|rd|th)`;
const longestFirst = (nouns: object): string =>
  Object.keys(nouns)
    .sort((a, b) => b.length - a.length)
    .join('|');
const NOUN = `${longestFirst(ROLES)}|${VAGUE}`;
const KIND = longestFirst(KINDS);
const CALLED = 'named|called|labell?ed|titled|with (?:the )?text|that says';
const PREPOSITION = / (?:in|inside|within|on|of|for|from|under|next to|beside) /gi;
const MOST_CLAUSES = 3;

function ordinalOf(word: string): number {
  if (word === 'last') return -1;
  return /^\d/.test(word) ? Number.parseInt(word, 10) - 1 : ORDINAL_WORDS.indexOf(word);
}

/** The place that an instruction's words give, if they give exactly one. */
export function ordinalIn(text: string): number | undefined {
  const found = text.toLowerCase().match(new RegExp(`\\b(?:${ORDINAL})\\b`, 'g')) ?? [];
  if (found.length === 1) return ordinalOf(found[0] as string);
  if (/\b(?:top|topmost)\b/i.test(text)) return 0;
  return /\b(?:bottom|final)\b/i.test(text) ? -1 : undefined;
}

function match(pattern: string, text: string): string[] | undefined {
  return new RegExp(`^${pattern}$`, 'i').exec(text)?.slice(1);
}

function clausesFor(words: string): Within[] {
  const text = words.replace(/^the /i, '');
  const kindOf = (noun = ''): Within => ({ kind: KINDS[noun.toLowerCase()], noun: noun.toLowerCase() });
  const [ordinal, counted] = match(`(${ORDINAL}) (${KIND})`, text) ?? [];
  if (ordinal && ordinal === ordinal.toLowerCase() && kindOf(counted).kind === 'record')
    return [{ ...kindOf(counted), ordinal: ordinalOf(ordinal) }];
  const [alone] = match(`(${KIND})`, text) ?? [];
  const isOnlyOne = alone && /dialog|frame|landmark/.test(kindOf(alone).kind ?? '');

  const [before, after] = match(`(.+?)(?:['’]s)? (${KIND})`, text) ?? [];
  const [noun, named] = match(`(${KIND}) (?:(?:of|for|with|containing|${CALLED}) )?(.+)`, text) ?? [];
  const titled = (kind: string | undefined, title: string): Within =>
    kindOf(kind).kind === 'landmark' ? { noun: kind, text: title } : { ...kindOf(kind), text: title };
  return [
    ...(isOnlyOne ? [kindOf(alone)] : []),
    ...(before ? [titled(after, before)] : []),
    ...(named ? [titled(noun, named)] : []),
    ...(text.match(PREPOSITION) ? [] : [{ text }]),
    // In "order SO-1004" the code says all. A bare number may be any column's.
    ...(/^\p{Ll}+ (\p{Lu}+-?\d+)$/u.exec(text)?.slice(1) ?? []).map((code): Within => ({ kind: 'record', text: code })),
  ];
}

function roleFor(noun = ''): string | undefined {
  const key = noun.toLowerCase();
  return Object.hasOwn(ROLES, key) ? ROLES[key] : undefined;
}

/** "link called Help", "Help link", the bare noun if it is `definite`, and all of the text as a name. */
function nounReadings(text: string, definite: boolean): Head[] {
  const [leading, called, param] = match(`(${NOUN}) (?:(?:${CALLED}) (.+)|(\\{\\{.+\\}\\}))`, text) ?? [];
  const [name, trailing] = match(`(.+?) (${NOUN})`, text) ?? [];
  const [column] = match('(.+?) column(?: head(?:er|ing))?', text) ?? [];
  const [, thing, sort] = (definite && !name && /^(.+) (\p{Ll}{3,})$/u.exec(text)) || [];
  const purpose = definite ? PURPOSES.find(([noun]) => noun.test(text))?.[1] : undefined;
  return [
    ...(leading ? [{ name: called ?? param, role: roleFor(leading) }] : []),
    ...(name ? [{ name, role: roleFor(trailing) }] : []),
    ...(column ? [{ name: column, purpose: 'header' as const, handicap: 4 }] : []),
    // Tabs are often links, which come before other links of that name.
    ...(name && roleFor(trailing) === 'tab' ? [{ name, role: 'link', sort: 'tab', handicap: 4 }] : []),
    ...(purpose ? [{ purpose, handicap: 2 }] : definite && roleFor(text) ? [{ role: roleFor(text) }] : []),
    { name: text },
    ...(thing ? [{ name: thing, role: 'link', sort, handicap: 30, isWhole: true }] : []),
  ];
}

function headsFor(words: string): Head[] {
  const bare = words.replace(/^(?:the|an?|my) /i, '');
  const [ordinal, rest] = match(`(${ORDINAL}) (.+)`, bare) ?? [];
  const placed =
    ordinal && rest && ordinal === ordinal.toLowerCase()
      ? [
          ...nounReadings(rest, true),
          ...(/^[a-z]+(?: [a-z]+)?$/.test(rest) && !roleFor(rest) ? [{ noun: rest.split(' ').at(-1) }] : []),
        ]
      : [];
  return [
    ...placed.map((head) => ({ ...head, ordinal: ordinalOf(ordinal ?? '') })),
    ...nounReadings(bare, bare !== words),
    ...(bare === words ? [] : [{ name: words }]),
  ];
}

function splits(text: string): [string, string][] {
  // Prepositions may overlap, as in "Sign in in the header".
  return [...text.matchAll(new RegExp(`(?=(${PREPOSITION.source}))`, 'gi'))].map(({ index, 1: word = '' }) => [
    text.slice(0, index),
    text.slice(index + word.length),
  ]);
}

function chainsFor(text: string, room: number): Within[][] {
  const longer =
    room > 1
      ? splits(text).flatMap(([first, rest]) =>
          clausesFor(first).flatMap((clause) => chainsFor(rest, room - 1).map((chain) => [clause, ...chain])),
        )
      : [];
  return [...clausesFor(text).map((clause) => [clause]), ...longer];
}

/** The likeliest reading comes first, and is the one that errors speak of. */
export function readingsOf(text: string): ElementPhrase[] {
  const [owner, owned] = match("(?:the )?(.+?)['’]s (.+)", text) ?? [];
  const readings = [
    ...headsFor(text).map((head) => ({ ...head, within: [] })),
    ...splits(text).flatMap(([head, rest]) =>
      headsFor(head).flatMap((each) => chainsFor(rest, MOST_CLAUSES).map((within) => ({ ...each, within }))),
    ),
    ...(owner && owned && !owner.match(PREPOSITION)
      ? headsFor(owned).map((head) => ({ ...head, within: [{ text: owner }] }))
      : []),
  ];
  const hasPreposition = (words = ''): number => Number(Boolean(words.match(PREPOSITION) && words.includes('{{')));
  const oddness = ({ name, role, within, sort }: ElementPhrase): number =>
    (sort ? 3 : 0) +
    within.reduce((sum, { kind, text: words }) => sum + (kind ? -2 : 1) + hasPreposition(words) * 4, 0) -
    (role ? 0.5 : 0) +
    hasPreposition(name) * 4;
  return readings.toSorted((a, b) => oddness(a) - oddness(b)).slice(0, 40);
}
