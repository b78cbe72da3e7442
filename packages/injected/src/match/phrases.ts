// Finds the one element that some plain words name, for the rules. It never guesses.
import type { Action, FindOptions, Miss, Named, Phrase } from '@engram/protocol';
import { familyOf, isFieldRole, kinOf } from '@engram/protocol';
import { fold, spelledAlike, words } from '@engram/protocol/text';
import { CHOOSE_VERB, LABEL_PADDING } from '@engram/protocol/words';
import { handleOf, inWords } from '../handles.js';
import { accessibleName } from '../read/accessible-name.js';
import { aliasesOf, excerptsOf, isUnlabelled, nameOf, opensList, stemOf, suggests } from '../read/names.js';
import { ANY_CONTROL, isControl, isSelect, labelsOf, roleOf, targetRole } from '../read/roles.js';
import { checkedState, isDisabled } from '../read/state.js';
import { isInert, isVisible, preferNotInert } from '../read/visibility.js';
import { isBoilerplate } from '../structure/sections.js';
import { closest, lineage, queryAll } from '../tree.js';
import { isHeadingLike, isInClickable, queryByRole } from './candidates.js';
import { swapsUnit } from './contrasts.js';
import { ambiguous, columnsSeen, controlsSeen, miss, nearestOwner, ownersSeen, revealerOf } from './misses.js';
import { recordsCalled } from './results.js';
import { submitters } from './submit.js';
import { interchangeable } from './twins.js';
import { scoped } from './within.js';

const PRESSED = ['button', 'link', 'tab', 'menuitem', 'treeitem', 'option', 'checkbox', 'radio'];
const ENTERED = ['textbox', 'combobox', 'slider', 'file'];
const ANYTHING = [PRESSED, ENTERED, ['text']];

/** For each action, the families that its words may mean: the likeliest group first. */
const GROUPS: Partial<Record<Action, string[][]>> = {
  fill: [['textbox', 'slider'], ['combobox']],
  select: [['combobox', 'textbox'], ['button'], ['text']],
  check: [
    ['checkbox', 'radio'],
    ['button', 'option'],
  ],
  uncheck: [
    ['checkbox', 'radio'],
    ['button', 'option'],
  ],
  upload: [['file'], ['button', 'link'], ['text']],
  press: [ENTERED, PRESSED],
  scroll: [[...PRESSED, ...ENTERED], ['text']],
};

const NAME_GRADES: readonly ((element: Element, name: string) => boolean)[] = [
  (element, name) => nameOf(element) === name,
  (element, name) => spelledAlike(nameOf(element), name),
  (element, name) => [stemOf(element), ...aliasesOf(element)].some((alias) => spelledAlike(alias, name)),
  (element, name) => {
    if (!isFieldRole(targetRole(element))) return excerptsOf(element).some((excerpt) => spelledAlike(excerpt, name));
    const bare = (text: string): string => words(text).join(' ').replace(LABEL_PADDING, '');
    // Taking off the padding takes the signs of a unit with it.
    return [nameOf(element), ...aliasesOf(element)]
      .filter((label) => !swapsUnit(name, label))
      .some(
        (label) =>
          fold(bare(label)) === fold(name) ||
          fold(
            words(label)
              .join(' ')
              .replace(/ (?:required|optional)$/, ''),
          ) === fold(name),
      );
  },
];

function groupsFor({ role, action }: Phrase): string[][] {
  const groups = GROUPS[action] ?? ANYTHING;
  if (!role) return groups;
  const allowed =
    role === 'field'
      ? [...ENTERED, 'checkbox']
      : role === 'combobox'
        ? ['combobox', 'textbox', 'button', 'text']
        : role === 'checkbox'
          ? ['checkbox', 'button']
          : kinOf(role);
  const own = groups.some((group) => group.includes(role)) ? [[role]] : [];
  return [
    ...own,
    ...groups.map((group) => group.filter((family) => allowed.includes(family) && family !== role)),
  ].filter((group) => group.length > 0);
}

