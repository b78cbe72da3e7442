// What `exists` and `locate` remember: the element that a description means.

import { describe } from '@engram/dom';
import type { Description } from '@engram/protocol';
import { VariantBuilder } from '../act/variant-builder.js';
import type { InstructionContext, ResolvedStep } from '../context.js';
import type { MemoryKey, Recalled } from '../memory/memory.js';
import type { MemoryMiss } from '../tiers/by-memory.js';

export interface RecalledDescription {
  key: MemoryKey;
  recalled: Recalled[];
  /** Whether the description has an entry of its own, and whether `act` has one for clicking it. */
  isOwn: boolean;
  isClicked: boolean;
}

export async function recallDescription(context: InstructionContext): Promise<RecalledDescription> {
  const { call, driver, settings, instruction } = context;
  const key: MemoryKey = { site: settings.siteOf(driver.main.url), kind: 'exists', instruction };
  const template = `click ${instruction.template}`;
  const clicking: MemoryKey = { ...key, kind: 'act', instruction: { ...instruction, template } };
  const memory = settings.mode === 'refresh' ? undefined : settings.memory;
  const [own, clicked] = await Promise.all([memory?.recall(call, key), memory?.recall(call, clicking)]);
  const recalled = [...(own ?? []), ...(clicked ?? []).filter(({ variant }) => variant.steps.length === 1)];
  return { key, recalled, isOwn: own !== undefined, isClicked: clicked !== undefined };
}

/** Remembers an element that was found anew, or in a weaker form. `undefined` if it has gone meanwhile. */
export async function learnDescription(
  context: InstructionContext,
  key: MemoryKey,
  { choice, misses }: { choice: ResolvedStep; misses: MemoryMiss[] },
): Promise<Description | undefined> {
  const { located, hints } = choice.element ?? {};
  const element = located && hints && (await describe(context.call, located, { ...hints, action: 'hover' }));
  if (!element) return undefined;
  const builder = new VariantBuilder(context);
  await builder.before(choice, element);
  builder.add({ choice: { ...choice, action: 'hover', values: [] }, element, traits: {}, misses });
  await builder.store(key);
  return element;
}
