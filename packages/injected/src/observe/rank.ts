// Ranks a frame's usable elements without a model, from their roles, names and containers.
import { familyOf, isFieldRole, type ObserveIntent, type ScoredElement, type ScoredFrame } from '@engram/protocol';
import { iconSynonymsOf } from '@engram/protocol/match';
import { mentions, withoutCount } from '@engram/protocol/text';
import { handleOf } from '../handles.js';
import { queryByRole } from '../match/candidates.js';
import { aliasesOf, isWordless, nameOf } from '../read/names.js';
import { textIn } from '../read/pieces.js';
import { targetRole } from '../read/roles.js';
import { containersOf, recordOf, titleOf } from '../structure/containers.js';
import { isBoilerplate, isDialog, mainHeading } from '../structure/sections.js';
import { TABLE } from '../structure/tables.js';
import { closest, parentOf, rescan } from '../tree.js';
import { type Clause, clausesOf, termsIn, termTest } from './terms.js';
import { inAdvert, isInteractable, LONG_LIST, skimText, usableElements } from './usable.js';

/** How much an element stands out, when nothing is asked for. */
const PROMINENCE = {
  base: 0.6,
  inDialog: 0.2,
  primary: 0.15,
  field: 0.08,
  button: 0.05,
  plainText: -0.05,
  inRecord: -0.1,
  inMenus: -0.3,
  advert: -0.35,
};
/** The weight of a term of the intent, by where the element has it. */
const TERM_WEIGHT = { name: 1, owner: 0.6, page: 0.3 };
/** The parts of a score, when something is asked for. */
const RELEVANCE = { base: 0.25, words: 0.45, wholeName: 0.1, wholeTitle: 0.05, prominence: 0.1, otherKind: -0.15 };

/** These answer to the word "filter", whatever their names. */
const FILTER_FAMILIES = /^(?:checkbox|radio|combobox)$/;

/** One list may not crowd out the rest of the page. */
const MOST_PER_LIST = { records: 20, actions: 60 };
/** The last few of a long run of siblings often include the button that submits them. */
const TAIL = 3;

function submitterOf(element: Element): Element | null | undefined {
  return (element as HTMLInputElement).form?.querySelector('button:not([type]),[type=submit]');
}

/** What an element's place in the page adds to its score. */
function placeScore(element: Element): number {
  if (closest(element, isDialog)) return PROMINENCE.inDialog;
  if (isBoilerplate(element) || closest(element, 'nav,[role=navigation],[role=menubar]')) return PROMINENCE.inMenus;
  return inAdvert(element) ? PROMINENCE.advert : 0;
}

function prominenceOf(element: Element): number {
  const role = targetRole(element);
  const inRecord = recordOf(element) !== undefined;
  const isPrimary = submitterOf(element) === element;
  const kind = isFieldRole(role) ? 'field' : role === 'button' ? 'button' : role === 'text' ? 'plainText' : undefined;
  return (
    PROMINENCE.base +
    placeScore(element) +
    (kind ? PROMINENCE[kind] : 0) +
    (inRecord ? PROMINENCE.inRecord : isPrimary ? PROMINENCE.primary : 0)
  );
}

/** Tests for a term in the element's names, in its containers, and in the page around it. */
function termTestsFor(element: Element): Record<keyof typeof TERM_WEIGHT, (term: string) => boolean> {
  const name = nameOf(element);
  const record = recordOf(element);
  const parts = containersOf(element).filter(
    ({ kind, certainty, isMainHeading }) =>
      certainty === 'firm' && !isMainHeading && (kind !== 'landmark' || isBoilerplate(element)),
  );
  const submitter = isFieldRole(targetRole(element)) ? submitterOf(element) : undefined;
  const heading = mainHeading();
  const purpose = FILTER_FAMILIES.test(familyOf(targetRole(element))) ? 'filter' : '';
  const fields = record?.fields() ?? [];
  // The Edit button of a row is not a way to delete it.
  const data = fields.filter(({ holder, title }) => title || !closest(holder, 'a,button,[role=button]'));
  return {
    name: termTest([name, ...aliasesOf(element), ...(isWordless(element) ? iconSynonymsOf(name) : [])].join(' | ')),
    owner: termTest(
      [
        ...data.map(({ text }) => text),
        ...parts.flatMap((part) => (part.kind === 'landmark' ? part.fields().map(({ text }) => text) : titleOf(part))),
        submitter ? nameOf(submitter) : '',
        closest(element, 'nav,[role=navigation],[role=toolbar]')?.getAttribute('aria-label'),
      ].join(' | '),
    ),
    page: termTest([heading ? textIn(heading) : '', purpose, ...fields.map(({ column }) => column)].join(' | ')),
  };
}

/** The usable frames, each with what it adds to the score and the terms of everything in it. */
export function activeFrames(intent: ObserveIntent | null): ScoredFrame[] {
  const wanted = intent ? clausesOf(intent).flatMap(({ terms }) => terms) : [];
  return queryByRole('iframe')
    .filter(isInteractable)
    .map((frame) => {
      const has = intent && termTestsFor(frame);
      const terms = wanted.filter((term) => has?.name(term) || has?.owner(term));
      return { handle: handleOf(frame), score: placeScore(frame), advert: inAdvert(frame), terms };
    });
}