function suits(element: Element, { action, role: asked }: Phrase): boolean {
  const role = roleOf(element);
  // Text that only stands beside a field is a thing of its own to click.
  const isUnnamed = action === 'click' ? isUnlabelled(element) : isFieldRole(role) && !accessibleName(element);
  if (!GROUPS[action] && !asked && isUnnamed) return false;
  if (action === 'check' || action === 'uncheck') return checkedState(element) !== undefined;
  // Opening something that is no dropdown would be a wrong action.
  if (action === 'select' && !element.matches('select,input[type=date],input[type=time]')) {
    return familyOf(role) === 'textbox'
      ? suggests(element)
      : opensList(element) || (role === 'button' && CHOOSE_VERB.test(nameOf(element)));
  }
  // An open list is labelled like the field that opened it.
  if (role === 'listbox' && element.id)
    return !queryAll('[aria-controls],[aria-owns]').some(
      (other) =>
        [other.getAttribute('aria-controls'), other.getAttribute('aria-owns')].includes(element.id) && isVisible(other),
    );
  return true;
}

/** Text that names a group of choices or a drop zone stands for the control in it. */
function controlFor(text: Element, action: Action): Element | undefined {
  const label = closest(text, 'label') as HTMLLabelElement | undefined;
  if (label?.control && labelsOf(label.control).includes(label) && isVisible(label.control)) return label.control;
  if (action !== 'upload') return text;
  const zone = lineage(text)
    .slice(0, 4)
    .find((at) => queryAll('input[type=file]', at).length > 0);
  const inputs = zone ? queryAll('input[type=file]', zone) : [];
  return inputs.length === 1 && inputs.every(isVisible) ? inputs[0] : text;
}

interface Reading {
  elements: Element[];
  rank: number;
  hidden: Element[];
  ownerMissing: boolean;
}

const RANKS_PER_GROUP = 8;

function read(phrase: Phrase): Reading {
  const reading: Reading = { elements: [], rank: Infinity, hidden: [], ownerMissing: phrase.within.length > 0 };
  let loose = false;
  const inScope = (elements: Element[]): Element[] =>
    phrase.within.toReversed().reduce((left, within, index) => {
      const result = scoped(within, left, {
        nested: index < phrase.within.length - 1,
        named: phrase.name !== undefined,
      });
      if (result.exists && index === phrase.within.length - 1) reading.ownerMissing = false;
      loose ||= result.loose && result.elements.length > 0;
      return result.elements;
    }, elements);

  const { action, name, ordinal, noun, option } = phrase;
  if (noun !== undefined)
    return { ...reading, elements: recordsCalled(noun, ordinal ?? 0, inScope), rank: RANKS_PER_GROUP * 4 };
  if (option !== undefined) {
    const offering = queryByRole('combobox').filter(
      (list) => isSelect(list) && isVisible(list) && [...list.options].some(({ label }) => spelledAlike(label, option)),
    );
    return { ...reading, elements: inScope(offering), rank: 1 };
  }
  // With no name, only the very role that was asked for will do.
  const groups = name === undefined ? groupsFor(phrase).slice(0, 1) : groupsFor(phrase);
  for (const [groupIndex, group] of groups.entries()) {
    const members =
      group.length === 1
        ? queryByRole(group[0] as string)
        : queryAll(ANY_CONTROL).filter((element) => group.includes(familyOf(roleOf(element))));
    for (const [grade, named] of NAME_GRADES.slice(
      0,
      name === undefined ? 1 : group === ENTERED && !GROUPS[action] ? 2 : undefined,
    ).entries()) {
      const matching = members.filter(
        (element) =>
          (name === undefined || named(element, name)) &&
          suits(element, phrase) &&
          isDisabled(element) !== phrase.enabled,
      );
      if (matching.length === 0) continue;
      let elements = preferNotInert(inScope(matching.filter(isVisible)), (element) => element);
      if (group.includes('text'))
        elements = [
          ...new Set(
            (elements.some(isInClickable) ? elements.filter(isInClickable) : elements).flatMap(
              (text) => controlFor(text, action) ?? [],
            ),
          ),
        ];
      // With one field called Name, "the first name field" is more likely a field that is missing.
      const misread =
        name !== undefined && elements.length === 1 && ENTERED.includes(familyOf(roleOf(elements[0] as Element)));
      if (ordinal !== undefined)
        elements = misread || -ordinal > elements.length ? [] : elements.slice(ordinal).slice(0, 1);
      const rank =
        (phrase.handicap ?? 0) +
        groupIndex * RANKS_PER_GROUP +
        grade +
        (loose || name === undefined || ordinal !== undefined ? 2 : 0);
      // What is out of play behind a dialog gives way to anything in it.
      if (elements.length > 0 && !elements.every(isInert)) return { ...reading, elements, rank };
      if (elements.length > 0 && reading.elements.length === 0) Object.assign(reading, { elements, rank });
      if (reading.hidden.length === 0) reading.hidden = inScope(matching.filter((element) => !isVisible(element)));
    }
  }
  if (reading.ownerMissing && reading.elements.length === 0) inScope(queryAll(ANY_CONTROL).filter(isVisible));
  return reading;
}

