// A day that was clicked in a calendar follows a date variable, and so does the month that the calendar must show.

import { placeholdersIn } from '@engram/base';
import type { Owner } from '@engram/protocol';
import type { ShownText } from '@engram/protocol/screens';
import { shortDigest } from '@engram/protocol/text';
import { dateOf } from '../program/dates.js';
import { type Derivation, type PageSource, readPage } from '../program/sources.js';
import { formsOf, transformed } from '../program/transforms.js';
import type { Demonstration, ShownStep } from '../record/evidence/demonstration.js';
import type { TraceStep } from '../trace/trace.js';
import type { Hypothesis } from './hypotheses.js';

/** A calendar is headed by its month and year, in one text or in two. The year comes first, since it sorts first. */
const HEADERS = [{ month: 'yyyy-MM' }, { year: 'yyyy', month: 'MM' }];
/** A screen that shows fewer of the numbers from 1 to 28 is no calendar. */
const FEWEST_DAYS = 20;

function daysOn({ contents: [content] }: ShownStep): string[] {
  return content?.texts.flatMap(({ text }) => (/^(?:0?[1-9]|1\d|2[0-8])$/.test(text) ? text : [])) ?? [];
}

/** The place that shows this part of a date, and no other text like it. */
function placeOf(shown: ShownStep, date: string, as: string): PageSource | undefined {
  const wanted = transformed(date, as);
  const isHeader = ({ text, kind }: ShownText): boolean =>
    kind !== 'attribute' && dateOf(text)?.day === undefined && transformed(text, as) === wanted;
  const places = (shown.contents[0]?.texts.filter(isHeader) ?? []).map(
    ({ kind, mark = '' }): PageSource => ({ from: 'page', kind, mark: shortDigest(mark), as }),
  );
  return places.find((place) => readPage(place, shown.contents, () => '') === wanted);
}

/** The date variable whose day the step clicks, with the sources that say whether the calendar shows its month. */
export function calendarOf(
  shown: ShownStep,
  { values }: Demonstration,
): { variable: string; month: Derivation[] } | undefined {
  const { step, name = '' } = shown;
  if (step.action !== 'click' || new Set(daysOn(shown).map(Number)).size < FEWEST_DAYS) return undefined;
  const found = [...values].flatMap(([variable, date]) => {
    const { day } = dateOf(date) ?? {};
    const isNamed =
      Number(name) === day ||
      placeholdersIn(step.target?.name ?? '').includes(variable) ||
      formsOf(date).some(({ text }) => dateOf(text)?.day !== undefined && name.includes(text));
    if (day === undefined || !isNamed || variable.startsWith('@')) return [];
    const headers = HEADERS.map((parts) =>
      Object.entries(parts).map(([part, as]) => ({
        name: `@${part}:${variable}`,
        as,
        place: placeOf(shown, date, as),
      })),
    );
    const month = headers
      .find((parts) => parts.every(({ place }) => place))
      ?.flatMap(({ name: part, as, place }): Derivation[] => [
        { name: part, source: { from: 'variable', name: variable, as } },
        { name: part, source: place as PageSource },
      ]);
    return month ? { variable, month } : [];
  });
  return found.length === 1 ? found[0] : undefined;
}

/** A bare number is the date's day for certain, if the calendar is at the date's month. */
export function dayHypotheses(shown: ShownStep, demonstration: Demonstration): Hypothesis[] {
  const { name = '' } = shown;
  const calendar = /^\d\d?$/.test(name) && calendarOf(shown, demonstration);
  const as = daysOn(shown).includes('01') ? 'dd' : 'd';
  return calendar ? [{ text: name, source: { from: 'variable', name: calendar.variable, as }, back: 0 }] : [];
}

/** A calendar's month is checked as a derived value, so its heading says nothing more of the step. Changes it in place. */
export function inAnyMonth(step: TraceStep): void {
  const isMonth = ({ keys, binds }: Owner): boolean =>
    binds !== 'apart' && keys.some(({ text }) => dateOf(text) !== undefined);
  step.target &&= { ...step.target, owners: step.target.owners.filter((owner) => !isMonth(owner)) };
  step.screen &&= { ...step.screen, section: undefined };
}
