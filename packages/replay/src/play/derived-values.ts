// Reads afresh what the agent had read off the page. A value that has several sources is used only if they agree.

import type { Call } from '@engram/base';
import { DETACHED, type Located, poll } from '@engram/dom';
import type { PageContent } from '@engram/protocol/screens';
import { namingParams } from '@engram/protocol/stored';
import { quote } from '@engram/protocol/text';
import { contentsOf } from '../frames.js';
import { gathered, gathers, totalOf } from '../program/gathering.js';
import { type Derivation, readPage, readSum, type Source, sourceInWords } from '../program/sources.js';
import { transformed } from '../program/transforms.js';
import { valueAt } from '../trace/doubts.js';
import type { TraceStep } from '../trace/trace.js';
import { mismatch, type ReplaySession } from './session.js';
import type { StepRun } from './step-run.js';

export class DerivedValues {
  /** The results of the replay's extractions, by name. */
  readonly #data: ReadonlyMap<string, unknown>;
  /** The pages of a list that have been turned on the way to a step. */
  readonly #pages = new Map<TraceStep, PageContent[]>();

  constructor(data: ReadonlyMap<string, unknown>) {
    this.#data = data;
  }

  /** Call it before a page is turned, for the step that follows the list's last page. */
  async gatherPage(call: Call, session: ReplaySession, goal: TraceStep): Promise<void> {
    const { page } = await session.tabFor(call, goal);
    const contents = await contentsOf(call, [page], [...session.inputs.plain.values()]);
    this.#pages.set(goal, [...(this.#pages.get(goal) ?? []), ...contents.slice(0, 1)]);
  }

  /** What names the step's `target` is read before that is looked for. The `rest` waits for it, as a sign of the right screen. */
  async derive(run: StepRun, which: 'target' | 'rest', element?: Located): Promise<void> {
    const { call, session, tab, step } = run;
    const naming = step.derives ? namingParams([step]) : [];
    const due = step.derives?.filter(
      ({ name, source }) => source.from !== 'variable' && naming.includes(name) === (which === 'target'),
    );
    if (!due?.length) return;
    const { captured } = session.inputs;
    // The page may move during the wait, so the element is then made ready again.
    element?.scope.frame.disarmGuard();
    if (element) element.actionability = undefined;

    const values = await poll(call, tab.page, async (page) => {
      // The screen before may show another record's text in the same place.
      if (!page.settled || !page.meets('answered')) return undefined;
      const pages = [...new Set([tab.page, ...session.tabs.flatMap((each) => each?.page ?? []), ...session.opened])];
      const contents = await contentsOf(call, pages, [...session.inputs.plain.values()]);
      const texts = await Promise.all(due.map(({ source }) => this.#read(run, source, contents, element)));
      const problem = problemWith(due, texts, captured);
      if (problem && page.idle) throw mismatch(problem);
      call.blockedBy(problem === undefined ? undefined : () => mismatch(problem));
      return problem ? undefined : due.map(({ name }, at) => [name, texts[at]]);
    });
    Object.assign(captured, Object.fromEntries(values));
  }

  async #read(
    { call, step, session: { inputs } }: StepRun,
    source: Source,
    contents: PageContent[],
    element?: Located,
  ): Promise<string | undefined> {
    if (source.from === 'page') return readPage(source, contents, inputs.shown);
    if (gathers(source)) {
      const pages = [...(this.#pages.get(step) ?? []), ...contents.slice(0, 1)];
      // A list that has only ever given one text is no more than a check that it still does.
      const isCheck = source.from === 'list' && source.joinedBy === undefined;
      const isWhole = isCheck || (!contents[0]?.hasMore && pages.every(({ unread }) => !unread));
      return isWhole
        ? totalOf(
            source,
            pages.flatMap((page) => gathered(source, page, inputs.shown)),
          )
        : undefined;
    }
    if (source.from === 'extract') {
      const value = valueAt(this.#data.get(source.result), source.path);
      return value === undefined || typeof value === 'object' ? undefined : transformed(String(value), source.as);
    }
    if (source.from !== 'sum') return undefined;
    const state = await element?.scope.frame.invoke(call, 'readBack', element.handle, 'fill');
    return state === DETACHED ? undefined : readSum(source, state?.text?.value ?? '', inputs.shown(source.name));
  }
}

/** `known` holds what earlier steps, and the variables, have given. */
function problemWith(
  due: Derivation[],
  texts: (string | undefined)[],
  known: Record<string, string>,
): string | undefined {
  for (const [at, { name, source }] of due.entries()) {
    const [text, first] = [texts[at], known[name] ?? texts[due.findIndex((each) => each.name === name)]];
    if (text === undefined)
      return `it reads ${sourceInWords(source)}, and the page does not show ${gathers(source) ? 'all of that list' : 'exactly one there'}`;
    if (text !== first)
      return `${sourceInWords(source)} gives ${quote(text)}, and another source of that value gives ${quote(first ?? '')}`;
  }
  return undefined;
}
