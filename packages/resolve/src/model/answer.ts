// Checks the model's answer against the outline that it was shown. What is wrong goes back as feedback.

import { EngramResolutionError, literal, placeholder, placeholdersIn, plainText } from '@engram/base';
import type { Referent } from '@engram/dom';
import { type CheckResult, confident } from '@engram/llm';
import { ACTION_SPECS, ACTIONS, type Action, type DescribeHints, modifiersIn, nounFor } from '@engram/protocol';
import { quote } from '@engram/protocol/text';
import * as z from '@engram/protocol/zod';
import { tooLongToCompare } from '../errors.js';
import { candidatesSchema, misfit, PICKS } from './candidates.js';
import type { Situation } from './prompt.js';
import { readValue } from './values.js';

export interface PlannedStep {
  action: Action;
  pick: DescribeHints['pick'];
  values: string[];
  /** It types text that the model made up, which cannot be stored. */
  invented: boolean;
  element?: Referent;
  to?: Referent;
}

/** No steps means that the model found nothing. A refusal is final: asking again would only coax a guess. */
export type Plan =
  { steps: PlannedStep[]; more: boolean; lacksElement?: true; already?: boolean } | { refusal: EngramResolutionError };

type RankedRef = { referent: Referent; confidence: number };
type StepTemplates = Pick<PlannedStep, 'values' | 'invented'>;

const scalar = z.union([z.string(), z.number(), z.boolean()]);
const answerSchema = z.object({
  steps: z.array(
    z.object({
      action: z.string(),
      pick: z.nullish(z.enum(PICKS)),
      value: z.nullish(z.union([scalar, z.array(scalar)])),
      candidates: z.nullish(candidatesSchema),
      each: z.nullish(z.boolean()),
    }),
  ),
  more: z.nullish(z.boolean()),
  already: z.nullish(z.boolean()),
});
type AnswerStep = z.output<typeof answerSchema>['steps'][number];

const SYNONYMS: Record<string, Action> = {
  type: 'fill',
  dblclick: 'doubleClick',
  selectoption: 'select',
  choose: 'select',
  key: 'press',
};
const WAYS = ['up', 'down', 'left', 'right', 'top', 'bottom', 'into view'];
/** The roles that can take an action. An action that is not listed suits any. */
const SUITS: Partial<Record<Action, RegExp>> = {
  fill: /box$|^spinbutton$|^slider$/,
  check: /checkbox|radio|switch|button|option/,
  uncheck: /checkbox|switch|button|option/,
};
/** Two candidates this close are a toss-up. */
const MARGIN = 0.1;
const MOST_STEPS = 50;

class Feedback extends Error {}

function inWords({ role, name }: Referent): string {
  return `the ${quote(name)} ${nounFor(role)}`;
}

