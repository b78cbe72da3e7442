// The last tier: show the model the page, and take its steps.

import { fill, placeholdersIn, plainText } from '@engram/base';
import { describe, type Referent } from '@engram/dom';
import { addUsage, type Model } from '@engram/llm';
import { entersData, isRecordKind, nounFor, targetInWords, textsOf } from '@engram/protocol';
import { mentions, quote, spelledAlike } from '@engram/protocol/text';
import type { InstructionContext, ResolvedElement, ResolvedStep } from '../context.js';
import { type Instruction, variablesFor } from '../instruction.js';
import { checkAnswer, type PlannedStep } from '../model/answer.js';
import { promptFor, SCHEMA, type Situation, SYSTEM } from '../model/prompt.js';
import { type MemoryMiss, mayReplace } from './by-memory.js';
import { hintsFor } from './hints.js';

export interface ModelRequest {
  misses: MemoryMiss[];
  /** Text that the chosen element, or an owner of it, must have. */
  mustName?: string;
  looking?: boolean;
  dialog?: Situation['dialog'];
}

export interface ModelResult {
  /** With none, either `objection` says why no element will do, or the page changed meanwhile and they are `stale`. */
  choices: ResolvedStep[];
  more?: boolean;
  objection?: string;
  stale?: true;
  /** The model gave no step at all, as opposed to one with no element. */
  isDone?: boolean;
  /** There is reason to believe that: it says so outright, it has done steps, or a control that the instruction names has a state. */
  isAlreadySo?: boolean;
}

const textsIn = ({ target }: ResolvedElement): string[] => (target ? textsOf(target) : []);

/** `Order 1001` for `Order 100`, or `Anna` for `Ann`. */
function isNearMiss(text: string, wanted: string): boolean {
  const [a, b] = [text.toLowerCase(), wanted.toLowerCase()];
  return (
    !mentions(text, wanted) &&
    b.length > 1 &&
    (a.includes(b) || (/\d/.test(b) && /\p{L}/u.test(b) && a.replace(/\d+/g, '0') === b.replace(/\d+/g, '0')))
  );
}

/** Why the model's element cannot be the one that the instruction names. */
async function objectionTo(
  context: InstructionContext,
  choices: ResolvedStep[],
  { misses, mustName }: ModelRequest,
): Promise<string | undefined> {
  const picked = choices.flatMap(({ element, to }) => [element ?? [], to ?? []].flat());
  const texts = picked.flatMap(textsIn);
  const given = picked.flatMap(({ hints }) => (hints.pick === 'label' ? hints.given : []));
  const lostNames = misses.flatMap(({ target, verdict }) =>
    verdict === 'changed' && /\d/.test(target.name) && mentions(picked[0]?.hints.said ?? '', target.name)
      ? target.name
      : [],
  );
  const unmet = [...given, ...lostNames].filter(
    (text) => !texts.some((each) => mentions(each, text) || spelledAlike(each, text)),
  );
  const offered = (element: ResolvedElement): string => `The model offered ${element.located.label}`;
  const near = picked.find((element) => unmet.some((text) => textsIn(element).some((each) => isNearMiss(each, text))));
  if (near) return `${offered(near)}, which is only near what was asked for.`;
  if (picked[0] && mustName !== undefined && !texts.some((each) => mentions(each, mustName)))
    return `${offered(picked[0])}, which does not belong to ${quote(mustName)}.`;

  const replacing = (
    choices.find(({ action, element }) => element && misses.some(({ step }) => step.action === action)) ??
    choices.at(-1)
  )?.element;
  if (replacing && !(await mayReplace(context, misses, replacing.located)))
    return `${offered(replacing)}, which is another element than the one that was learned.`;
  return undefined;
}

/** `undefined` if the value holds a secret, or is a function's. */
function plainValue(template: string, instruction: Instruction): string | undefined {
  const values = variablesFor(instruction, [template]);
  const isPlain = placeholdersIn(template).every((name) => plainText(values[name]) !== undefined);
  return isPlain ? fill(template, (name) => plainText(values[name]) ?? '') : undefined;
}

