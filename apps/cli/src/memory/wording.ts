// What an entry holds, in plain words.
import { placeholder } from '@engram/base';
import { EXTRACTIONS, type Extractions, recipeInWords } from '@engram/extract';
import { targetInWords } from '@engram/protocol';
import {
  branchInWords,
  type Dismissals,
  doubtsIn,
  listingOf,
  type OpenDoubt,
  programInWords,
  type StoredTask,
  TASK_READERS,
  type VariableSummary,
  variablesOf,
} from '@engram/replay';
import { INSTRUCTION_READERS, type Observations, type StoredInstruction } from '@engram/resolve';

/** One of an entry's recordings, variants or recipes. */
export interface WayInWords {
  /** Where it applies, and how it was learned. */
  about: string;
  variables?: VariableSummary[];
  steps: string[];
  doubts?: OpenDoubt[];
}

const READERS = new Map(
  Object.entries({ ...INSTRUCTION_READERS, ...TASK_READERS, [EXTRACTIONS.kind]: EXTRACTIONS.read }),
);

/** An entry's value in its kind's format. `undefined` if it is not valid. */
export function readStored(kind: string, value: unknown): unknown {
  return READERS.get(kind)?.(value);
}

function ofTask({ traces }: StoredTask): WayInWords[] {
  return traces.map((trace) => {
    const { url, text } = trace.end.expect ?? {};
    const steps = programInWords(trace).map((step) => step.description + (step.optional ? ' (if needed)' : ''));
    const start = `starts on ${trace.start === 'about:' ? 'a blank tab' : (trace.url ?? trace.start)}`;
    const expected = [url && `expect the address ${url}`, text && `expect the text ${JSON.stringify(text)}`];
    return {
      about: [start, branchInWords(trace, traces)].filter(Boolean).join(', '),
      variables: variablesOf(trace),
      doubts: doubtsIn(trace),
      steps: [...steps, ...expected.flatMap((each) => each || [])],
    };
  });
}

function ofInstruction({ variants }: StoredInstruction, isDone: boolean): WayInWords[] {
  // Such a placeholder stands for words of the instruction, which are not stored.
  const textOf = (name: string): string => (name.startsWith('@') ? '…' : placeholder(name));
  return variants.map(({ screen, by, steps, healed }) => ({
    about: `on ${screen.route}, learned by the ${by}${healed ? ', and healed' : ''}`,
    steps: steps.map(({ effects: _, ...step }) =>
      isDone || !step.target ? listingOf(step, textOf).description : `find the ${targetInWords(step.target)}`,
    ),
  }));
}

function ofExtraction({ ways, answers }: Extractions): WayInWords[] {
  return [
    ...ways.map(({ tokens, recipe }) => ({
      about: `a recipe, learned by the ${tokens > 0 ? 'model' : 'rules'}`,
      steps: recipeInWords(recipe).map((line) => `read ${line}`),
    })),
    ...answers.map(() => ({ about: 'an answer', steps: ['give it again while the page’s text is the same'] })),
  ];
}

function ofObservation({ views }: Observations): WayInWords[] {
  return views.map(({ basis, actions }) => ({
    about: `ranked by ${basis}`,
    steps: actions.map(({ target }) => `offer the ${targetInWords(target)}`),
  }));
}

const WORDINGS: Record<string, (value: never) => WayInWords[]> = {
  task: ofTask,
  act: (stored: StoredInstruction) => ofInstruction(stored, true),
  exists: (stored: StoredInstruction) => ofInstruction(stored, false),
  extract: ofExtraction,
  observe: ofObservation,
  popups: ({ dismissals }: Dismissals) =>
    dismissals.map(({ target }) => ({
      about: 'when a popup is in the way',
      steps: [`click the ${targetInWords(target)}`],
    })),
};

/** `undefined` for a value that is not valid. */
export function waysInWords(kind: string, stored: unknown): WayInWords[] | undefined {
  const value = readStored(kind, stored);
  return value ? WORDINGS[kind]?.(value as never) : undefined;
}
