// What makes a step part of a program, in plain words: its loop, its conditions, its search and what it reads.
import { placeholder, placeholdersIn } from '@engram/base';
import { asLastFound, type ExtractStep, inOrder, isDerived, type Trace, type TraceStep } from '../trace/trace.js';
import { type ListedStep, listingOf, reportOfExtract } from '../trace/wording.js';
import { conditionsInWords } from './conditions.js';
import { forkOf, isForPresent } from './forks.js';
import { nameInWords } from './lists.js';
import { sourceInWords } from './sources.js';

/** The bound of every search. */
export const MOST_ROUNDS = 120;

interface Wording {
  textOf(name: string): string;
  describe: typeof listingOf;
}

const UNTIL = {
  shown: 'until what the next step needs shows',
  end: 'until the list ends',
  later: 'while the calendar shows an earlier month than the date',
  earlier: 'while the calendar shows a later month than the date',
};

/** Such as `{{tags[]}}`, or `{{@phone}}` for a value that is worked out. */
export const placeholderInWords = (name: string): string =>
  placeholder(nameInWords(name.replace(/^(@[^:]*):.*/, '$1')));

function sourcesInWords(step: TraceStep, { steps }: Trace, textOf: (name: string) => string): string[] {
  const names = new Set(placeholdersIn(JSON.stringify([step.values, step.target])).filter(isDerived));
  return [...names].flatMap((name) => {
    const sources = steps.flatMap(({ derives = [] }) =>
      derives.flatMap((each) => (each.name === name ? sourceInWords(each.source) : [])),
    );
    const isOpen = textOf(name) === placeholderInWords(name);
    return isOpen && sources.length > 0 ? `${textOf(name)} is ${[...new Set(sources)].join(', and also ')}` : [];
  });
}

function inProgram(step: TraceStep, trace: Trace, { textOf, describe }: Wording): ListedStep {
  const { each, when, checkedIf, ifAsked, until } = step;
  const listing = describe(checkedIf ? { ...step, action: 'check' } : step, textOf);
  const before = [
    each?.over &&
      `for ${each.over
        .map(sourceInWords)
        .find((text) => text.includes(' that has '))
        ?.replace(/^.* of each/, 'each')}`,
    each &&
      !each.over &&
      `for each item of ${each.of.map((list) => `"${list}"`).join(' and ')}${each.from ? ' but the first' : ''}`,
    when && `if ${conditionsInWords(when)}`,
    ifAsked && 'if the page asks for it',
  ];
  const sources = sourcesInWords(step, trace, textOf);
  const after = [
    checkedIf && `if ${conditionsInWords(checkedIf)}, and otherwise uncheck it`,
    until && `${UNTIL[until]}, up to ${MOST_ROUNDS} times`,
    sources.length > 0 && `where ${sources.join(', and ')}`,
  ];
  return { ...listing, description: [...before, listing.description, ...after].filter(Boolean).join(', ') };
}

/** By default with placeholders for values. Each element is as it was last found. */
export function programInWords(
  trace: Trace,
  { textOf = placeholderInWords, describe = listingOf }: Partial<Wording> = {},
): ListedStep[] {
  return inOrder(trace).map((step: TraceStep | ExtractStep) =>
    'intent' in step ? reportOfExtract(step, textOf) : inProgram(asLastFound(step), trace, { textOf, describe }),
  );
}

/** When a replay takes this trace, and not one of the others. `undefined` if it is no branch. */
export function branchInWords(trace: Trace, all: Trace[]): string | undefined {
  const forks = all.flatMap((other) => (other !== trace && forkOf(trace, other)) || []);
  const conditions = forks.map(({ at, variable }) => {
    const verb = isForPresent(trace, { at, variable }) ? 'lists' : 'does not list';
    return `the page ${verb} "${nameInWords(variable)}" ${at === 0 ? 'at the start' : `after step ${at}`}`;
  });
  return conditions.length > 0 ? `if ${[...new Set(conditions)].join(', and ')}` : undefined;
}
