// Steps that only turned pages, scrolled or stepped through months until the next step's element showed.
import { placeholder, placeholdersIn } from '@engram/base';
import { isRecordKind, routeOf } from '@engram/protocol';
import { isProse, textsNaming } from '@engram/protocol/screens';
import { namingParams } from '@engram/protocol/stored';
import { spelledAlike } from '@engram/protocol/text';
import { LATER_LABEL, PAGER_LABEL, SEARCH_LABEL } from '@engram/protocol/words';
import { screensOf } from '../program/arrange.js';
import { identityOf } from '../program/forks.js';
import { gathers } from '../program/gathering.js';
import { type Derivation, monthShown } from '../program/sources.js';
import { transformed } from '../program/transforms.js';
import type { ShownStep } from '../record/evidence/demonstration.js';
import { pagesUpTo } from '../record/evidence/sweeps.js';
import { NEXT_PAGE, type Trace, type TraceStep, writes } from '../trace/trace.js';
import { calendarOf, inAnyMonth } from './calendars.js';
import type { Comparison } from './derived-values.js';

export function isPager({ target }: TraceStep): boolean {
  const { name = '' } = target ?? {};
  return [PAGER_LABEL, LATER_LABEL, /^\d+$/].some((label) => label.test(name)) || name === placeholder(NEXT_PAGE);
}

function onlyLooks(step: TraceStep): boolean {
  const { action, effects, derives, layer, target } = step;
  const isInRecord = target?.owners.some(({ binds, kind }) => binds && (kind === 'row' || kind === 'card'));
  if (isPager(step) && !/^\d+$/.test(target?.name ?? ''))
    return action === 'click' && !writes(step) && !effects?.dialogs && !derives;
  const hasEffects = writes(step) || effects?.dialogs || effects?.download || derives || layer;
  return (action === 'click' || action === 'scroll') && !hasEffects && !isInRecord && namingParams([step]).length === 0;
}

/** Whether its screen was like the goal's, but for the record that was sought. */
function lacksRecord(shown: ShownStep, goal: ShownStep, values: string[]): boolean {
  const proseOn = ({ contents: [content] }: ShownStep) => content?.texts.filter(isProse) ?? [];
  const isThere = (value: string): boolean =>
    proseOn(goal).some(({ text }) => spelledAlike(text, value))
      ? proseOn(shown).some(({ text }) => spelledAlike(text, value))
      : textsNaming(proseOn(shown), value).length > 0;
  const isSameScreen =
    shown.facts?.headline === goal.facts?.headline || routeOf(shown.url).route === routeOf(goal.url).route;
  const isListed = values.some((value) => textsNaming(proseOn(goal), value).length > 0);
  return isListed && isSameScreen && proseOn(shown).length > 0 && !values.every(isThere);
}

function monthDirection(shown: ShownStep, month: Derivation[], date: string): TraceStep['until'] {
  const [now, wanted] = [monthShown(month, shown.contents), transformed(date, 'yyyy-MM') ?? ''];
  return now === undefined || now === wanted ? undefined : now < wanted ? 'later' : 'earlier';
}

/** How a step before the goal takes part in the search for it, if it does. */
function roleInSearch(goal: ShownStep, comparison: Comparison): (step: TraceStep) => TraceStep['until'] {
  const { trace, demonstration, kin, pairs } = comparison;
  const shownOf = (step: TraceStep): ShownStep | undefined => demonstration.steps.find((each) => each.step === step);
  const calendar = calendarOf(goal, demonstration);
  if (calendar) {
    goal.step.derives = [...(goal.step.derives ?? []), ...calendar.month];
    inAnyMonth(goal.step);
    const date = demonstration.values.get(calendar.variable) ?? '';
    return (step) => {
      const shown = shownOf(step);
      return shown && monthDirection(shown, calendar.month, date);
    };
  }
  const values = namingParams([goal.step]).flatMap((name) => demonstration.values.get(name) ?? []);
  return (step) => {
    const shown = shownOf(step);
    if (values.length === 0 || (shown ? !lacksRecord(shown, goal, values) : step.action !== 'scroll')) return undefined;
    const isRepeated = trace.steps.some(
      (other, at) =>
        other !== step &&
        identityOf(other) === identityOf(step) &&
        [trace.steps[at - 1], trace.steps[at + 1]].includes(step),
    );
    // The other demonstration found its record on this screen, and so had no need of the step.
    const wasNeedless = kin !== undefined && pairs.has(goal.step) && !pairs.has(step) && step.target?.role === 'tab';
    const isKnown = pairs.get(step)?.until !== undefined;
    return step.action === 'scroll' || isPager(step) || isRepeated || wasNeedless || isKnown ? 'shown' : undefined;
  };
}

