// The second tier: plain words that name exactly one element.
import { placeholdersIn } from '@engram/base';
import { type Located, locatePhrase, type Missed, NOT_FOUND } from '@engram/dom';
import { nounFor, ordinalInWords, type Phrase, type Within } from '@engram/protocol';
import { quote, squash } from '@engram/protocol/text';
import type { InstructionContext, ResolvedStep } from '../context.js';
import { type Instruction, naming } from '../instruction.js';
import type { Command } from '../rules/commands.js';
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

function clauseInWords({ noun, text, ordinal }: Within): string {
  return [
    'in the',
    ordinal !== undefined && ordinalInWords(ordinal),
    text !== undefined && quote(text),
    noun ?? (text === undefined ? '' : 'row or section'),
  ]
    .filter(Boolean)
    .join(' ');
}

function inWords({ action, name, role, noun, ordinal, submits, within }: Phrase): string {
  if (submits) return 'submit button';
  const usual =
    { fill: 'field', select: 'dropdown', check: 'checkbox', uncheck: 'checkbox', upload: 'file field' }[
      action as string
    ] ?? 'element';
  const what = [
    ordinal !== undefined && ordinalInWords(ordinal),
    name !== undefined && quote(name),
    noun ?? (role ? nounFor(role) : usual),
  ];
  return [...what, ...within.map(clauseInWords)].filter(Boolean).join(' ');
}

/** A reading that takes a secret for a name is dropped, unless there is no other. */
function usable<T>(readings: T[], phraseOf: (reading: T) => Phrase, instruction: Instruction): T[] {
  const isPlain = ({ name, option, within }: Phrase): boolean =>
    [name, option, ...within.map((clause) => clause.text)]
      .flatMap((text) => placeholdersIn(text ?? ''))
      .every(
        (param) => typeof instruction.params[param] !== 'object' && typeof instruction.params[param] !== 'function',
      );
  const plain = readings.filter((reading) => isPlain(phraseOf(reading)));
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

  const options = usable(command.options, ({ phrase }) => phrase, instruction);
  const element = await find(options.map(({ phrase }) => phrase));
  if (element.miss) return element;
  const to = command.to && (await find(command.to));
  if (to?.miss) return to;
  const { reading, rank, behind } = element.located;
  const { phrase, values } = options[reading] as Command['options'][number];
  return {
    choice: { source: 'rules', action: phrase.action, values, element, to },
    sure: rank <= SURE_RANK && !behind,
    behind,
  };
}
