// What `exists` and `locate` remember: the element that a description means.

import { describe } from '@engram/dom';
import type { Description } from '@engram/protocol';
import type { MemoryKey, Recalled } from '../memory/memory.js';
import type { Loss } from './by-memory.js';
import type { Choice, Context } from './context.js';
import { VariantBuilder } from './variant-builder.js';

export interface Looks {
  address: MemoryKey;
  recalled: Recalled[];
  /** Whether the description has an entry of its own, and whether `act` has one for clicking it. */
  isOwn: boolean;
  isClicked: boolean;
}

export async function recallLooks({ call, driver, settings, instruction }: Context): Promise<Looks> {
  const address: MemoryKey = { site: settings.siteOf(driver.main.url), kind: 'exists', instruction };
  const clicking: MemoryKey = {
    ...address,
    kind: 'act',
    instruction: { ...instruction, template: `click ${instruction.template}` },
  };
  const memory = settings.mode === 'refresh' ? undefined : settings.memory;
  const [own, clicked] = await Promise.all([memory?.recall(call, address), memory?.recall(call, clicking)]);
  const recalled = [...(own ?? []), ...(clicked ?? []).filter(({ variant }) => variant.steps.length === 1)];
  return { address, recalled, isOwn: own !== undefined, isClicked: clicked !== undefined };
}

/** Remembers an element that was found anew, or in a weaker form. `undefined` if it has gone meanwhile. */
export async function learnLook(
  context: Context,
  address: MemoryKey,
  { choice, losses }: { choice: Choice; losses: Loss[] },
): Promise<Description | undefined> {
  const { located, hints } = choice.element ?? {};
  const element = located && hints && (await describe(context.call, located, { ...hints, action: 'hover' }));
  if (!element) return undefined;
  const lessons = new VariantBuilder(context);
  await lessons.before(choice, element);
  lessons.add({ choice: { ...choice, action: 'hover', values: [] }, element, findings: {}, losses });
  await lessons.store(address);
  return element;
}
