// The words of an intent and of a page, brought to one form so that they can be compared.

import type { ObserveIntent } from '@engram/protocol';
import { mentions, significantWords, squash, words } from '@engram/protocol/text';
import { CONTROL_NOUNS, PAGE_PART_MODIFIER, PHRASE_SYNONYMS, QUESTION_FILLER } from '@engram/protocol/words';

/** One of the things that an intent asks for: "edit or delete" asks for two. */
export interface Want {
  terms: string[];
  /** Those that say which one: names, numbers and quoted texts. Nothing without them will do. */
  required: string[];
  /** Those that only say what sort: the "customer" of "delete a customer". */
  optional: string[];
  families: readonly string[];
}

function unified(text: string): string {
  return PHRASE_SYNONYMS.reduce((said, [pattern, word]) => said.replace(pattern, word), squash(text));
}

/** `orders`, `ordering` and `order` are one, and so are `save` and `saving`. */
function stem(word: string): string {
  if (!/^[a-z]{4,}$/.test(word)) return word;
  return word
    .replace(/ies$/, 'y')
    .replace(/(?<!s)s$/, '')
    .replace(/(?<=...)(?:ing|e)$/, '');
}

/** A path's parts count as words too. */
export function termsIn(text: string): string[] {
  return words(unified(text))
    .flatMap((word) => (word.includes('/') ? [word, ...word.split('/').filter(Boolean)] : word))
    .map(stem);
}

/** Gives a test of whether a text has a term. A script with no spaces has it anywhere. */
export function having(text: string): (term: string) => boolean {
  const terms = new Set(termsIn(text));
  return (term) => terms.has(term) || (/[^\0-\u0dff]/.test(term) && mentions(text, term));
}

function wantIn(clause: string, given: string[], isFirst: boolean): Want {
  const kindsOf = (word: string): readonly string[] => CONTROL_NOUNS.find(([noun]) => noun.test(word))?.[1] ?? [];
  const quoted = given.filter((text) => mentions(clause, text)).flatMap((text) => words(unified(text)));
  const said = unified(clause);
  const named = words(
    (isFirst ? said.replace(/^[^\s\d]+(?= |$)/, '') : said).match(/\S*[\p{Lu}\d@]\S*/gu)?.join(' ') ?? '',
  );
  const open = words(said).filter((word) => !QUESTION_FILLER.has(word) && !quoted.includes(word));
  const families = open.flatMap(kindsOf);
  const plain = open.filter((word) => kindsOf(word).length === 0);
  const nouns = significantWords(plain.join(' '));
  const modifiers = [...said.toLowerCase().matchAll(PAGE_PART_MODIFIER)].flatMap(([, word = '', next = '']) =>
    plain.includes(word) && nouns.includes(next) ? word : [],
  );
  const telling = [...quoted, ...nouns, ...modifiers];
  // "Open" is no filler when it is all that was said.
  const chosen = telling.length > 0 || families.length > 0 ? telling : plain.length === 1 ? plain : [];
  const generic = [...said.matchAll(/\b(?:an?|any|each|every|all) (\p{Ll}+)/gu)].map(([, word = '']) => word);
  return {
    terms: [...new Set(chosen.map(stem))],
    required: chosen.filter((word) => quoted.includes(word) || named.includes(word)).map(stem),
    optional: generic.map(stem),
    families,
  };
}

/** None if the intent names nothing, as with "what can I do here". */
export function wantsOf({ text, given }: ObserveIntent): Want[] {
  const joiner = /,? (?:or|and) |, /i;
  const clauses = given.some((each) => joiner.test(each)) ? [text] : text.split(joiner);
  const wants = clauses
    .map((clause, index) => wantIn(clause, given, index === 0))
    .filter(({ terms, families }) => terms.length + families.length > 0);
  // In "edit or delete Alice", both are hers.
  const shared = wants.at(-1)?.required ?? [];
  return wants.map((want) =>
    want.required.length > 0 ? want : { ...want, terms: [...new Set([...want.terms, ...shared])], required: shared },
  );
}
