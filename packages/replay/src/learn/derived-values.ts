// Decides which of a demonstration's texts are no constants, but follow from a variable or from the page.

import { placeholdersIn } from '@engram/base';
import { namingParams } from '@engram/protocol/stored';
import { words } from '@engram/protocol/text';
import { itemOf } from '../program/lists.js';
import { readPage, type Source, variablesOf } from '../program/sources.js';
import { isDatePattern, isPart, transformed } from '../program/transforms.js';
import type { DerivedValue } from '../record/compile.js';
import type { Demonstration, ShownStep } from '../record/evidence/demonstration.js';
import { enteredBy, isDistinctive, literalsOf } from '../record/evidence/literals.js';
import { isUnused, wordsForName } from '../record/variable-matcher.js';
import { isDerived, type Trace, type TraceStep } from '../trace/trace.js';
import { freeName } from '../trace/values.js';
import { type Alignment, namesIn } from './align.js';
import { dayHypotheses } from './calendars.js';
import { linkHypotheses, nameHypotheses, numberHypotheses } from './element-names.js';
import { commonSource, type Hypothesis, hypothesesOf, storedHypothesesOf } from './hypotheses.js';

export interface Comparison {
  trace: Trace;
  demonstration: Demonstration;
  /** The earlier program, with its loops written out. */
  kin?: Trace;
  pairs: Alignment;
}

function feedsWrite(step: TraceStep, { steps, writes = [] }: Trace): boolean {
  const index = steps.indexOf(step);
  return writes.some(({ values }) => values?.some(({ source }) => source.kind === 'entered' && source.step === index));
}

/** What it types only narrows a list, in which a later step finds its element by the whole variable. */
function onlySearches(step: TraceStep, variable: string, trace: Trace): boolean {
  const later = trace.steps.slice(trace.steps.indexOf(step) + 1);
  return step.action === 'fill' && !feedsWrite(step, trace) && namingParams(later).includes(variable);
}

/** A form of a variable that no constant has by chance. For a search, any part of it will do. */
function certainOf(step: TraceStep, trace: Trace): Hypothesis[] {
  const isWhole = (text: string): boolean => literalsOf(step).includes(text) && isDistinctive(text);
  const forms = hypothesesOf(step).flatMap(({ source, ...rest }) =>
    source.from === 'variable' ? { ...rest, source } : [],
  );
  const search = forms.find(({ text, source }) => isWhole(text) && onlySearches(step, source.name, trace));
  const certain = forms.filter(
    ({ text, source: { as = '' } }) => !isPart(as) && (isWhole(text) || isDatePattern(as) || /\w[-_%+]\w/.test(text)),
  );
  // A variable that nothing else explains is in a sum for a reason.
  const isUnusedVariable = (name: string): boolean =>
    trace.variables.some((each) => each.name === name && isUnused(each.unexplained?.why ?? ''));
  const sums = hypothesesOf(step).filter(({ source }) => source.from === 'sum' && isUnusedVariable(source.name));
  return [...(certain.length > 0 || !search ? certain : [search]), ...sums];
}

/** From an upload on, the page and its requests know the file by its name alone. */
function fileHypotheses({ action, values = [] }: TraceStep, demonstration: Demonstration): Hypothesis[] {
  return (action === 'upload' ? values.flatMap(placeholdersIn) : []).flatMap((name): Hypothesis[] => {
    const text = transformed(demonstration.values.get(name), 'file name');
    return text && text !== demonstration.values.get(name)
      ? [{ text, source: { from: 'variable', name, as: 'file name' }, back: 0 }]
      : [];
  });
}

/** The sources that gave one text in the earlier demonstration, and another in this one. */
function confirmedOf(shown: ShownStep, earlier: TraceStep, { kin, demonstration }: Comparison): Hypothesis[] {
  const before = kin ? storedHypothesesOf(earlier, kin) : [];
  const confirmed = hypothesesOf(shown.step).flatMap((now) =>
    before.flatMap(({ text, source: old }) => {
      const source = text === now.text ? undefined : commonSource(old, now.source);
      return source ? { ...now, source } : [];
    }),
  );
  // A text of a variable's own record is not the first of several, since a second such record is refused anyway.
  const isNamed = confirmed.some(({ source }) => source.from === 'page' && typeof source.record === 'object');
  const likely = confirmed.filter(({ source }) => !isNamed || source.from !== 'list' || source.joinedBy !== undefined);
  return [...likely, ...linkHypotheses(shown, earlier, demonstration), ...numberHypotheses(shown, earlier)];
}

