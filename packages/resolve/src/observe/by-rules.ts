// Observing with no model: the element that the rules name, and those that have the intent's words.

import { placeholdersIn, plainText } from '@engram/base';
import { DETACHED } from '@engram/dom';
import { conditionsIn } from '@engram/protocol/words';
import { cannotJudge } from '../errors.js';
import { commandsIn, lookingFor } from '../rules/commands.js';
import type { Command } from '../rules/readings.js';
import { byRules } from '../tiers/by-rules.js';
import { type ActiveFrame, MOST_ACTIONS, type ObserveContext, type RankedElement } from './context.js';

/** An element that the intent names outranks any that only shares words with it. */
const CONFIDENCE = { named: 0.98, most: 0.97, least: 0.05 };
/** With an intent, a frame's place in the page only settles ties. */
const FRAME_WEIGHT_WITH_INTENT = 0.1;

/** The one element that a command, or a plain description, names. */
async function namedBy(context: ObserveContext, command: Command): Promise<RankedElement | undefined> {
  const { template, params } = context.instruction;
  const entered = command.values.flatMap(placeholdersIn);
  if (placeholdersIn(template).some((name) => !entered.includes(name) && plainText(params[name]) === undefined))
    return undefined;
  const result = await byRules(context, command, false);
  const located = 'choice' in result ? result.choice.element?.located : undefined;
  const usable = located && (await located.scope.frame.invoke(context.call, 'isUsable', located.handle)) === true;
  return usable ? { scope: located.scope, handle: located.handle, confidence: CONFIDENCE.named } : undefined;
}

export async function rankByRules(context: ObserveContext, frames: ActiveFrame[]): Promise<RankedElement[]> {
  const { call, instruction, intent } = context;
  const commands = intent && commandsIn(instruction.template);
  const command = commands?.length === 1 ? commands[0] : undefined;
  const named = intent && (await namedBy(context, command ?? lookingFor(instruction.template)));
  // A command means one element. A description may fit others as well.
  if (named && command) return [named];

  const ranked: RankedElement[] = named ? [named] : [];
  for (const { scope, score: frameScore, terms } of frames) {
    const inFrame = intent ? { ...intent, frameTerms: terms } : null;
    const scored = await scope.frame.invoke(call, 'rank', inFrame, MOST_ACTIONS);
    const added = intent ? frameScore * FRAME_WEIGHT_WITH_INTENT : frameScore;
    for (const { handle, score } of scored === DETACHED ? [] : scored) {
      const confidence = Math.min(CONFIDENCE.most, Math.max(CONFIDENCE.least, score + added));
      if (handle !== named?.handle) ranked.push({ scope, handle, confidence });
    }
  }
  const [condition] = conditionsIn(instruction.template.replace(/\{\{.*?\}\}/g, '0'));
  // An empty list would say that nothing meets the condition.
  if (intent && condition && ranked.length === 0) throw cannotJudge(condition);
  return ranked.sort((a, b) => b.confidence - a.confidence).slice(0, MOST_ACTIONS);
}
