// Says whether a step that turns pages, scrolls or steps through months must be done once more.
import { type Call, placeholdersIn } from '@engram/base';
import { DETACHED, waitUntil } from '@engram/dom';
import { digest, withoutTimes } from '@engram/protocol/text';
import { contentsOf } from '../frames.js';
import { MOST_ROUNDS } from '../program/wording.js';
import { NEXT_PAGE, type TraceStep } from '../trace/trace.js';
import { wayToMonth } from './calendars.js';
import { mismatch, type ReplaySession } from './session.js';
import { lookFor, type TargetSearch } from './target-finder.js';

async function isShown(search: TargetSearch): Promise<boolean> {
  const { result } = await lookFor(search);
  return result.found || result.code === 'ambiguous';
}

async function canGoOn(search: TargetSearch): Promise<boolean> {
  if (!search.step.target) return true;
  const { result } = await lookFor(search, true);
  const state = result.found ? await result.scope.frame.invoke(search.call, 'state', result.handle) : undefined;
  return state !== undefined && state !== DETACHED && !state.disabled;
}

/** Where it ends without its goal, the next step says what is missing. */
export class BoundedSearch {
  /** The step that it prepares. */
  readonly goal: TraceStep;
  readonly #session: ReplaySession;
  readonly #step: TraceStep;
  /** A digest of each screen on which the step was done. To see one again is to have come to the end. */
  readonly #screens = new Set<string>();

  constructor(session: ReplaySession, step: TraceStep) {
    const { steps } = session.trace;
    this.#session = session;
    this.#step = step;
    this.goal = steps.slice(steps.indexOf(step)).find(({ until, optional }) => !until && !optional) ?? step;
  }

  async goesOn(call: Call): Promise<boolean> {
    const [session, step] = [this.#session, this.#step];
    const tab = await session.tabFor(call, step);
    const goal = { call, session, tab, step: this.goal };
    if (step.until === 'shown' && (await isShown(goal))) return false;
    await waitUntil(call, tab.page, 'answered');
    await waitUntil(call, tab.page, 'settled');
    if (step.until === 'shown' && (await isShown(goal))) return false;
    if (
      (step.until === 'later' || step.until === 'earlier') &&
      (await wayToMonth(call, session, this.goal)) !== step.until
    )
      return false;

    const contents = await contentsOf(call, [tab.page], []);
    const screen = digest(withoutTimes(contents.flatMap(({ texts }) => texts.map(({ text }) => text)).join(' ')));
    if (step.until === 'end' && !contents[0]?.hasMore) return false;
    if (placeholdersIn(step.target?.name ?? '').includes(NEXT_PAGE)) {
      if (!contents[0]?.nextPage) return false;
      session.inputs.captured[NEXT_PAGE] = contents[0].nextPage;
    }
    if (this.#screens.has(screen) || !(await canGoOn({ ...goal, step }))) return false;
    if (this.#screens.add(screen).size > MOST_ROUNDS)
      throw mismatch(
        `what it looks for had not shown after ${MOST_ROUNDS} rounds, which is the most that a search takes`,
      );
    return true;
  }
}
