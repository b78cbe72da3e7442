// Finds the element that a description means, as `act` would, and does nothing to it.
import { EngramResolutionError } from '@engram/base';
import { findElement, type Located, missError, poll } from '@engram/dom';
import { type Target, targetInWords } from '@engram/protocol';
import {
  awaitTurn,
  hasUsedUpRetries,
  type InstructionContext,
  mayUseRules,
  modelOf,
  type ResolvedStep,
  type Source,
} from '../context.js';
import { keptChanging } from '../errors.js';
import { naming } from '../instruction.js';
import { lookingFor } from '../rules/commands.js';
import { byMemory, type MemoryMiss, rankVariants } from '../tiers/by-memory.js';
import { TieredSearch } from '../tiers/search.js';
import { learnDescription, type RecalledDescription, recallDescription } from './descriptions.js';
import { exists } from './exists.js';

export interface FoundElement {
  target: Target;
  /** Absent if the element is not on the page. */
  located?: Located;
  /** The description, with its values in it. */
  said: string;
  source: Source;
  tokensSaved: number;
}

function saidIn({ instruction }: InstructionContext): string {
  return naming(instruction.template, instruction);
}

async function taken(
  context: InstructionContext,
  { key }: RecalledDescription,
  found: { choice: ResolvedStep; misses: MemoryMiss[] },
): Promise<FoundElement | undefined> {
  const { source, element, from } = found.choice;
  const target = source === 'memory' ? element?.target : (await learnDescription(context, key, found))?.target;
  if (from) context.settings.memory?.hit(key, from.recalled.keyedBy);
  const tokensSaved = from?.recalled.variant.tokens ?? 0;
  return target && { target, located: element?.located, said: saidIn(context), source, tokensSaved };
}

/** Waits for it, until the deadline. */
export async function find(context: InstructionContext): Promise<FoundElement> {
  const { call, driver, settings, instruction } = context;
  const command = mayUseRules(settings) ? lookingFor(instruction.template) : undefined;
  let known = await recallDescription(context);
  return poll(call, driver, async () => {
    const search = new TieredSearch(context, {
      index: 0,
      looking: true,
      touched: false,
      command: () => command,
      async recall() {
        if (known.key.site !== settings.siteOf(driver.main.url)) known = await recallDescription(context);
        return rankVariants(context, known.recalled);
      },
      async awaitTurn() {
        if (!(await awaitTurn(context, known.key))) return false;
        known = await recallDescription(context);
        return true;
      },
    });
    const { choices, misses } = await findElement(call, driver, search);
    const found = choices[0] && (await taken(context, known, { choice: choices[0], misses }));
    if (found) return found;
    if (choices[0]?.source === 'model') context.staleAnswers++;
    if (hasUsedUpRetries(context)) throw keptChanging();
    return undefined;
  });
}

/** Looks once. If the element is not there, gives what is remembered of it. */
export async function findOrRecall(context: InstructionContext): Promise<FoundElement> {
  const known = await recallDescription(context);
  const { choice, misses } = await byMemory(context, await rankVariants(context, known.recalled), 0, true, false);
  const found = choice && (await taken(context, known, { choice, misses }));
  if (found) return found;
  const equals = misses.find(({ miss }) => miss.code === 'ambiguous');
  if (equals) throw missError(equals.miss, targetInWords(equals.target));
  const isOutdated = misses.length > 0 && misses.every(({ miss }) => miss.outdated);
  if (isOutdated && modelOf(context.settings) && (await exists(context, undefined))) return find(context);
  const target = choice?.element?.target ?? (misses.find(({ miss }) => !miss.foreign) ?? misses[0])?.target;
  if (target) return { target, said: saidIn(context), source: 'memory', tokensSaved: 0 };
  if (await exists(context, undefined)) return find(context);
  throw new EngramResolutionError('not_remembered', 'this element is not on the page, and is not remembered', {
    remedy: 'Locate it once while it is there. To ask only whether it is there now, use exists.',
  });
}
