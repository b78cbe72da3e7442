// Ranks what a frame offers, from roles, names and owners alone.

import type { ObserveIntent, ScoredElement } from '@engram/protocol';
import { familyOf, isFieldRole } from '@engram/protocol';
import { iconSynonymsOf } from '@engram/protocol/match';
import { mentions, withoutCount } from '@engram/protocol/text';
import { PRIMARY_CLASS } from '@engram/protocol/words';
import { handleOf } from '../handles.js';
import { aliasesOf, isWordless, nameOf } from '../read/names.js';
import { textIn } from '../read/pieces.js';
import { targetRole } from '../read/roles.js';
import { containersOf, recordOf, titleOf } from '../structure/containers.js';
import { isBoilerplate, isDialog, mainHeading } from '../structure/sections.js';
import { TABLE } from '../structure/tables.js';
import { closest, parentOf } from '../tree.js';
import { inAdvert } from './fingerprint.js';
import { having, termsIn, type Want, wantsOf } from './terms.js';
import { glanceAt, LONG_LIST, offers } from './usable.js';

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
/** What a word of the intent counts for, by where the element has it. */
const WORTH = { name: 1, owner: 0.6, page: 0.3 };
/** The parts of a score, when something is asked for. */
const RELEVANCE = { base: 0.25, words: 0.45, wholeName: 0.1, wholeTitle: 0.05, prominence: 0.1, otherKind: -0.15 };

/** What a control that makes a choice is for, whatever its name. */
const CHOOSES = /^(?:checkbox|radio|combobox)$/;

/** One list may not crowd out the rest of the page. */
const MOST_OF_A_LIST = { records: 20, actions: 60 };
/** What follows a long run of siblings is often the button that sends them. */
const TAIL = 3;

function submitterOf(element: Element): Element | null | undefined {
  return (element as HTMLInputElement).form?.querySelector('button:not([type]),[type=submit]');
}

/** What its place adds to an element, or to all that a frame holds. */
export function standingOf(element: Element): number {
  if (closest(element, isDialog)) return PROMINENCE.inDialog;
  if (isBoilerplate(element) || closest(element, 'nav,[role=navigation],[role=menubar]')) return PROMINENCE.inMenus;
  return inAdvert(element) ? PROMINENCE.advert : 0;
}

function prominenceOf(element: Element): number {
  const role = targetRole(element);
  const inRecord = recordOf(element) !== undefined;
  const isPrimary = submitterOf(element) === element || PRIMARY_CLASS.test(element.getAttribute('class') ?? '');
  const kind = isFieldRole(role) ? 'field' : role === 'button' ? 'button' : role === 'text' ? 'plainText' : undefined;
  return (
    PROMINENCE.base +
    standingOf(element) +
    (kind ? PROMINENCE[kind] : 0) +
    (inRecord ? PROMINENCE.inRecord : isPrimary ? PROMINENCE.primary : 0)
  );
}

/** The words that an element goes by, those of what it belongs to, and those of the page around it. */
function wordingOf(element: Element): Record<keyof typeof WORTH, (term: string) => boolean> {
  const name = nameOf(element);
  const record = recordOf(element);
  const owners = containersOf(element).filter(({ certainty: evidence }) => evidence === 'firm');
  const parts = owners.filter(
    ({ kind, isMainHeading: headline }) => !headline && (kind !== 'landmark' || isBoilerplate(element)),
  );
  const submitter = isFieldRole(targetRole(element)) ? submitterOf(element) : undefined;
  const heading = mainHeading(document);
  const purpose = CHOOSES.test(familyOf(targetRole(element))) ? 'filter' : '';
  const fields = record?.fields() ?? [];
  // The Edit button of a row is not a way to delete it.
  const data = fields.filter(({ holder, title }) => title || !closest(holder, 'a,button,[role=button]'));
  return {
    name: having([name, ...aliasesOf(element), ...(isWordless(element) ? iconSynonymsOf(name) : [])].join(' | ')),
    owner: having(
      [
        ...data.map(({ text }) => text),
        ...parts.flatMap((part) => (part.kind === 'landmark' ? part.fields().map(({ text }) => text) : titleOf(part))),
        submitter ? nameOf(submitter) : '',
        closest(element, 'nav,[role=navigation],[role=toolbar]')?.getAttribute('aria-label'),
      ].join(' | '),
    ),
    page: having([heading ? textIn(heading) : '', purpose, ...fields.map(({ column }) => column)].join(' | ')),
  };
}

export function termsMetBy(frame: Element, wish: ObserveIntent): string[] {
  const has = wordingOf(frame);
  return wantsOf(wish).flatMap(({ terms }) => terms.filter((term) => has.name(term) || has.owner(term)));
}

