// Finds the one element that some plain words name, for the rules. It never guesses.

import type { Action, FindOptions, Miss, Named, Phrase, Within } from '@engram/protocol';
import { familyOf } from '@engram/protocol';
import * as rules from '@engram/protocol/match';
import { spelledAlike } from '@engram/protocol/text';
import { handleOf, inWords } from '../handles.js';
import { filtersList } from '../read/comboboxes.js';
import { nameOf } from '../read/names.js';
import { ANY_CONTROL, isControl, isSelect, labelsOf, roleOf } from '../read/roles.js';
import { isInert, isVisible, preferNotInert } from '../read/visibility.js';
import { isBoilerplate } from '../structure/sections.js';
import { closest, contains, lineage, queryAll } from '../tree.js';
import { isHeadingLike, isInClickable, queryByRole } from './candidates.js';
import { candidateOf, elementIn, PAGE_RIVALS } from './facts.js';
import { ambiguous, columnsSeen, controlsSeen, miss, nearestOwners, ownersSeen, revealerOf } from './misses.js';
import { inRecordAt } from './positions.js';
import { isOfSort, queryByPurpose } from './purposes.js';
import { recordsCalled } from './results.js';
import { submitters } from './submit.js';
import { interchangeable } from './twins.js';

/** What a loose owner, a position or a missing name adds to a rank. */
const LOOSE = 2;

interface InScope {
  elements: Element[];
  /** Whether the page has the innermost owner at all. */
  exists: boolean;
  /** Some clause did not give its owner's whole title. */
  loose: boolean;
}

/** The elements that lie in the owners that the clauses name. `named` says that the phrase names the element too. */
export function inScope(clauses: Within[], elements: Element[], named = false): InScope {
  return clauses.reduceRight<InScope>(
    (outer, clause, at) => {
      if (clause.ordinal !== undefined)
        return { ...inRecordAt(clause.ordinal, clause.noun, outer.elements), loose: true };
      const owner = rules.ownerQueryOf(clause, { nested: at > 0, named });
      const { candidates, exists, loose } = rules.narrowToOwner(owner, outer.elements.map(candidateOf), PAGE_RIVALS);
      return {
        elements: loose && clause.isTitle ? [] : candidates.map(elementIn),
        exists,
        loose: loose || outer.loose,
      };
    },
    { elements, exists: true, loose: false },
  );
}

/** Text that names a group of choices or a drop zone stands for the control in it. */
function controlFor(text: Element, action: Action): Element | undefined {
  const label = closest(text, 'label') as HTMLLabelElement | undefined;
  if (label?.control && labelsOf(label.control).includes(label) && isVisible(label.control)) return label.control;
  if (action !== 'upload') return text;
  const zone = lineage(text, 4).find((at) => queryAll('input[type=file]', at).length > 0);
  const inputs = zone ? queryAll('input[type=file]', zone) : [];
  return inputs.length === 1 && inputs.every(isVisible) ? inputs[0] : text;
}

function controlsFor(texts: Element[], action: Action): Element[] {
  const likely = texts.some(isInClickable) ? texts.filter(isInClickable) : texts;
  return [...new Set(likely.flatMap((text) => controlFor(text, action) ?? []))];
}

/** A dropdown and the field inside it, or a menu item and its link, have one label and are one control. */
function withoutWrappers(elements: Element[]): Element[] {
  const wraps = (outer: Element): boolean =>
    /^(?:combobox|menuitem|tab)$/.test(roleOf(outer)) &&
    elements.some((inner) => inner !== outer && contains(outer, inner));
  return elements.filter((element) => !wraps(element));
}

function atOrdinal(elements: Element[], { name, ordinal }: Phrase): Element[] {
  if (ordinal === undefined) return elements;
  // With one field called Name, "the first name field" is more likely a field that is missing.
  const isMisread =
    name !== undefined && elements.length === 1 && rules.ENTERED.includes(familyOf(roleOf(elements[0] as Element)));
  const element = elements.at(ordinal);
  return element && !isMisread ? [element] : [];
}

interface PhraseMatches {
  elements: Element[];
  rank: number;
  hidden: Element[];
  ownerExists: boolean;
}

