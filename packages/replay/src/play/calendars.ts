// Turns a calendar to the month of a step's date, in whichever direction that lies.
import type { Call } from '@engram/base';
import { DETACHED, type Located, StepExecutor, waitUntil } from '@engram/dom';
import { contentsOf } from '../frames.js';
import { isMonth, monthShown } from '../program/sources.js';
import type { TraceStep } from '../trace/trace.js';
import type { ReplaySession } from './session.js';

type Way = 'later' | 'earlier';

export const picksDay = ({ derives }: TraceStep): boolean => derives?.some(({ name }) => isMonth(name)) ?? false;

/** Where the step's month lies from the one that shows. `undefined` if it is that one, or none shows. */
export async function wayToMonth(call: Call, session: ReplaySession, step: TraceStep): Promise<Way | undefined> {
  const { page } = await session.tabFor(call, step);
  const { derives = [] } = step;
  await waitUntil(call, page, 'settled');
  const shown = monthShown(derives, await contentsOf(call, [page], []));
  const parts = new Set(derives.flatMap(({ name, source }) => (source.from === 'page' && isMonth(name) ? name : [])));
  const wanted = [...parts].map(session.inputs.shown).join('-');
  return shown === undefined || shown === wanted ? undefined : shown < wanted ? 'later' : 'earlier';
}

/**
 * For a direction in which no demonstration went. The button is found by its label, and proves itself by the month that it
 * brings: the step that follows is not done in any other.
 */
export async function turnMonth(call: Call, session: ReplaySession, step: TraceStep, way: Way): Promise<boolean> {
  const { page } = await session.tabFor(call, step);
  const handle = await page.main.invoke(call, 'monthButton', way);
  if (handle === undefined || handle === DETACHED) return false;
  const located: Located = {
    found: true,
    scope: { frame: page.main },
    handle,
    label: "the calendar's button",
  };
  const effects = page.watch();
  const awaitEffects = () => effects.settle(call, { only: () => false });
  // The tab's own executor would take this click for one that has sent its fields.
  await new StepExecutor(page, session.environment)
    .execute(call, { action: 'click', element: { located }, effects, awaitEffects })
    .finally(() => effects.end());
  return true;
}