function says(whole: string, part = ''): boolean {
  return mentions(termsIn(whole).join(' '), termsIn(part).join(' '));
}

/** 0 for an element that does not serve the intent. */
function relevanceOf(element: Element, wants: Want[], { text: said, outer = [] }: ObserveIntent): number {
  const has = wordingOf(element);
  const record = recordOf(element);
  const worthOf = (term: string): number => {
    if (has.name(term)) return WORTH.name;
    if (has.owner(term) || outer.includes(term)) return WORTH.owner;
    return has.page(term) ? WORTH.page : 0;
  };

  const scoreFor = ({ terms, required, optional, families }: Want): number => {
    const isOfKind = families.length === 0 || families.includes(familyOf(targetRole(element)));
    if (terms.length === 0) return isOfKind ? prominenceOf(element) : 0;
    const worths = terms.map(worthOf);
    const unmet = terms.filter((term, index) => worths[index] === 0 && !optional.includes(term));
    // A word that a row lacks may be the name of another row.
    const isWanting = record ? unmet.length > 0 : unmet.length * 2 > terms.length;
    const isNear = worths.some((worth) => worth >= WORTH.owner);
    if (isWanting || !isNear || unmet.some((term) => required.includes(term))) return 0;
    // What only stands near the words must have them all, and be of the kind that was asked for.
    if (!worths.includes(WORTH.name) && (unmet.length > 0 || !isOfKind)) return 0;
    return (
      RELEVANCE.base +
      (RELEVANCE.words * worths.reduce((sum, worth) => sum + worth)) / terms.length +
      (says(said, withoutCount(nameOf(element))) ? RELEVANCE.wholeName : 0) +
      (record && says(said, titleOf(record)) ? RELEVANCE.wholeTitle : 0) +
      (isOfKind ? 0 : RELEVANCE.otherKind) +
      RELEVANCE.prominence * prominenceOf(element)
    );
  };
  return Math.max(...wants.map(scoreFor));
}

/** The items that have the intent's rarest words. With no such words, the first ones. */
function likeliest(items: Element[], terms: string[]): Element[] {
  const tests = terms.length > 0 ? items.map((item) => having(glanceAt(item))) : [];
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
function withoutNamesakes<T extends { element: Element }>(rated: T[], said: string): T[] {
  const titles = rated.map(({ element }) => {
    const record = recordOf(element);
    return (record && titleOf(record)) ?? '';
  });
  const named = [...new Set(titles)].filter((title) => title && says(said, title));
  const isNamesake = (title: string): boolean => !says(said, title) && named.some((each) => says(title, each));
  // A record's own title link is in no record.
  const linkText = (element: Element): string => (targetRole(element) === 'link' ? nameOf(element) : '');
  return rated.filter(({ element }, index) => !isNamesake(titles[index] || linkText(element)));
}

/** Keeps the best records of each list, with all their actions. */
function withoutFloods<T extends { element: Element }>(ranked: T[]): T[] {
  const lists = new Map<Element | null, { records: Set<Element>; actions: number }>();
  return ranked.filter(({ element }) => {
    const record = recordOf(element);
    if (!record) return true;
    const parent = closest(record.element, TABLE) ?? parentOf(record.element);
    const list = lists.get(parent) ?? { records: new Set(), actions: 0 };
    lists.set(parent, list);
    const hasRoom = list.records.size < MOST_OF_A_LIST.records && list.actions < MOST_OF_A_LIST.actions;
    if (!list.records.has(record.element) && !hasRoom) return false;
    list.records.add(record.element);
    list.actions++;
    return true;
  });
}

/** The best `most`, best first. Equals keep the page's order. */
export function rank(wish: ObserveIntent | null, most: number): ScoredElement[] {
  const wants = wish ? wantsOf(wish) : [];
  const terms = wants.flatMap((want) => want.terms);
  const rated = offers((items) => likeliest(items, terms))
    .map((element) => ({
      element,
      score: wish && wants.length > 0 ? relevanceOf(element, wants, wish) : prominenceOf(element),
    }))
    .filter(({ score }) => score > 0);
  // Records are chosen by what is asked of them, and otherwise by their order, whatever controls they hold.
  const chosen = withoutFloods(
    wish && terms.length > 0 ? withoutNamesakes(rated, wish.text).sort((a, b) => b.score - a.score) : rated,
  );
  return chosen
    .sort((a, b) => b.score - a.score)
    .slice(0, most)
    .map(({ element, score }) => ({ handle: handleOf(element), score }));
}