/** A search that may end on any page says nothing of what that page lists, or of its address. */
function asSearch(step: TraceStep, until: TraceStep['until']): void {
  Object.assign(step, { until, optional: undefined, holds: undefined, unfolds: undefined });
  step.screen &&= { ...step.screen, found: undefined, unlisted: undefined };
  if (until === 'later' || until === 'earlier') inAnyMonth(step);
  // A pager belongs to none of the records that stand beside it.
  const owners = step.target?.owners.filter(({ kind }) => !isRecordKind(kind)) ?? [];
  if (step.target && isPager(step))
    Object.assign(step, { target: { ...step.target, owners, among: 'any' }, learnedWith: undefined });
}

/** Marks the first step of each kind as a search, and returns the numbers of its repetitions. */
export function markSearches(comparison: Comparison, dropped: number[]): number[] {
  const { trace, demonstration } = comparison;
  const { steps } = trace;
  const wereRead = steps.flatMap(screensOf);
  return demonstration.steps.flatMap((goal) => {
    if (dropped.includes(steps.indexOf(goal.step))) return [];
    const roleOf = roleInSearch(goal, comparison);
    const turns = goal.step.derives?.some(({ source }) => gathers(source))
      ? pagesUpTo(goal, demonstration.steps).slice(0, -1)
      : [];
    const search = new Map<number, TraceStep['until']>(turns.map(({ step }) => [steps.indexOf(step), 'end']));
    for (let at = steps.indexOf(goal.step) - 1; at >= 0 && turns.length === 0; at--) {
      if (dropped.includes(at)) continue;
      const step = steps[at] as TraceStep;
      const until = step.tab === goal.step.tab && onlyLooks(step) && !wereRead.includes(at) && roleOf(step);
      if (!until) break;
      search.set(at, until);
    }
    const hasMoved = (at: number): boolean => steps[at]?.action === 'goto' || steps[at]?.effects?.address !== undefined;
    if (search.has(steps.findLastIndex((_, at) => hasMoved(at)))) trace.end.address = undefined;
    for (const { step, name, contents } of demonstration.steps)
      if (step.target && search.has(steps.indexOf(step)) && name !== undefined && name === contents[0]?.nextPage)
        step.target = { ...step.target, name: placeholder(NEXT_PAGE) };
    const idAt = (at: number): string => identityOf(steps[at] as TraceStep);
    for (const [at, until] of search) asSearch(steps[at] as TraceStep, until);
    return [...search.keys()].filter((at) => search.has(at - 1) && idAt(at) === idAt(at - 1));
  });
}

/** A field whose value is saved is no search, whatever it suggests or counts as it is typed in. Changes `trace` in place. */
export function dropFindingsOfFields({ steps, writes: recorded = [] }: Trace): void {
  const sources = recorded.flatMap(({ values = [] }) => values.map(({ source }) => source));
  const isSaved = (name: string, index: number): boolean =>
    sources.some((source) =>
      source.kind === 'variable' ? source.name === name : source.kind === 'entered' && source.step === index,
    );
  for (const [at, { screen }] of steps.entries())
    for (const name of Object.keys(screen?.found ?? {})) {
      const entries = steps.flatMap((step, index) =>
        step.values?.some((value) => placeholdersIn(value).includes(name)) ? index : [],
      );
      const [entry = at] = entries;
      const isSameForm =
        entry < at &&
        steps.slice(entry, at).every((step) => step.action !== 'goto' && !step.effects?.address && !writes(step));
      const isSearch =
        steps[entry]?.target?.role === 'searchbox' || SEARCH_LABEL.test(steps[entry]?.target?.name ?? '');
      if (entries.length === 1 && isSameForm && !isSearch && isSaved(name, entry)) delete screen?.found?.[name];
      if (screen?.found && Object.keys(screen.found).length === 0) screen.found = undefined;
    }
}