function findSubmitter(): Named | Miss {
  const { buttons, forms, sure } = submitters();
  const [button] = buttons;
  const rank = sure ? 0 : 2;
  if (!button) return miss('not_found', ['No form that could be meant has a submit button. Name the button to click.']);
  if (buttons.length > 1) return { ...ambiguous(buttons), rank };
  if (forms > 1)
    return { ...miss('ambiguous', [`${forms} forms could be meant, and one has ${inWords(button)}.`]), rank };
  return { found: true, handle: handleOf(button), label: inWords(button), rank, reading: 0, behind: isInert(button) };
}

/** The element that the phrases name. They are readings of the same words, and must not disagree. */
export function findByPhrase(phrases: Phrase[], { explain }: FindOptions): Named | Miss {
  if (phrases[0]?.submits) return findSubmitter();
  const readings = phrases.map(read);
  const rank = Math.min(...readings.map((reading) => (reading.elements.length > 0 ? reading.rank : Infinity)));
  const best = readings.filter((reading) => reading.elements.length > 0 && reading.rank === rank);
  const elements = [...new Set(best.flatMap((reading) => reading.elements))];
  // Of links to one address, the content's own is the likelier.
  const element = elements.find((each) => !isBoilerplate(each)) ?? elements[0];
  if (element && (elements.length === 1 || interchangeable(elements))) {
    const plain =
      !isControl(element) && !isInClickable(element) ? (isHeadingLike(element) ? 'heading' : 'text') : undefined;
    return {
      found: true,
      handle: handleOf(element),
      label: inWords(element),
      rank,
      reading: readings.indexOf(best[0] as Reading),
      plain,
      behind: isInert(element),
    };
  }
  if (element) return { ...ambiguous(elements), rank };

  const reveal = revealerOf(readings.find((reading) => reading.hidden.length > 0)?.hidden ?? []);
  const [phrase] = phrases;
  const within = phrase?.within[0];
  if (!phrase || !readings[0]?.ownerMissing || !within || reveal.reveal) {
    const families = phrase ? groupsFor(phrase).flat().slice(0, 2) : [];
    const owned = explain && within ? new Set(scoped(within, queryAll(ANY_CONTROL)).elements) : undefined;
    return {
      ...miss(
        'not_found',
        explain ? controlsSeen(families, phrase?.name ?? '', (control) => owned?.has(control) ?? true) : [],
      ),
      ...reveal,
    };
  }
  const columns = explain && within.noun === 'column' ? columnsSeen(within.text ?? '') : [];
  if (columns.length > 0) return miss('owner_missing', columns);
  const controls = explain ? queryAll(ANY_CONTROL).filter(isVisible) : [];
  const same = controls.filter((control) => spelledAlike(nameOf(control), phrase.name ?? ''));
  const holders = (same.length > 0 ? same : controls).map((control) =>
    nearestOwner(control, within.kind !== 'section' && within.kind !== 'dialog'),
  );
  return miss('owner_missing', ownersSeen(holders, within.text ?? ''));
}
