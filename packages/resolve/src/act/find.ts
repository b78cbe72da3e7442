// Finds the element that a description means, as `act` would, and does nothing to it.
import { EngramResolutionError } from '@engram/base';
import type { Located } from '@engram/dom';
import { findElement, missError, poll } from '@engram/dom';
import { type Target, targetInWords } from '@engram/protocol';
import { naming } from '../instruction.js';
import { lookingFor } from '../rules/commands.js';
import { byMemory, inOrder, type Loss } from './by-memory.js';
import { awaitTurn, type Choice, type Context, hasOutrunModel, type Source } from './context.js';
import { exists } from './exists.js';
import { type Looks, learnLook, recallLooks } from './looks.js';
import { keptChanging } from './refusals.js';
import { Search } from './search.js';

export interface Find {
  target: Target;
  /** Absent if the element is not on the page. */
  located?: Located;
  /** The description, with its values in it. */
  said: string;
  source: Source;
  tokensSaved: number;
}

function saidIn({ instruction }: Context): string {
  return naming(instruction.template, instruction);
}

async function taken(
  context: Context,
  { address }: Looks,
  found: { choice: Choice; losses: Loss[] },
): Promise<Find | undefined> {
  const { source, element, from } = found.choice;
  const target = source === 'memory' ? element?.target : (await learnLook(context, address, found))?.target;
  if (from) context.settings.memory?.hit(address, from.recalled.keyedBy);
  return (
    target && {
      target,
      located: element?.located,
      said: saidIn(context),
      source,
      tokensSaved: from?.recalled.variant.tokens ?? 0,
    }
  );
}

/** Waits for it, until the deadline. */
export async function find(context: Context): Promise<Find> {
  const { call, driver, settings, instruction } = context;
  const command = settings.rules && settings.mode !== 'frozen' ? lookingFor(instruction.template) : undefined;
  let looks = await recallLooks(context);
  return poll(call, driver, async () => {
    const search = new Search(context, {
      index: 0,
      looking: true,
      touched: false,
      command: () => command,
      async recall() {
        if (looks.address.site !== settings.siteOf(driver.main.url)) looks = await recallLooks(context);
        return inOrder(context, looks.recalled);
      },
      async awaitTurn() {
        if (!(await awaitTurn(context, looks.address))) return false;
        looks = await recallLooks(context);
        return true;
      },
    });
    const { choices, losses } = await findElement(call, driver, search);
    const found = choices[0] && (await taken(context, looks, { choice: choices[0], losses }));
    if (found) return found;
    if (choices[0]?.source === 'model') context.staleAnswers++;
    if (hasOutrunModel(context)) throw keptChanging();
    return undefined;
  });
}

/** Looks once. If the element is not there, gives what is remembered of it. */
export async function findOrRecall(context: Context): Promise<Find> {
  const looks = await recallLooks(context);
  const { choice, losses } = await byMemory(context, await inOrder(context, looks.recalled), 0, true, false);
  const found = choice && (await taken(context, looks, { choice, losses }));
  if (found) return found;
  const equals = losses.find(({ miss }) => miss.code === 'ambiguous');
  if (equals) throw missError(equals.miss, targetInWords(equals.target));
  const target = choice?.element?.target ?? (losses.find(({ miss }) => !miss.foreign) ?? losses[0])?.target;
  if (target) return { target, said: saidIn(context), source: 'memory', tokensSaved: 0 };
  if (await exists(context, undefined)) return find(context);
  throw new EngramResolutionError('not_remembered', 'this element is not on the page, and is not remembered', {
    remedy: 'Locate it once while it is there. To ask only whether it is there now, use exists.',
  });
}
