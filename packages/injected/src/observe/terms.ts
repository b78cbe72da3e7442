// Normalises the words of an intent and of a page to terms that can be compared.
import type { ObserveIntent } from '@engram/protocol';
import { mentions, significantWords, squash, words } from '@engram/protocol/text';
import {
  CONTROL_NOUNS,
  conditionsIn,
  PAGE_PART_MODIFIER,
  PHRASE_SYNONYMS,
  QUESTION_FILLER,
} from '@engram/protocol/words';

/** One of the things that an intent asks for: "edit or delete" asks for two. */
export interface Clause {
  terms: string[];
  /** Names, numbers, quoted texts and conditions, which an element must have. */
  required: string[];
  /** Terms that only name a category: the "customer" of "delete a customer". */
  optional: string[];
  families: readonly string[];
}

function withSynonymsUnified(text: string): string {
  return PHRASE_SYNONYMS.reduce((result, [pattern, word]) => result.replace(pattern, word), squash(text));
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
  return words(withSynonymsUnified(text))
    .flatMap((word) => (word.includes('/') ? [word, ...word.split('/').filter(Boolean)] : word))
    .map(stem);
}

/** Whether the text has a term. In a script that has no spaces, it may be anywhere. */
export function termTest(text: string): (term: string) => boolean {
  const terms = new Set(termsIn(text));
  return (term) => terms.has(term) || (/[^\0-\u0dff]/.test(term) && mentions(text, term));
}

function parseClause(text: string, given: string[], isFirst: boolean): Clause {
  const kindsOf = (word: string): readonly string[] => CONTROL_NOUNS.find(([noun]) => noun.test(word))?.[1] ?? [];
  const quoted = given.filter((each) => mentions(text, each)).flatMap((each) => words(withSynonymsUnified(each)));
  const normalised = withSynonymsUnified(text);
  const named = words(
    (isFirst ? normalised.replace(/^[^\s\d]+(?= |$)/, '') : normalised).match(/\S*[\p{Lu}\d@]\S*/gu)?.join(' ') ?? '',
  );
  const remaining = words(normalised).filter((word) => !QUESTION_FILLER.has(word) && !quoted.includes(word));
  const families = remaining.flatMap(kindsOf);
  const plain = remaining.filter((word) => kindsOf(word).length === 0);
  const nouns = significantWords(plain.join(' '));
  const modifiers = [...normalised.toLowerCase().matchAll(PAGE_PART_MODIFIER)].flatMap(([, word = '', next = '']) =>
    plain.includes(word) && nouns.includes(next) ? word : [],
  );
  // The rules cannot compare or exclude, so only an element that itself says "cheapest" or "not" will do.
  const conditions = conditionsIn(normalised).flatMap(words);
  const significant = [...quoted, ...nouns, ...modifiers, ...conditions];
  // "Open" is no filler when it is the only word.
  const chosen = significant.length > 0 || families.length > 0 ? significant : plain.length === 1 ? plain : [];
  const generic = [...normalised.matchAll(/\b(?:an?|any|each|every|all) (\p{Ll}+)/gu)].map(([, word = '']) => word);
  return {
    terms: [...new Set(chosen.map(stem))],
    required: chosen.filter((word) => [...quoted, ...named, ...conditions].includes(word)).map(stem),
    optional: generic.map(stem),
    families,
  };
}

/** None if the intent names nothing, as with "what can I do here". */
export function clausesOf({ text, given }: ObserveIntent): Clause[] {
  const joiner = /,? (?:or|and) |, /i;
  const parts = given.some((each) => joiner.test(each)) ? [text] : text.split(joiner);
  const clauses = parts
    .map((part, index) => parseClause(part, given, index === 0))
    .filter(({ terms, families }) => terms.length + families.length > 0);
  // In "edit or delete Alice", the name applies to both clauses.
  const shared = clauses.at(-1)?.required ?? [];
  return clauses.map((clause) =>
    clause.required.length > 0
      ? clause
      : { ...clause, terms: [...new Set([...clause.terms, ...shared])], required: shared },
  );
}
