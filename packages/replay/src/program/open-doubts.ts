// What is still unsettled in a program, and the answers that would settle each point.
import { quote } from '@engram/protocol/text';
import { type Hypothesis, hypothesesFrom } from '../learn/hypotheses.js';
import { type Doubt, isListOfOne } from '../trace/doubts.js';
import { asLastFound, inOrder, type Trace, type TraceStep, variablesIn } from '../trace/trace.js';
import { reportOf } from '../trace/wording.js';
import { conditionsInWords } from './conditions.js';
import { withDerived, withStep } from './edits.js';
import { CURRENT, itemOf, listsIn, nameInWords } from './lists.js';
import { sourceInWords } from './sources.js';

/** Something that a further demonstration would settle. */
export interface OpenDoubt {
  /** From 1, as `engram show` numbers them. It is 0 for a variable that no step uses. */
  step: number;
  /** That step and its element, in words. */
  description?: string;
  why: string;
}

export interface Answer {
  text: string;
  /** The trace in which that is certain. */
  settled(): Trace;
}

/** A doubt that only a demonstration can settle has no answers. */
export interface Question extends OpenDoubt {
  answers: Answer[];
}

type Point = Pick<Question, 'why' | 'answers'>;

function groupedBy<T>(items: T[], keyOf: (item: T) => string): [key: string, items: T[]][] {
  return [...new Set(items.map(keyOf))].map((key) => [key, items.filter((item) => keyOf(item) === key)]);
}

function originInWords(doubt: Doubt): string {
  if (doubt.from === 'extract') return sourceInWords({ from: 'extract', result: doubt.as, path: doubt.path });
  if (doubt.from === 'field') return 'what the field held';
  if (doubt.from === 'list') return doubt.gives ? sourceInWords(doubt.gives.source) : 'a whole list';
  return doubt.from === 'unknown' ? 'something that no variable gives' : sourceInWords(doubt);
}

/** One point for each stretch of what the step enters. */
function valuePoints(trace: Trace, step: TraceStep): Point[] {
  const subjectOf = (doubt: Doubt): string =>
    'part' in doubt ? quote(doubt.part) : doubt.from === 'list' && doubt.loops ? 'its record' : 'what it enters';
  return groupedBy(step.doubts?.filter((doubt) => !isListOfOne(doubt)) ?? [], subjectOf).map(([subject, doubts]) => {
    const left = step.doubts?.filter((doubt) => !doubts.includes(doubt) && !isListOfOne(doubt));
    // Only a demonstration shows which steps turn a list's pages.
    const hypotheses = doubts.flatMap((doubt) =>
      'back' in doubt && [doubt.back].flat().length > 1 ? [] : hypothesesFrom(doubt, step),
    );
    const sources = groupedBy(hypotheses, ({ source }: Hypothesis) => sourceInWords(source));
    return {
      why: `${subject} may be a constant, or come from ${[...new Set(doubts.map(originInWords))].join(', or ')}`,
      answers: [
        { text: 'a constant', settled: () => withStep(trace, step, { doubts: left?.length ? left : undefined }) },
        ...sources.map(([text, own]) => ({ text, settled: () => withDerived(trace, step, own) })),
      ],
    };
  });
}

function formPoints(trace: Trace, step: TraceStep): Point[] {
  const { derives = [] } = step;
  const forms = derives.filter(({ source }) => source.from === 'variable');
  return groupedBy(forms, ({ name }) => name).flatMap(([, rivals]) => {
    const answers = rivals.map((chosen) => ({
      text: sourceInWords(chosen.source),
      settled: () =>
        withStep(trace, step, { derives: derives.filter((each) => each === chosen || !rivals.includes(each)) }),
    }));
    return rivals.length > 1 ? { why: `it may enter ${answers.map(({ text }) => text).join(', or ')}`, answers } : [];
  });
}

function conditionPoints(trace: Trace, step: TraceStep): Point[] {
  return (['when', 'checkedIf'] as const).flatMap((field) => {
    const answers = (step[field] ?? []).map((condition) => ({
      text: `whether ${conditionsInWords([condition])}`,
      settled: () => withStep(trace, step, { [field]: [condition] }),
    }));
    return answers.length > 1 ? { why: `it may follow ${answers.map(({ text }) => text).join(', or ')}`, answers } : [];
  });
}

function blankPoints(trace: Trace, step: TraceStep): Point[] {
  const answers = [
    { text: 'leave the field as it is', settled: () => withStep(trace, step, { mayClear: undefined }) },
    { text: 'clear the field', settled: () => withStep(trace, step, { mayClear: undefined, when: undefined }) },
  ];
  return step.mayClear ? [{ why: 'a blank value may clear a field that has content, or leave it', answers }] : [];
}

function placeOf(trace: Trace, step: TraceStep | undefined): Pick<OpenDoubt, 'step' | 'description'> {
  if (!step) return { step: 0 };
  return { step: inOrder(trace).indexOf(step) + 1, description: reportOf(asLastFound(step)).description };
}

function variableQuestions(trace: Trace): Question[] {
  const placeOfUse = (name: string) =>
    placeOf(
      trace,
      trace.steps.find((step) => variablesIn([step]).includes(name)),
    );
  const items = trace.variables.map(({ name }) => name).filter((name) => itemOf(name)?.number !== CURRENT);
  const lengths = listsIn(items).map((list) => {
    const own = items.filter((name) => itemOf(name)?.list === list);
    const why = `no loop over "${list}" was seen, so it holds only for a list of ${own.length}`;
    return { ...placeOfUse(own[0] ?? ''), why, answers: [] };
  });
  const unexplained = trace.variables.flatMap((variable) => {
    if (!variable.unexplained) return [];
    const variables = trace.variables.map((each) => (each === variable ? { ...each, unexplained: undefined } : each));
    const name = nameInWords(variable.name);
    return {
      ...placeOfUse(variable.name),
      why: `it is not known what another value of "${name}" changes, since ${variable.unexplained.why}`,
      answers: [
        { text: `nothing but the places where the steps show {{${name}}}`, settled: () => ({ ...trace, variables }) },
      ],
    };
  });
  return [...lengths, ...unexplained];
}

export function questionsOf(trace: Trace): Question[] {
  const ofSteps = trace.steps.flatMap((step) =>
    [valuePoints, formPoints, conditionPoints, blankPoints]
      .flatMap((pointsOf) => pointsOf(trace, step))
      .map((point) => ({ ...placeOf(trace, step), ...point })),
  );
  return [...ofSteps, ...variableQuestions(trace)].sort((a, b) => a.step - b.step);
}

export function doubtsIn(trace: Trace): OpenDoubt[] {
  return questionsOf(trace).map(({ answers: _, ...doubt }) => doubt);
}