function hypothesesFor(shown: ShownStep, comparison: Comparison): Hypothesis[] {
  const { trace, demonstration, pairs } = comparison;
  const earlier = pairs.get(shown.step);
  const isReadable = ({ text, source, back }: Hypothesis): boolean => {
    const contents = demonstration.steps.find(({ index }) => index === shown.index - back)?.contents ?? [];
    return (
      source.from !== 'page' || readPage(source, contents, (name) => demonstration.values.get(name) ?? '') === text
    );
  };
  const isNoConstant = ({ text }: Hypothesis): boolean =>
    !earlier || !literalsOf(earlier).includes(text) || hypothesesOf(earlier).some((old) => old.text === text);
  const confirmed = earlier ? confirmedOf(shown, earlier, comparison).filter(isReadable) : [];
  const certain = [
    ...fileHypotheses(shown.step, demonstration),
    ...dayHypotheses(shown, demonstration),
    ...nameHypotheses(shown, demonstration).filter(isReadable),
    ...certainOf(shown.step, trace).filter(isNoConstant),
  ];
  // Where a variable gives the text, the page merely shows it too.
  const settled = confirmed.filter(
    ({ text, source }) => source.from === 'variable' || !certain.some((each) => each.text === text),
  );
  return [...settled, ...certain.filter(({ text }) => !settled.some((each) => each.text === text))];
}

export function nameFor({ action, target }: TraceStep, [source]: Source[], isTaken: (name: string) => boolean): string {
  const wordsOf = (text: string): string => wordsForName(text).join('_');
  // The variable's name comes last, so that a loop can tell whose item it is.
  if (source?.from === 'variable') {
    const form =
      /^dd?$/.test(source.as ?? '') && action === 'click'
        ? 'day'
        : isDatePattern(source.as ?? '')
          ? 'date'
          : wordsOf(source.as ?? '') || 'number';
    return `@${freeName(form, (each) => isTaken(`@${each}:${source.name}`))}:${source.name}`;
  }
  const stem = action === 'fill' || action === 'select' ? wordsOf(target?.name ?? '') : target?.role;
  const [variable] = source ? variablesOf(source).filter(itemOf) : [];
  const suffix = variable === undefined ? '' : `:${variable}`;
  return freeName(`@${stem || 'value'}`, (each) => isTaken(each + suffix)) + suffix;
}

export function derivedValuesOf(comparison: Comparison): DerivedValue[] {
  const derived: DerivedValue[] = [];
  const inherited = comparison.trace.steps.flatMap(({ derives = [] }) => derives.map(({ name }) => name));
  const isTaken = (name: string): boolean => inherited.includes(name) || derived.some((each) => each.name === name);
  for (const shown of comparison.demonstration.steps) {
    const hypotheses = hypothesesFor(shown, comparison);
    const texts = [...new Set(hypotheses.map(({ text }) => text))];
    for (const value of texts.filter((text) => !texts.some((other) => other !== text && other.includes(text)))) {
      const own = hypotheses.filter(({ text }) => text === value);
      const sources = [
        ...new Map(own.map(({ source, back }) => [JSON.stringify([source, back]), { source, back }])).values(),
      ];
      const name = nameFor(
        shown.step,
        sources.map(({ source }) => source),
        isTaken,
      );
      derived.push({ name, value, index: shown.index, sources });
    }
  }
  return derived;
}

/** What went into a write and differed between the demonstrations, with nothing to explain it, is never entered again. */
export function markUnexplained({ trace, demonstration, pairs }: Comparison): void {
  for (const { step } of demonstration.steps) {
    const earlier = pairs.get(step);
    if (!earlier || step.doubts || !feedsWrite(step, trace)) continue;
    const before = enteredBy(earlier).flatMap(words);
    const wasGiven = (earlier.values ?? []).flatMap(placeholdersIn).some((name) => !isDerived(name));
    const hadOwnText = before.length > 0 || namesIn(earlier).some(isDerived);
    const part = enteredBy(step).find((literal) => words(literal).some((word) => !before.includes(word)));
    if (part !== undefined && hadOwnText && (!wasGiven || namesIn(step).length > 0))
      step.doubts = [{ from: 'unknown', part }];
  }
}