function search(phrase: Phrase): PhraseMatches {
  const { action, name, ordinal, noun, option, purpose, sort, within } = phrase;
  const found: PhraseMatches = { elements: [], rank: Infinity, hidden: [], ownerExists: within.length === 0 };
  const narrow = (elements: Element[]): InScope => {
    const scope = inScope(within, elements, name !== undefined);
    found.ownerExists ||= scope.exists;
    return scope;
  };
  if (noun !== undefined) {
    const elements = recordsCalled(noun, ordinal ?? 0, (all) => narrow(all).elements);
    return { ...found, elements, rank: rules.RANKS_PER_GROUP * 4 };
  }
  if (purpose) {
    const elements = atOrdinal(preferNotInert(narrow(queryByPurpose(purpose, name)).elements), phrase);
    return { ...found, elements, rank: (phrase.handicap ?? 0) + LOOSE };
  }
  if (option !== undefined) {
    const offers = (list: Element): boolean =>
      isSelect(list) && isVisible(list) && [...list.options].some(({ label }) => spelledAlike(label, option));
    const { elements } = narrow(queryByRole('combobox').filter(offers));
    return { ...found, elements, rank: 1 };
  }
  for (const { query, families, rank: closeness } of rules.queriesOf(phrase)) {
    // A control that has the whole name is only hidden, or not yet drawn.
    if (query.tolerance === rules.PART.grade && (found.hidden.length > 0 || found.elements.length > 0)) break;
    const members =
      families.length === 1
        ? queryByRole(families[0] as string)
        : queryAll(ANY_CONTROL).filter((element) => families.includes(familyOf(roleOf(element))));
    const named = members.filter((element) => !rules.isVetoed(rules.judgeName(query, candidateOf(element))));
    if (named.length === 0) continue;
    const scope = narrow(named.filter((element) => isVisible(element) && (!sort || isOfSort(element, sort))));
    const shown = withoutWrappers(preferNotInert(scope.elements));
    const elements = atOrdinal(families.includes('text') ? controlsFor(shown, action) : shown, phrase);
    const rank = closeness + (scope.loose || name === undefined || ordinal !== undefined ? LOOSE : 0);
    // What is behind a dialog gives way to anything in it.
    if (!elements.every(isInert)) return { ...found, elements, rank };
    if (elements.length > 0 && found.elements.length === 0) Object.assign(found, { elements, rank });
    if (found.hidden.length === 0) found.hidden = narrow(named.filter((element) => !isVisible(element))).elements;
  }
  if (!found.ownerExists && found.elements.length === 0) narrow(queryAll(ANY_CONTROL).filter(isVisible));
  return found;
}

function namedAt(element: Element, rank: number): Named {
  return {
    found: true,
    handle: handleOf(element),
    label: inWords(element),
    rank,
    reading: 0,
    behind: isInert(element),
    filtersList: filtersList(element) || undefined,
  };
}

function findSubmitter(): Named | Miss {
  const { buttons, forms, sure } = submitters();
  const [button] = buttons;
  const rank = sure ? 0 : 2;
  if (!button) return miss('not_found', ['No form that could be meant has a submit button. Name the button to click.']);
  if (buttons.length > 1) return { ...ambiguous(buttons), rank };
  if (forms > 1)
    return { ...miss('ambiguous', [`${forms} forms could be meant, and one has ${inWords(button)}.`]), rank };
  return namedAt(button, rank);
}

/** Says what the page has instead of the element, or of its owner. */
function missOf(phrase: Phrase | undefined, readings: PhraseMatches[], explain: boolean | undefined): Miss {
  const reveal = revealerOf(readings.find((reading) => reading.hidden.length > 0)?.hidden ?? []);
  const within = phrase?.within[0];
  const lacksOwner = within && !readings[0]?.ownerExists && !reveal.reveal;
  if (!phrase || !explain) return { ...miss(lacksOwner ? 'owner_missing' : 'not_found'), ...reveal };
  const { name = '' } = phrase;
  if (!lacksOwner) {
    const families = rules.roleGroupsOf(phrase).flat().slice(0, 2);
    const owned = within && new Set(inScope([within], queryAll(ANY_CONTROL)).elements);
    const seen = controlsSeen(families, name, (control) => owned?.has(control) ?? true);
    return { ...miss('not_found', seen), ...reveal };
  }
  const { kind, noun, text = '' } = within;
  const columns = noun === 'column' ? columnsSeen(text) : [];
  if (columns.length > 0) return miss('owner_missing', columns);
  const controls = queryAll(ANY_CONTROL).filter(isVisible);
  const same = controls.filter((control) => spelledAlike(nameOf(control), name));
  const owners = nearestOwners(same.length > 0 ? same : controls, kind !== 'section' && kind !== 'dialog');
  return miss('owner_missing', ownersSeen(owners, text));
}

/** The element that the phrases name. They are readings of the same words, and must not disagree. */
export function findByPhrase(phrases: Phrase[], { explain }: FindOptions): Named | Miss {
  if (phrases[0]?.submits) return findSubmitter();
  const readings = phrases.map(search);
  const rank = Math.min(...readings.map((reading) => (reading.elements.length > 0 ? reading.rank : Infinity)));
  const isBest = (reading: PhraseMatches): boolean => reading.elements.length > 0 && reading.rank === rank;
  const elements = [...new Set(readings.filter(isBest).flatMap((reading) => reading.elements))];
  // Of links to one URL, the content's own is the likelier.
  const element = elements.find((each) => !isBoilerplate(each)) ?? elements[0];
  if (!element) return missOf(phrases[0], readings, explain);
  if (elements.length > 1 && !interchangeable(elements)) return { ...ambiguous(elements), rank };
  const plain = isControl(element) || isInClickable(element) ? undefined : isHeadingLike(element) ? 'heading' : 'text';
  return { ...namedAt(element, rank), reading: readings.findIndex(isBest), plain };
}
