// Resolves an observed action to a step. Its identity finds the element, and its selector plays no part.
import {
  type Call,
  invalidArgument,
  isSecret,
  MASK,
  placeholder,
  plainText,
  reveal,
  type Variables,
} from '@engram/base';
import {
  blockedError,
  DETACHED,
  enter,
  type FrameScope,
  findElement,
  intentFor,
  type Located,
  type Missed,
  missError,
  NOT_FOUND,
} from '@engram/dom';
import { type ActionIntent, type Target, targetInWords } from '@engram/protocol';
import type { InstructionContext, ResolvedStep } from '../context.js';
import type { ObservedEntry } from './observed.js';

type ObservedElementStep = Omit<ObservedEntry, 'action' | 'selector'> & Pick<ResolvedStep, 'action'>;

const MOST_NAME_WORDS = 16;
const VALUE_NEEDED: Partial<Record<ObservedEntry['action'], string>> = {
  fill: 'the text to type',
  select: 'the option to choose',
  upload: 'the path of the file',
};

/** The instruction's parameter for the value, if the action takes one. `known` are the enclosing task's variables. */
export function paramsForObserved(
  { action, displayTarget }: ObservedEntry,
  value: Variables[string] | undefined,
  known: Variables,
): Variables {
  const label = `the ${targetInWords(displayTarget)}`;
  const wanted = VALUE_NEEDED[action];
  const remedy = wanted ? `Pass ${wanted}, as in act(observed, { value }).` : 'Leave the value out.';
  if ((wanted === undefined) !== (value === undefined))
    throw invalidArgument(`to ${action} ${label} takes ${wanted ? 'a' : 'no'} value`, `Nothing was done. ${remedy}`);
  if (value === undefined) return {};
  // A recording matches plain text to its variables by value. A secret or a function needs a variable's name.
  if (plainText(value) !== undefined) return { 1: value };
  const revealed = (each: Variables[string] | undefined): unknown => (isSecret(each) ? reveal(each) : each);
  const holder = Object.keys(known).find((name) => revealed(known[name]) === revealed(value));
  return { [holder ?? variableNameFor(displayTarget, known)]: value };
}

function bindingTexts({ name, owners, frames = [] }: Target): string[] {
  const named = owners.filter(({ binds, kind }) => binds || kind === 'dialog');
  return [
    name,
    ...named.flatMap(({ keys }) => keys.map(({ text }) => text)),
    ...frames.toReversed().flatMap(bindingTexts),
  ];
}

/** Named after the field and its owner, since a form may have two fields of one name. No other variable has it. */
function variableNameFor(target: Target, known: Variables): string {
  const texts = bindingTexts(target).join(' ').replaceAll(MASK, '');
  const words = (texts.match(/[\p{L}\p{N}]+/gu) ?? []).slice(0, MOST_NAME_WORDS).join('_').toLowerCase();
  const stem = /^\p{L}/u.test(words) ? words : `value${words}`;
  let name = stem;
  for (let count = 2; Object.hasOwn(known, name); count++) name = `${stem}${count}`;
  return name;
}

/** Waits while the page is busy, since it may be rendering the element again, and refuses once it is idle. */
export async function resolveObserved(
  { call, driver, instruction }: InstructionContext,
  { element, frames, displayTarget, action, source, hints }: ObservedElementStep,
): Promise<ResolvedStep> {
  const words = targetInWords(displayTarget);
  const label = `the ${words}`;

  async function reidentify(current: Call, settled: boolean, intent?: ActionIntent): Promise<Located | Missed> {
    let scope: FrameScope | undefined = { frame: driver.main };
    for (const identity of [...frames, element]) {
      if (identity.target.look?.sealed) await scope.frame.pierceClosedRoots(current);
      const isLast = identity === element;
      const result = await scope.frame.invoke(current, 'reidentify', identity, settled, (isLast && intent) || null);
      if (result === DETACHED) break;
      if (!result.found) return { ...result, scope };
      if (isLast) return { ...result, scope, label };
      scope = await enter(current, scope, result.handle);
      if (!scope) break;
    }
    return NOT_FOUND;
  }
  const refusal = (miss: Missed): ReturnType<typeof missError> =>
    miss.code === 'not_found'
      ? blockedError({ how: 'blocked', why: 'gone', detail: miss.seen.join(' ') }, label)
      : missError(miss, words);

  const located = await findElement<Located>(call, driver, {
    async look({ settled }) {
      const result = await reidentify(call, settled, intentFor(driver, action));
      if (result.found) return { match: result };
      // Only a missing row may have been scrolled out of a virtualised list.
      const inPlace = result.code !== 'owner_missing';
      return { misses: [result], refusal: () => refusal(result), finalWhen: 'idle', inPlace };
    },
  });
  return {
    source,
    action,
    values: Object.keys(instruction.params).map(placeholder),
    element: {
      located,
      hints: hints ?? { pick: 'label', said: '', given: [] },
      relocate: (current, intent) => reidentify(current, false, intent),
    },
  };
}
