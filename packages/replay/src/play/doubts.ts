// Before a value that no variable gave is entered again, checks each place that the agent may have taken it from.
import { DETACHED, type Located, poll } from '@engram/dom';
import type { PageContent } from '@engram/protocol/screens';
import { shortDigest } from '@engram/protocol/text';
import { contentsOf } from '../frames.js';
import {
  type CountDoubt,
  type Doubt,
  digestOfRecords,
  disagreementInWords,
  isListOfOne,
  type ListDoubt,
  pageAgrees,
  recordsIn,
  showsPart,
  valueAt,
} from '../trace/doubts.js';
import type { Trace, TraceStep } from '../trace/trace.js';
import { mismatch } from './session.js';
import type { StepRun } from './step-run.js';

/** The others are settled by the variables, before the first step. */
const isOfThePage = (doubt: Doubt): boolean =>
  doubt.from !== 'variable' && doubt.from !== 'unknown' && !isListOfOne(doubt);

/** The doubts, of this step or a later one, that its screen must answer. So a replay stops as early as it can. */
function doubtsDueAt({ steps }: Trace, step: TraceStep): { doubt: Doubt; back: number }[] {
  return steps
    .slice(steps.indexOf(step))
    .flatMap(({ doubts = [] }, back) =>
      doubts
        .filter(isOfThePage)
        .flatMap((doubt) => (['back' in doubt ? doubt.back : 0].flat().includes(back) ? { doubt, back } : [])),
    );
}

export class DoubtChecks {
  /** The results of the replay's extractions, by name. */
  readonly #data: ReadonlyMap<string, unknown>;
  /** The records of the screens that have been passed so far. */
  readonly #records = new Map<Doubt, string[][]>();

  constructor(data: ReadonlyMap<string, unknown>) {
    this.#data = data;
  }

  /** `element` is the step's, if it has one. */
  async check(run: StepRun, element?: Located): Promise<void> {
    const { call, session, tab, step } = run;
    const due = doubtsDueAt(session.trace, step);
    if (due.length === 0) return;
    // The page may move during a wait, so the element is then made ready again.
    const notYet = (): undefined => {
      if (!element?.actionability) return;
      element.scope.frame.disarmGuard();
      element.actionability = undefined;
    };
    const tallies = due.filter(({ doubt }) => doubt.from === 'count' || doubt.from === 'list');
    // The screen before may show the same text, and half a list has another count.
    const policy = tallies.length > 0 ? 'settled' : 'answered';
    await poll(call, tab.page, (page) => page.meets(policy) || (page.activity && notYet()));
    for (const { doubt, back } of tallies) await this.#tally(run, doubt as CountDoubt | ListDoubt, back, element);

    await poll(call, tab.page, async ({ idle }) => {
      const pages = [...new Set([tab.page, ...session.tabs.flatMap((each) => each?.page ?? []), ...session.opened])];
      const wanted = [...session.inputs.plain.values()];
      const contents = due.some(({ doubt }) => doubt.from === 'page') ? await contentsOf(call, pages, wanted) : [];
      for (const { doubt } of due) {
        if (await this.#agrees(run, doubt, contents, element)) continue;
        const refusal = (): ReturnType<typeof mismatch> => mismatch(disagreementInWords(doubt));
        if (idle || doubt.from === 'extract') throw refusal();
        call.blockedBy(refusal);
        return notYet();
      }
      call.blockedBy(undefined);
      return true;
    });
  }

  async #tally(
    { call, session, tab }: StepRun,
    doubt: CountDoubt | ListDoubt,
    back: number,
    element?: Located,
  ): Promise<void> {
    const value = doubt.of && session.inputs.shown(doubt.of);
    const content = await (element?.scope.frame ?? tab.page.main).invoke(call, 'content', value ? [value] : []);
    const records = [...(this.#records.get(doubt) ?? []), ...(content === DETACHED ? [] : recordsIn(content, value))];
    this.#records.set(doubt, records);
    if (back > Math.min(...doubt.back)) return;
    const agrees =
      doubt.from === 'count' ? String(records.length) === doubt.part : digestOfRecords(records) === doubt.listed;
    if (!agrees) throw mismatch(disagreementInWords(doubt));
  }

  async #agrees(
    { call, session }: StepRun,
    doubt: Doubt,
    contents: PageContent[],
    element?: Located,
  ): Promise<boolean> {
    if (doubt.from === 'page') return contents.some((content) => pageAgrees(doubt, content, session.inputs.shown));
    if (doubt.from === 'extract') return showsPart(String(valueAt(this.#data.get(doubt.as), doubt.path)), doubt);
    if (doubt.from !== 'field') return true;
    const state = await element?.scope.frame.invoke(call, 'readBack', element.handle, 'fill');
    return state !== DETACHED && state?.text?.value !== undefined && shortDigest(state.text.value) === doubt.held;
  }
}
