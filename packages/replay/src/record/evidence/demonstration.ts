// One run of the agent, as its steps with what it could see at each.
import type { PageContent, ScreenFacts } from '@engram/protocol/screens';
import type { TraceStep } from '../../trace/trace.js';
import { alphanumeric } from '../../trace/values.js';
import type { DraftStep } from '../draft.js';
import { isSameElement } from '../noise.js';

export interface ShownStep {
  step: TraceStep;
  /** Its place among the recorded steps. */
  index: number;
  /** The tab's URL just before it. */
  url: string;
  /** Its own document first, and then any other frames and tabs. */
  contents: PageContent[];
  facts?: ScreenFacts;
  /** Its element's name, with today's values. */
  name?: string;
  /** What it typed, with today's values. */
  entered?: string;
  /** What its field held before. */
  held?: string;
  /** The URLs of the data that it fetched, and that had come before the next step. */
  fetched: string[];
  /** It typed a secret. */
  secret?: boolean;
}

export interface ShownScreen {
  tab?: number;
  url?: string;
  content?: PageContent;
}

export interface Demonstration {
  /** Without the optional steps, which a replay may leave out. */
  steps: ShownStep[];
  /** The plain variables. */
  values: ReadonlyMap<string, string>;
  extracts: { as: string; after: number; data: unknown }[];
  /** What the page showed at the end, if nothing had been written. */
  last?: PageContent;
  end?: ShownScreen;
}

/** A field that was set twice in a row is one step, and what it held is what it held before the first time. */
export function keepFirstContents(kept: DraftStep[], all: DraftStep[]): void {
  for (const draft of kept) {
    const since = all.slice(all.indexOf(kept[kept.indexOf(draft) - 1] as DraftStep) + 1, all.indexOf(draft));
    const first = since.find((each) => each.action === 'fill' && isSameElement(each, draft));
    if (draft.seen && first?.seen) draft.seen.held = first.seen.held;
  }
}

/** `drafts` are those that became `steps`. */
export function shownSteps(steps: TraceStep[], drafts: DraftStep[]): ShownStep[] {
  return drafts.flatMap(({ url, seen, seenElsewhere = [], requests, secret, element, values }, index) => {
    const step = steps[index] as TraceStep;
    if (step.optional) return [];
    const contents = seen ? [seen.content, ...seenElsewhere] : [];
    const fetched = requests.flatMap(({ request, answeredInTime }) =>
      answeredInTime && !request.navigates ? request.url : [],
    );
    return {
      step,
      index,
      url,
      contents,
      facts: seen?.facts,
      name: element?.target.name,
      entered: secret ? undefined : values?.[0],
      held: seen?.held,
      fetched,
      secret,
    };
  });
}

/** Whether a URL's query holds the value. */
export function searchedIn(url: string, value: string): boolean {
  const query = new URLSearchParams(url.slice(url.includes('?') ? url.indexOf('?') : url.length));
  return (
    alphanumeric(value) !== '' && [...query.values()].some((each) => alphanumeric(each).includes(alphanumeric(value)))
  );
}
