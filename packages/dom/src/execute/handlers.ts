// How each action is carried out, once its element is ready.

import { EngramResolutionError } from '@engram/base';
import { type Action, type Actionable, modifiersIn, THRESHOLDS } from '@engram/protocol';
import { noEffect, untried } from '../errors.js';
import { yieldToPage } from '../wait/poll.js';
import type { Attempt } from './attempt.js';
import { editCell } from './cells.js';
import { commitDate, typeInSegments } from './dates.js';
import { drag } from './drag.js';
import { append, replaceDrawn } from './editors.js';
import { press, slide, type } from './keyboard.js';
import type { StepInput, StepResult, StepValues } from './plan.js';
import { click, hover } from './pointer.js';
import { chooseInDropdown, setFromPage } from './select.js';
import { toggle } from './toggle.js';

type Handler = (attempt: Attempt, ready: Actionable, values: StepValues, input: StepInput) => Promise<unknown>;

const HANDLERS: Record<Action, Handler> = {
  click: clickHolding,
  doubleClick: clickHolding,
  rightClick: clickHolding,
  hover,
  fill: enter,
  select: enter,
  check: (attempt, ready, _, input) => toggle(attempt, ready, input),
  uncheck: (attempt, ready, _, input) => toggle(attempt, ready, input),
  press: (attempt, _, { texts: [chord = ''] }) => press(attempt, chord),
  scroll: (attempt, _, { texts: [direction = ''] }) => attempt.invoke('scroll', attempt.located.handle, direction),
  upload,
  drag: (attempt, ready, _, input) => (input.to ? drag(attempt, ready, input.to, input) : click(attempt, ready)),
};

const DATE = /^\d{1,4}[-/.]\d\d?[-/.]\d{2,4}\b/;
const KEY_EVENTS = ['keydown', 'keypress', 'keyup'];

function clickHolding(attempt: Attempt, ready: Actionable, { texts }: StepValues): Promise<unknown> {
  attempt.modifiers = modifiersIn(texts.join('+'));
  return click(attempt, ready);
}

/** Gives a field its value, in the way that this kind of control takes one. */
async function enter(attempt: Attempt, ready: Actionable, values: StepValues, input: StepInput): Promise<void> {
  const { how, field } = ready;
  const { texts, secret } = values;
  const [text = ''] = texts;
  if (how === 'assign' || how === 'choose') return setFromPage(attempt, how, texts);
  if (how === 'dropdown') return chooseInDropdown(attempt, texts, input.allowsText);
  if (how === 'slide') return slide(attempt, text);
  if (how === 'segments') return typeInSegments(attempt, text);
  if (how === 'cell')
    return editCell(attempt, text, (editor, state) => enter(editor, state, values, { ...input, learning: false }));
  if (field?.drawn) return replaceDrawn(attempt, text);

  const { scope, handle } = attempt.located;
  if (text === '' && field?.showsChoice) {
    const remedy = 'Nothing was removed. Click the button that removes the choice, or choose another.';
    throw untried(noEffect(attempt.located.label, 'only filters a list, and has no text to clear', remedy));
  }
  if (secret && !field?.secret) await attempt.invoke('markSecret', handle, true);
  // A field that builds its state from keys can look filled while the app has seen nothing.
  const readsKeys =
    input.learning === true &&
    !field?.multiline &&
    (await scope.frame.listens(attempt.context.call, handle, KEY_EVENTS)) === 'self';
  await type(attempt, ready, text, input.traits.byKey === true || readsKeys);
  if ((input.learning || input.traits.leaves) && !field?.multiline && DATE.test(text)) await commitDate(attempt, text);
  if (!secret && field?.holdsTypedSecret) await attempt.invoke('markSecret', handle, false);
}

async function upload(attempt: Attempt, ready: Actionable, { texts: paths }: StepValues): Promise<void> {
  const { call, driver } = attempt.context;
  const { scope, handle, label } = attempt.located;
  const openChooser = async (): Promise<void> => void (await click(attempt, ready));
  const isTaken = await scope.frame.upload(call, ready.how === 'files' ? handle : openChooser, paths);
  await attempt.invoke('disarmGuard');
  if (!isTaken)
    throw noEffect(label, 'opened no file chooser', 'Name the file field, or the button that opens the chooser.');
  await yieldToPage(call, driver, scope.frame);
}

function secretBlocked(label: string, site: string, learnedOn: string): EngramResolutionError {
  const summary = `${label} is on ${site}, but this step was learned on ${learnedOn}`;
  const remedy =
    "The secret was not typed. If the field has rightly moved, launch with mode: 'refresh' to learn it again, or join the sites with siteAliases.";
  return new EngramResolutionError('secret_blocked', summary, { remedy, facts: { site, learnedOn } });
}

/** Opens the step's values, and runs its handler. A secret goes only to the site where the step was learned. */
export async function perform(attempt: Attempt, first: Actionable, input: StepInput): Promise<StepResult> {
  const { siteOf, redactor } = attempt.context;
  const handler = HANDLERS[attempt.intent.action];
  const checkedAt = performance.now();
  const values = await input.values();
  const ready = performance.now() - checkedAt > THRESHOLDS.staleCheck ? await attempt.ready() : first;

  const { scope, label } = attempt.located;
  const site = handler === enter ? siteOf(scope.frame.url) : undefined;
  const isSecretField = site !== undefined && ready.field?.secret === true;
  if (isSecretField && !values.partial) redactor.add(values.texts[0] ?? '');
  const { site: learnedOn = site } = input.traits;
  if ((values.secret || isSecretField) && site && learnedOn && site !== learnedOn)
    throw secretBlocked(label, site, learnedOn);

  const [text = ''] = values.texts;
  const held = input.appends && (await append(attempt, ready, text));
  if (!input.appends) await handler(attempt, ready, values, input);
  const traits = {
    ...(site && { site }),
    ...(attempt.typed === 'byKey' && { byKey: true as const }),
    ...(attempt.hasLeft && { leaves: true as const }),
  };
  return { traits, texts: held === undefined ? values.texts : [held + text], held, isSecretField };
}
