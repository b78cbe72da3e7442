// Observing with no model: the element that the rules name, and those that have the intent's words.
import { fill, placeholdersIn, plainText } from '@engram/base';
import { DETACHED } from '@engram/dom';
import type { ObserveIntent } from '@engram/protocol';
import { squash } from '@engram/protocol/text';
import type { InstructionContext } from '../context.js';
import { type Command, commandsIn, lookingFor } from '../rules/commands.js';
import { byRules } from '../tiers/by-rules.js';
import type { FrameInPlay } from './frames.js';
import { type Candidate, MOST_ACTIONS } from './inspect.js';

/** Over any score that words alone give. */
const NAMED = 0.98;
const LEAST = 0.05;
/** Where words rank, a frame's place only settles ties. */
const STANDING_WITH_WORDS = 0.1;

/** The intent as the page may be told it: without secrets, and without what it means to type. */
export function wishOf({ instruction: { template, params } }: InstructionContext): ObserveIntent {
  const typed = (commandsIn(template) ?? []).flatMap(({ action, values }) =>
    action === 'fill' || action === 'select' || action === 'upload' ? values.flatMap(placeholdersIn) : [],
  );
  const textOf = (name: string): string => (typed.includes(name) ? '' : squash(plainText(params[name]) ?? ''));
  return { text: squash(fill(template, textOf)), given: Object.keys(params).map(textOf).filter(Boolean) };
}

/** The one element that a command, or a plain description, names. */
async function namedBy(context: InstructionContext, command: Command): Promise<Candidate | undefined> {
  const { template, params } = context.instruction;
  const typed = command.values.flatMap(placeholdersIn);
  if (placeholdersIn(template).some((name) => !typed.includes(name) && plainText(params[name]) === undefined))
    return undefined;
  const result = await byRules(context, command, false);
  const located = 'choice' in result ? result.choice.element?.located : undefined;
  const usable = located && (await located.scope.frame.invoke(context.call, 'isUsable', located.handle)) === true;
  return usable ? { scope: located.scope, handle: located.handle, confidence: NAMED } : undefined;
}

export async function rankByRules(
  context: InstructionContext,
  frames: FrameInPlay[],
  wish?: ObserveIntent,
): Promise<Candidate[]> {
  const { call, instruction } = context;
  const commands = wish && commandsIn(instruction.template);
  const command = commands?.length === 1 ? commands[0] : undefined;
  const named = wish && (await namedBy(context, command ?? lookingFor(instruction.template)));
  // A command means one element. A description may fit others as well.
  if (named && command) return [named];

  const candidates: Candidate[] = named ? [named] : [];
  for (const { scope, standing, terms } of frames) {
    const rated = await scope.frame.invoke(call, 'rank', wish ? { ...wish, outer: terms } : null, MOST_ACTIONS);
    const added = wish ? standing * STANDING_WITH_WORDS : standing;
    for (const { handle, score } of rated === DETACHED ? [] : rated) {
      const confidence = Math.min(NAMED - 0.01, Math.max(LEAST, score + added));
      if (handle !== named?.handle) candidates.push({ scope, handle, confidence });
    }
  }
  return candidates.sort((a, b) => b.confidence - a.confidence).slice(0, MOST_ACTIONS);
}
