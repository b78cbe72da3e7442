// What a command may mean, given the words that its form has picked out.
import type { Action, Phrase, Purpose, Within } from '@engram/protocol';
import { readingsOf } from './elements.js';

/** One way to carry out a command. Names and values are templates. */
export interface Interpretation {
  phrase: Phrase;
  values: string[];
  /** It holds only if this template comes to a word for that state. */
  when?: { value: string; isOn: boolean };
}

export interface Command {
  action: Action;
  values: string[];
  /** Empty when the command needs no element. */
  options: Interpretation[];
  /** Where a drag ends. */
  to?: Phrase[];
  /** As in `Step`. */
  opens?: true;
  appends?: true;
  /** The field must end up with the value, so to type it into a dropdown's filter is not enough. */
  sets?: true;
  /** No form fits the words, which may yet be a button's own. */
  isGuess?: true;
}

export const PARAM = '\\{\\{[^{}]+\\}\\}';
/** A reading with this handicap gives way to any control that has the name. */
const LAST_RESORT = 20;

function commandOf(action: Action, phrases: Omit<Phrase, 'action'>[], values: string[] = []): Command {
  return { action, values, options: phrases.map((phrase) => ({ phrase: { ...phrase, action }, values })) };
}

export function on(action: Action, element: string, values: string[] = []): Command {
  return commandOf(action, readingsOf(element), values);
}

/** A command that needs no element. */
export function bare(action: Action, value: string): Command {
  return { action, values: [value], options: [] };
}

export function either(first: Command, ...others: Command[]): Command {
  return { ...first, options: [first, ...others].flatMap(({ options }) => options) };
}

export function byPurpose(purpose: Purpose, name?: string): Command {
  return commandOf('click', [{ purpose, name, within: [] }]);
}

/** "Check Alice" may mean the bare checkbox of her row. */
export function toggling(action: 'check' | 'uncheck', element: string): Command {
  const command = on(action, element);
  const ofRow = command.options.flatMap(({ phrase: { name, within, ordinal, sort } }): Interpretation[] => {
    if (name === undefined || ordinal !== undefined || sort) return [];
    const inRow: Within[] = [{ kind: 'record', text: name }, ...within];
    return [{ phrase: { action, role: 'checkbox', within: inRow, handicap: 4 }, values: [] }];
  });
  return { ...command, options: [...command.options, ...ofRow] };
}

/** "Set Active to {{active}}" may mean a checkbox. */
export function setting(element: string, value: string): Command {
  const toggles = [true, false].flatMap((isOn) =>
    on(isOn ? 'check' : 'uncheck', element).options.map((option) => ({ ...option, when: { value, isOn } })),
  );
  const filling = on('fill', element, [value]);
  return { ...filling, options: [...filling.options, ...toggles], sets: true };
}

export function listOf(text: string): string[] {
  return new RegExp(`^${PARAM}(?:(?:,|,? and) ${PARAM})+$`).test(text)
    ? (text.match(new RegExp(PARAM, 'g')) as string[])
    : [text];
}

/** "Choose Express" may mean a radio button, a checkbox, an option on show, or one in a closed dropdown. */
function choice(text: string): Command {
  const inSelect = readingsOf(text).flatMap(({ name, role, within, ordinal, sort }) =>
    name !== undefined && ordinal === undefined && !sort && (!role || role === 'option')
      ? { phrase: { action: 'select' as const, option: name, within }, values: [name] }
      : [],
  );
  const shown = on('click', text).options.filter(
    ({ phrase }) => !phrase.role || phrase.role === 'option' || phrase.role === 'tab' || phrase.role === 'menuitem',
  );
  return either(on('check', text), {
    action: 'select',
    values: [],
    options: [...inSelect, ...shown.map((option) => ({ ...option, phrase: { ...option.phrase, handicap: 4 } }))],
  });
}

export function selection(text: string): Command {
  const splits = [...text.matchAll(/ (?:in|from|for|as) /gi)].map(({ index, 0: word }) => {
    const values = listOf(
      text.slice(0, index).replace(new RegExp(`^(?:the )?(?:option )?(${PARAM})(?: option)?$`, 'i'), '$1'),
    );
    return on('select', text.slice(index + word.length), values);
  });
  const [first, ...others] = splits;
  return first ? either(first, ...others, choice(text.replace(/ (?:from|as) /i, ' in '))) : choice(text);
}

export function submission(): Command {
  return commandOf('click', [{ submits: true, within: [] }]);
}

/** `scope` is what is to be searched, as in "search the documents for …". */
export function search(scope: string, value: string): Command[] {
  const named: Omit<Phrase, 'action'>[] = scope
    ? [
        { name: `search ${scope}`, within: [] },
        { purpose: 'search', within: [{ kind: 'section', text: scope }] },
      ]
    : [];
  return [
    commandOf('fill', [{ purpose: 'search', within: [], handicap: scope ? 4 : 0 }, ...named], [value]),
    bare('press', 'Enter'),
  ];
}

export function sorting(column: string): Command {
  return either(byPurpose('header', column), on('select', 'Sort by', [column]));
}

/**
 * The words as a button's own, as in "save the page", or their verb as that of a record's button, as in "edit Alice".
 * Only a verb that changes nothing is trusted with more or less than the record's title, since "the Alice comment" is not Alice.
 */
export function asLabel(verb: string, object = ''): Command {
  const noun = object.replace(/^(?:the|this|my|an?) /i, '');
  const isHarmless = /^(?:edit|open|view|show|expand|close)$/i.test(verb);
  const isWholePage = /^(?:changes|page|form)$/i.test(noun) && (isHarmless || /^(?:save|submit|apply)$/i.test(verb));
  const names = [...new Set([`${verb} ${object}`, `${verb} ${noun}`].map((name) => name.trim()))];
  const shorter = isWholePage ? [verb, `${verb} changes`, `${verb} page`] : [];
  const owners =
    isWholePage || !noun
      ? []
      : [noun, ...(isHarmless && noun !== object ? (/^(.+) \p{Ll}+$/u.exec(noun)?.slice(1) ?? []) : [])];
  const phrases = [
    ...names.map((name) => ({ name, within: [] })),
    ...shorter.map((name) => ({ name, within: [], handicap: LAST_RESORT })),
    ...owners.map((text) => ({
      name: verb,
      within: [{ kind: 'record' as const, text, isTitle: !isHarmless }],
      handicap: LAST_RESORT,
    })),
  ];
  return commandOf(
    'click',
    phrases.map((phrase) => ({ ...phrase, isControl: true, isWhole: true })),
  );
}

/** "Open Orders" is a click on what leads there. Plain text may need a double click, or be no way there at all. */
export function opening(verb: string, element: string): Command {
  const places = [element, ...(/^(the .+?) (?:of this )?(?:page|screen|view)$/i.exec(element)?.slice(1) ?? [])];
  const phrases = places
    .flatMap(readingsOf)
    .map((phrase) => ({ ...phrase, isControl: !phrase.role || phrase.sort !== undefined }));
  const [, subject] = /^the \p{Ll}+ about (?:the )?(.+)$/u.exec(element) ?? [];
  const others = [...places.map((place) => asLabel(verb, place)), ...(subject ? [byPurpose('about', subject)] : [])];
  return { ...either(commandOf('click', phrases), ...others), opens: true };
}