async function toChoice(
  context: InstructionContext,
  step: PlannedStep,
  typed: string[],
): Promise<ResolvedStep | undefined> {
  const { call, instruction } = context;
  const searched = entersData(step.action) ? [] : typed.flatMap((template) => plainValue(template, instruction) || []);
  let unstorable = step.invented;
  const pick = async (referent: Referent, how: PlannedStep['pick']): Promise<ResolvedElement | undefined> => {
    const { scope, handle, role, name, judged } = referent;
    const hints = { ...hintsFor(instruction, typed, how, name), byModel: { typed: searched } };
    const description = await describe(call, { scope, handle }, { ...hints, action: step.action });
    if (!description) return undefined;
    // What was judged must be what is remembered as judged.
    if (description.target.judged) unstorable ||= (await scope.frame.invoke(call, 'judged')) !== judged;
    const label = description.label || `the ${quote(name)} ${nounFor(role)}`;
    const { target, sound } = description;
    return { located: { found: true, scope, handle, label }, target, sound, hints };
  };
  const element = step.element && (await pick(step.element, step.pick));
  const to = step.to && (await pick(step.to, 'label'));
  if ((step.element && !element) || (step.to && !to)) return undefined;
  return { source: 'model', action: step.action, values: step.values, element, to, unstorable };
}

/** The same control in another record is no repeat. */
function wasDone({ action, element }: ResolvedStep, { done }: InstructionContext): boolean {
  const { name, owners = [] } = element?.target ?? {};
  const key = owners.find(({ kind, binds }) => binds && isRecordKind(kind))?.keys[0]?.text;
  const texts = [name, key].flatMap((text) => (text ? quote(text) : []));
  return done.some((each) => each.action === action && texts.every((text) => each.description.includes(text)));
}

export async function byModel(context: InstructionContext, model: Model, request: ModelRequest): Promise<ModelResult> {
  const { call, settings, instruction, outliner, redactor, usage, done } = context;
  const values = Object.values(instruction.params).map(plainText);
  const focus = [instruction.template.replace(/\{\{.*?\}\}/g, ' '), ...values].join(' ');
  const outline = await outliner.outline(call, { maxChars: settings.maxOutlineChars, focus, redactor });
  if (request.mustName !== undefined && !outline.shows(request.mustName)) return { choices: [] };

  const lost = request.misses.find(({ verdict }) => verdict === 'changed')?.target;
  const situation = {
    instruction,
    outline,
    done: context.history,
    lost: lost && `the ${targetInWords(lost)}`,
    looking: request.looking,
    dialog: request.dialog,
  };
  const plan = await model.ask(
    {
      system: SYSTEM,
      prompt: promptFor(situation, redactor),
      schema: SCHEMA,
      check: (answer) => checkAnswer(answer, situation, settings.minConfidence),
      onUsage: (reply) => addUsage(usage, reply),
    },
    call,
  );
  if ('refusal' in plan) throw plan.refusal;
  if (plan.steps.length === 0) {
    const isDone = !plan.lacksElement;
    const isAlreadySo = isDone && (plan.already ?? (done.length > 0 || outline.hasStateFor(focus)));
    return { choices: [], objection: 'The model found none.', isDone, isAlreadySo };
  }

  const typed = plan.steps.flatMap((step) => (entersData(step.action) ? step.values : []));
  const all: ResolvedStep[] = [];
  for (const step of plan.steps) {
    const choice = await toChoice(context, step, [...context.typed, ...typed]);
    if (!choice) {
      context.staleAnswers++;
      return { choices: [], stale: true };
    }
    all.push(choice);
  }
  // A model that is called in midway may start again from the top. Nothing is done twice.
  const fresh = request.dialog ? 0 : all.findIndex((choice) => choice === all.at(-1) || !wasDone(choice, context));
  const choices = all.slice(fresh);
  const objection = await objectionTo(context, choices, request);
  return objection ? { choices: [], objection } : { choices, more: plan.more };
}