function containsTerms(whole: string, part = ''): boolean {
  return mentions(termsIn(whole).join(' '), termsIn(part).join(' '));
}

/** 0 for an element that does not serve the intent. */
function relevanceOf(element: Element, clauses: Clause[], { text, frameTerms = [] }: ObserveIntent): number {
  const has = termTestsFor(element);
  const record = recordOf(element);
  const weightOf = (term: string): number => {
    if (has.name(term)) return TERM_WEIGHT.name;
    if (has.owner(term) || frameTerms.includes(term)) return TERM_WEIGHT.owner;
    return has.page(term) ? TERM_WEIGHT.page : 0;
  };

  const scoreFor = ({ terms, required, optional, families }: Clause): number => {
    const isOfKind = families.length === 0 || families.includes(familyOf(targetRole(element)));
    if (terms.length === 0) return isOfKind ? prominenceOf(element) : 0;
    const weights = terms.map(weightOf);
    const unmet = terms.filter((term, index) => weights[index] === 0 && !optional.includes(term));
    // A word that a row lacks may be the name of another row.
    const lacksTooMuch = record ? unmet.length > 0 : unmet.length * 2 > terms.length;
    const isNear = weights.some((weight) => weight >= TERM_WEIGHT.owner);
    if (lacksTooMuch || !isNear || unmet.some((term) => required.includes(term))) return 0;
    // An element with none of the terms in its own name must have them all nearby, and be of the kind that was asked for.
    if (!weights.includes(TERM_WEIGHT.name) && (unmet.length > 0 || !isOfKind)) return 0;
    return (
      RELEVANCE.base +
      (RELEVANCE.words * weights.reduce((sum, weight) => sum + weight)) / terms.length +
      (containsTerms(text, withoutCount(nameOf(element))) ? RELEVANCE.wholeName : 0) +
      (record && containsTerms(text, titleOf(record)) ? RELEVANCE.wholeTitle : 0) +
      (isOfKind ? 0 : RELEVANCE.otherKind) +
      RELEVANCE.prominence * prominenceOf(element)
    );
  };
  return Math.max(...clauses.map(scoreFor));
}

/** The items that have the intent's rarest words. With no such words, the first ones. */
function sampleOf(items: Element[], terms: string[]): Element[] {
  const tests = terms.length > 0 ? items.map((item) => termTest(skimText(item))) : [];
  const rarity = terms.map((term) => 1 / tests.filter((has) => has(term)).length);
  const scores = tests.map((has) => terms.reduce((sum, term, at) => sum + (has(term) ? (rarity[at] ?? 0) : 0), 0));
  const best = items
    .map((item, index) => ({ item, score: scores[index] ?? 0 }))
    .sort((a, b) => b.score - a.score)
    .slice(0, LONG_LIST);
  const kept = new Set([...best.map(({ item }) => item), ...items.slice(-TAIL)]);
  return items.filter((item) => kept.has(item));
}

/** Where the intent gives one record's whole title, a longer one is another record: "Lamp Pro" beside "Lamp". */
function withoutLongerTitles<T extends { element: Element }>(scored: T[], intent: string): T[] {
  const titles = scored.map(({ element }) => {
    const record = recordOf(element);
    return (record && titleOf(record)) ?? '';
  });
  const named = [...new Set(titles)].filter((title) => title && containsTerms(intent, title));
  const isLongerTitle = (title: string): boolean =>
    !containsTerms(intent, title) && named.some((each) => containsTerms(title, each));
  // A record's own title link is in no record.
  const linkText = (element: Element): string => (targetRole(element) === 'link' ? nameOf(element) : '');
  return scored.filter(({ element }, index) => !isLongerTitle(titles[index] || linkText(element)));
}

/** Keeps the best records of each list, with all their actions. */
function limitedPerList<T extends { element: Element }>(ranked: T[]): T[] {
  const lists = new Map<Element | null, { records: Set<Element>; actions: number }>();
  return ranked.filter(({ element }) => {
    const record = recordOf(element);
    if (!record) return true;
    const parent = closest(record.element, TABLE) ?? parentOf(record.element);
    const list = lists.get(parent) ?? { records: new Set(), actions: 0 };
    lists.set(parent, list);
    const hasRoom = list.records.size < MOST_PER_LIST.records && list.actions < MOST_PER_LIST.actions;
    if (!list.records.has(record.element) && !hasRoom) return false;
    list.records.add(record.element);
    list.actions++;
    return true;
  });
}

/** The best `most`, best first. Ties keep the page's order. */
export function rank(intent: ObserveIntent | null, most: number): ScoredElement[] {
  rescan();
  const clauses = intent ? clausesOf(intent) : [];
  const terms = clauses.flatMap((clause) => clause.terms);
  const scored = usableElements((items) => sampleOf(items, terms))
    .map((element) => ({
      element,
      score: intent && clauses.length > 0 ? relevanceOf(element, clauses, intent) : prominenceOf(element),
    }))
    .filter(({ score }) => score > 0);
  // Records are chosen by what is asked of them, and otherwise by their order, whatever controls they hold.
  const chosen = limitedPerList(
    intent && terms.length > 0 ? withoutLongerTitles(scored, intent.text).sort((a, b) => b.score - a.score) : scored,
  );
  return chosen
    .sort((a, b) => b.score - a.score)
    .slice(0, most)
    .map(({ element, score }) => ({ handle: handleOf(element), score }));
}
