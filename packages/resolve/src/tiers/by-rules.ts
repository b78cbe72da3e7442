// The second tier: plain words that name exactly one element.

import { fill, placeholdersIn, plainText } from '@engram/base';
import { type Located, locatePhrase, type Missed, NOT_FOUND } from '@engram/dom';
import { type Action, nounFor, ordinalInWords, type Phrase, type Purpose } from '@engram/protocol';
import { quote, squash } from '@engram/protocol/text';
import { TOGGLE_WORDS } from '@engram/protocol/words';
import type { InstructionContext, ResolvedStep } from '../context.js';
import { type Instruction, naming } from '../instruction.js';
import type { Command, Interpretation } from '../rules/readings.js';
import { hintsForPhrase } from './hints.js';

export interface RulesMiss {
  miss: Missed;
  /** The element in words, without an article. */
  wanted: string;
  /** The instruction names an owner, such as a row. */
  owned: boolean;
  /** The exact text of an owner that the page does not have. */
  absentOwner?: string;
}

/** A control's own name, in an owner named by its title. Anything weaker waits for the page to settle. */
const SURE_RANK = 1;

const USUAL_NOUNS: Partial<Record<Action, string>> = {
  fill: 'field',
  select: 'dropdown',
  check: 'checkbox',
  uncheck: 'checkbox',
  upload: 'file field',
};

const PURPOSE_NOUNS: Record<Purpose, string> = {
  search: 'search box',
  editor: 'editor',
  header: 'column header',
  about: 'link',
  page: 'link in a pager',
  next: 'link to the next page',
  previous: 'link to the previous page',
};

function filled(phrase: Phrase, instruction: Instruction): Phrase {
  const text = (template: string | undefined): string | undefined =>
    template === undefined ? undefined : squash(naming(template, instruction));
  return {
    ...phrase,
    name: text(phrase.name),
    option: text(phrase.option),
    within: phrase.within.map((clause) => ({ ...clause, text: text(clause.text) })),
  };
}

function inWords({ action, name, role, purpose, noun, ordinal, submits, within }: Phrase): string {
  if (submits) return 'submit button';
  const words = (place: number | undefined, text: string | undefined, kind: string | undefined): string =>
    [place !== undefined && ordinalInWords(place), text !== undefined && quote(text), kind].filter(Boolean).join(' ');
  const clauses = within.map(({ ordinal, text, noun }) =>
    words(ordinal, text, noun ?? (text === undefined ? '' : 'row or section')),
  );
  const what = words(
    ordinal,
    name,
    noun ?? (purpose ? PURPOSE_NOUNS[purpose] : role ? nounFor(role) : (USUAL_NOUNS[action] ?? 'element')),
  );
  return [what, ...clauses].join(' in the ');
}

/** A reading that takes a secret for a name is dropped, unless there is no other. */
function usable(all: Interpretation[], { params }: Instruction): Interpretation[] {
  const readings = all.filter(({ when }) => {
    const text = when && fill(when.value, (name) => plainText(params[name]) ?? '');
    return !when || TOGGLE_WORDS[when.isOn ? 'on' : 'off'].test(text ?? '');
  });
  const plain = readings.filter(({ phrase: { name, option, within } }) =>
    [name, option, ...within.map((clause) => clause.text)]
      .flatMap((text) => placeholdersIn(text ?? ''))
      .every((param) => typeof params[param] !== 'object' && typeof params[param] !== 'function'),
  );
  return plain.length > 0 ? plain : readings;
}

export async function byRules(
  context: InstructionContext,
  command: Command,
  settled: boolean,
): Promise<{ choice: ResolvedStep; sure: boolean; behind?: boolean } | RulesMiss> {
  const { call, driver, instruction } = context;
  if (command.options.length === 0)
    return { choice: { source: 'rules', action: command.action, values: command.values }, sure: true };

  const find = async (templates: Phrase[]) => {
    const phrases = templates.map((phrase) => filled(phrase, instruction));
    const found = await locatePhrase(call, driver, phrases, { settled, explain: settled });
    if (found.found) {
      const reread = async (): Promise<Located | Missed> => {
        const now = await locatePhrase(call, driver, phrases, { settled });
        return !now.found || (now.reading === found.reading && now.label === found.label) ? now : NOT_FOUND;
      };
      return { located: found, hints: hintsForPhrase(phrases[found.reading] as Phrase), reread };
    }
    const [likeliest] = phrases as [Phrase];
    const index = likeliest.within.findIndex(
      ({ kind, text }, at) => kind && text && /\{\{|\p{Lu}|\d/u.test(templates[0]?.within[at]?.text ?? ''),
    );
    const absentOwner = found.code === 'owner_missing' ? likeliest.within[index]?.text : undefined;
    return { miss: found, wanted: inWords(likeliest), owned: index >= 0, absentOwner };
  };

  const options = usable(command.options, instruction);
  const element = await find(options.map(({ phrase }) => phrase));
  if (element.miss) return element;
  const to = command.to && (await find(command.to));
  if (to?.miss) return to;
  const { reading, rank, behind, filtersList } = element.located;
  const { phrase, values } = options[reading] as Interpretation;
  const sure = rank <= SURE_RANK && !behind;
  const chooses = command.sets && filtersList && phrase.action === 'fill';
  return {
    choice: {
      source: 'rules',
      action: chooses ? 'select' : phrase.action,
      allowsText: chooses || undefined,
      values,
      element,
      to,
      opens: command.opens,
      appends: command.appends,
      isGuess: command.isGuess,
    },
    sure,
    behind,
  };
}
