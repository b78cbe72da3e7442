// The extractions that an agent makes while it is recorded, and where they stand among its steps.
import type { ExtractStep } from '../trace/trace.js';
import { type DraftStep, UnrepeatableError } from './draft.js';
import type { RecordedExtract } from './task-recording.js';

interface NotedExtract {
  step: Omit<ExtractStep, 'after'> & { tab: number };
  /** The drafts that came before it, each with the values that it had then. */
  before: Map<DraftStep, string>;
}

export class RecordedExtracts {
  /** The results, by name. */
  readonly data: Map<string, unknown>;
  readonly #noted: NotedExtract[] = [];

  constructor(earlier?: ReadonlyMap<string, unknown>) {
    this.data = new Map(earlier);
  }

  /** The last step before an extraction, and any scrolling since, prepared it, and so are kept as explicit steps. */
  note({ data, as, ...step }: RecordedExtract, tab: number, drafts: DraftStep[]): void {
    const from = drafts.findLastIndex(({ action }) => action !== 'scroll' && action !== 'hover');
    for (const draft of drafts.slice(Math.max(0, from))) {
      const isAside = draft.element?.sound === false || (draft.action === 'hover' && draft !== drafts.at(-1));
      if (!isAside) draft.explicit = true;
    }
    let name = as ?? step.intent;
    for (let count = 2; as === undefined && this.data.has(name); count++) name = `${step.intent} (${count})`;
    this.data.set(name, data);
    this.#noted.push({
      step: { ...step, as: name, tab },
      before: new Map(drafts.map((draft) => [draft, String(draft.values)])),
    });
  }

  /** Rewrites the intents for variables that were named later. A recipe that was learned for one value is then dropped. */
  reword(inOtherWords: (intent: string) => string): void {
    for (const { step } of this.#noted) {
      const intent = inOtherWords(step.intent);
      if (intent !== step.intent) Object.assign(step, { intent, way: undefined });
    }
  }

  /** `drafts` are those that became steps, after `offset` others. */
  steps(drafts: DraftStep[], offset: number): (ExtractStep & { tab: number })[] {
    return this.#noted.map(({ step, before }) => {
      const changedSince = (draft: DraftStep): boolean =>
        before.has(draft) && before.get(draft) !== String(draft.values);
      if (drafts.some((draft) => draft.action === 'fill' && changedSince(draft)))
        throw new UnrepeatableError('it extracted data while it was still typing in a field');
      return { ...step, after: offset + drafts.filter((draft) => before.has(draft)).length };
    });
  }
}