function lookUp(ref: string | number, { outline }: Situation): Referent {
  const referent = outline.lookUp(String(ref));
  if (referent) return referent;
  const shown = /^[\w#.=[\] -]{1,24}$/.test(String(ref)) ? JSON.stringify(ref) : 'you gave';
  throw new Feedback(
    `The ref ${shown} is not in the outline. Use a ref exactly as it stands there, or give no candidates.`,
  );
}

function valuesOf(action: Action, given: AnswerStep['value'], situation: Situation): StepTemplates {
  const texts = [given ?? []].flat().map(String);
  const { takes } = ACTION_SPECS[action];
  if (takes === 'direction') {
    const way = (texts[0] ?? '').toLowerCase();
    return { values: [WAYS.includes(way) ? way : 'into view'], invented: false };
  }
  if (!takes) return { values: ACTION_SPECS[action].click ? modifiersIn(texts.join('+')) : [], invented: false };
  const parts =
    takes === 'options' || takes === 'files' ? texts.flatMap((text) => text.split('\n')) : texts.slice(0, 1);
  if (parts.length === 0 || (takes !== 'text' && parts.includes('')))
    throw new Feedback(`A ${action} step needs a value.`);
  const read = parts.map((part) => {
    const value = readValue(part, situation.instruction);
    if ('feedback' in value) throw new Feedback(value.feedback);
    // A key or an option is the page's word, and is stored as it is.
    const isWord =
      (takes === 'key' || takes === 'options') && placeholdersIn(value.template).every((name) => name.startsWith('@'));
    return isWord ? { template: literal(part), invented: false } : value;
  });
  const invented = read.some((value) => value.invented);
  if (invented && takes === 'files') throw new Feedback('Upload only a file that the instruction names.');
  return { values: read.map(({ template }) => template), invented };
}

/** A refusal, unless the best of a step's candidates is sure enough and well ahead. */
function doubtAbout(ranked: RankedRef[], floor: number): EngramResolutionError | undefined {
  const [best, ...others] = ranked;
  if (!best) return undefined;
  const seen = ranked.map(({ referent, confidence }) => `${inWords(referent)}, at ${confidence}`);
  if (best.confidence < floor) {
    const summary = `the model was not sure enough of any element (the floor is ${floor})`;
    const remedy = 'Nothing was done. Name the element more exactly, or lower minConfidence.';
    return new EngramResolutionError('low_confidence', summary, { seen, remedy });
  }
  const isClose = ({ referent, confidence }: RankedRef): boolean =>
    referent !== best.referent && best.confidence - confidence < MARGIN - 1e-9;
  if (!others.some(isClose)) return undefined;
  const remedy = 'Nothing was done. Say which one, by its row, its section or its place.';
  return new EngramResolutionError('ambiguous', 'the model found several elements that fit equally', { seen, remedy });
}

/** Which elements match is a judgement of content, whatever the model calls it. */
function oneForEach(step: AnswerStep): AnswerStep[] {
  if (!step.each || !step.candidates?.length) return [step];
  const distinct = new Map(step.candidates.map((candidate) => [candidate.ref, candidate]));
  return [...distinct.values()].map((candidate) => ({ ...step, pick: 'content', candidates: [candidate] }));
}

function plan(answer: z.output<typeof answerSchema>, situation: Situation, floor: number): Plan {
  const given = answer.steps.flatMap(oneForEach);
  if (given.length > MOST_STEPS) throw new Feedback(`Give at most ${MOST_STEPS} steps, and set more to true.`);
  const read = given.map((step) => {
    const spelt = step.action.toLowerCase().replace(/[^a-z]/g, '');
    const action = ACTIONS.find((each) => each.toLowerCase() === spelt) ?? SYNONYMS[spelt];
    if (!action) throw new Feedback(`An action is not one of ${ACTIONS.join(', ')}.`);
    const candidates = step.candidates?.map((each) => ({ ...each, referent: lookUp(each.ref, situation) })) ?? [];
    return { step, action, candidates };
  });
  // Half an instruction is worse than none: "choose Express, then submit" must not just submit.
  if (read.some(({ action, candidates }) => candidates.length === 0 && action !== 'press' && action !== 'scroll'))
    return { steps: [], more: false, lacksElement: true };

  const steps: PlannedStep[] = [];
  for (const { step, action, candidates } of read) {
    const ranked = confident(candidates, 0);
    const refusal = doubtAbout(ranked, floor);
    if (refusal) return { refusal };
    const element = ranked[0]?.referent;
    if (element && SUITS[action]?.test(element.role) === false)
      throw new Feedback(`A ${action} step cannot be done to an element with the role ${element.role}.`);
    if (element?.amongFolded && step.pick === 'content') return { refusal: tooLongToCompare() };
    const to = action === 'drag' ? lookUp(String(step.value), situation) : undefined;
    steps.push({ action, pick: step.pick ?? 'label', element, to, ...valuesOf(action, step.value, situation) });
  }

  const { params } = situation.instruction;
  const used = steps.flatMap(({ values }) => values.flatMap(placeholdersIn));
  const hidden = Object.keys(params).filter(
    (name) => !used.includes(name) && !situation.outline.shows(plainText(params[name]) ?? '\0'),
  );
  if (hidden.length > 0 && steps.some(({ invented }) => invented))
    throw new Feedback(`Do not make up values. Use ${hidden.map(placeholder).join(', ')} exactly as written.`);
  return { steps, more: answer.more === true && steps.length > 0, already: answer.already ?? undefined };
}

export function checkAnswer(answer: unknown, situation: Situation, floor: number): CheckResult<Plan> {
  const parsed = answerSchema.safeParse(answer);
  if (!parsed.success) return misfit(parsed.error);
  try {
    return { value: plan(parsed.data, situation, floor) };
  } catch (error) {
    if (error instanceof Feedback) return { feedback: error.message };
    throw error;
  }
}
