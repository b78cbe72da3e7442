// Checks that a step is on the screen that it was recorded on. A step with an element does so within its search.
import type { Call, EngramError } from '@engram/base';
import { DETACHED, type Driver, type Located, poll, waitUntil } from '@engram/dom';
import type { Target } from '@engram/protocol';
import type { Finding, ScreenCheck, ScreenDifference, StepScreen } from '@engram/protocol/screens';
import { quote } from '@engram/protocol/text';
import { mismatch, type ReplaySession } from './session.js';
import type { StepRun } from './step-run.js';

const FINDING_WORDS: Record<Finding, string> = {
  exact: 'found it',
  linked: 'shows a link to it',
  partial: 'found it only within other text',
  others: 'found only other records',
  nothing: 'found nothing',
};

export function checkOf({ inputs }: ReplaySession, screen: StepScreen | undefined): ScreenCheck | undefined {
  return screen && { ...screen, values: Object.fromEntries(inputs.plain) };
}

export function otherScreen(difference: ScreenDifference): EngramError {
  switch (difference.kind) {
    case 'address':
      return mismatch('the page is another than the one on which the task was recorded');
    case 'headline':
      return mismatch(
        `the screen is headed ${quote(difference.text)}, and is not the one that this step was recorded on`,
      );
    case 'section':
      return mismatch(
        `its record is under ${quote(difference.text)}, and was in another section when the task was recorded`,
      );
    case 'found':
      return mismatch(
        `the search for "${difference.variable}" ${FINDING_WORDS[difference.finding]}, unlike when the task was recorded`,
      );
    case 'listed':
      return mismatch(
        `the page lists the value of "${difference.variable}" already, and did not when the task was recorded`,
      );
  }
}

/** For an element that no search has vouched for. */
export async function checkScreenOf(
  { call, session, step }: StepRun,
  { scope, handle }: Located,
  target: Target,
): Promise<void> {
  const check = checkOf(session, step.screen);
  const difference = check && (await scope.frame.invoke(call, 'screenDifference', check, { target, handle }));
  if (difference && difference !== DETACHED) throw otherScreen(difference);
}

/** For a step that has no element, and for the end. */
export async function checkScreen(
  call: Call,
  session: ReplaySession,
  page: Driver,
  screen: StepScreen | undefined,
): Promise<void> {
  const check = checkOf(session, screen);
  if (!check) return;
  await waitUntil(call, page, 'answered');
  await poll(call, page, async ({ idle }) => {
    const difference = await page.main.invoke(call, 'screenDifference', check);
    if (difference === DETACHED) return undefined;
    if (difference && idle) throw otherScreen(difference);
    call.blockedBy(difference && (() => otherScreen(difference)));
    return difference ? undefined : true;
  });
}
