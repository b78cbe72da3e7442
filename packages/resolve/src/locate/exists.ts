// Whether the page has an element, answered as soon as the page is quiet.
import { DETACHED, poll, waitUntil } from '@engram/dom';
import { awaitTurn, hasUsedUpRetries, type InstructionContext, modelOf, type ResolvedStep } from '../context.js';
import { keptChanging, notRemembered, notUnderstood } from '../errors.js';
import { lookingFor } from '../rules/commands.js';
import { byMemory } from '../tiers/by-memory.js';
import { byModel } from '../tiers/by-model.js';
import { byRules } from '../tiers/by-rules.js';
import { learnDescription, recallDescription } from './descriptions.js';

/** A quoted or capitalised name is the page's own text. If the rules do not find it, it is not there. */
const SPELT_OUT = /^(?:(?:[Tt]he|[Aa]n?) )?(?:[a-z]+ )?(?:\{\{|\p{Lu}(?!he |n? )|\d)/u;

/** A yes is given at once. A no first waits for any slow frame, which may still bring the element. */
export async function exists(context: InstructionContext, enabled: boolean | undefined): Promise<boolean> {
  const { call, driver } = context;
  const wasLate = (await waitUntil(call, driver, 'settled')).has('slowFrame');
  const isThere = await existsNow(context, enabled);
  if (isThere || !wasLate) return isThere;
  await poll(call, driver, (page) => !driver.network.has('slowFrame') || page.idle || undefined);
  await waitUntil(call, driver, 'settled');
  return existsNow(context, enabled);
}

async function existsNow(context: InstructionContext, enabled: boolean | undefined): Promise<boolean> {
  const { call, settings, instruction } = context;
  const { memory, mode } = settings;
  const model = modelOf(settings);
  const { key, recalled, isOwn, isClicked } = await recallDescription(context);
  const { choice, misses } = await byMemory(context, recalled, 0, true, false);
  const learn = async (found: ResolvedStep): Promise<boolean> => {
    if (found.source !== 'memory') await learnDescription(context, key, { choice: found, misses });
    const located = found.element?.located;
    const state = await located?.scope.frame.invoke(call, 'state', located.handle);
    return state !== DETACHED && state !== undefined && (enabled === undefined || state.disabled !== enabled);
  };

  if (isOwn) memory?.hit(key, choice?.from?.recalled.keyedBy);
  if (choice?.element) return learn(choice);
  if (misses.some(({ miss, verdict }) => miss.code === 'ambiguous' && verdict === 'refused') && enabled === undefined)
    return true;
  if (misses.length > 0 && misses.every(({ miss, verdict }) => miss.code === 'owner_missing' && verdict === 'refused'))
    return false;

  // An answer of "no" leaves no target, so a frozen run may ask the rules again where they answered before.
  const mayUseRules = settings.rules && (mode !== 'frozen' || isOwn || isClicked);
  const named = mayUseRules ? await byRules(context, lookingFor(instruction.template, enabled), true) : undefined;
  if (named && 'choice' in named) return learn(named.choice);
  const several = named?.miss.code === 'ambiguous';
  const known = misses.some(({ miss }) => !miss.outdated);
  if (model && !several && !known && !(named && SPELT_OUT.test(instruction.template))) {
    if (await awaitTurn(context, key)) return existsNow(context, enabled);
    while (!hasUsedUpRetries(context)) {
      const { choices, stale } = await byModel(context, model, { misses, looking: true });
      if (!stale) return choices[0] !== undefined && learn(choices[0]);
    }
    throw keptChanging();
  }
  if (!named && !known) throw mode === 'frozen' ? notRemembered() : notUnderstood(settings.rules);
  if (!isOwn && mode !== 'frozen')
    await memory?.learn(call, key, {
      shown: context.redactor.text(instruction.template),
      keyedBy: [],
      reason: 'answered by the rules',
    });
  return several;
}
