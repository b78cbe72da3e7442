// Steps that came back to an earlier screen, and left nothing behind.
import { listedTexts } from '@engram/protocol/screens';
import { withoutTimes } from '@engram/protocol/text';
import { CANCEL_LABEL, DISMISS_LABEL } from '@engram/protocol/words';
import { range, screensOf } from '../program/arrange.js';
import { identityOf, isToggle } from '../program/forks.js';
import type { ShownScreen, ShownStep } from '../record/evidence/demonstration.js';
import { type TraceStep, variablesIn, writes } from '../trace/trace.js';
import type { Comparison } from './derived-values.js';
import { isPager } from './searches.js';

function pictureOf({ tab = 0, url, content }: ShownScreen): string | undefined {
  const texts = content?.texts.flatMap(({ kind, text }) => (kind === 'attribute' ? [] : withoutTimes(text)));
  return texts && JSON.stringify([tab, url, texts]);
}

function closes({ action, values, target }: TraceStep): boolean {
  return action === 'press'
    ? values?.[0] === 'Escape'
    : CANCEL_LABEL.test(target?.name ?? '') || DISMISS_LABEL.test(target?.name ?? '');
}

/** A button may change what the page keeps out of sight, so only one that opens what the next step closes counts. */
function onlyMoves({ step }: ShownStep, at: number, detour: ShownStep[]): boolean {
  const { action, target, effects } = step;
  const next = detour[at + 1]?.step;
  if (writes(step) || effects?.dialogs || effects?.download || step.layer || step.question) return false;
  if (action === 'goto') return step.back === true || detour.length > 1;
  const leads = target?.role === 'tab' || (target?.role === 'link' && effects?.address !== undefined);
  return closes(step) ? at > 0 : action === 'click' && (leads || isPager(step) || (next !== undefined && closes(next)));
}

/** The agent may have gone there to read something, or to see whether a record exists. */
function wasConsulted({ step, contents: [content] }: ShownStep): boolean {
  const hasList = content !== undefined && listedTexts(content).length > 0;
  return Boolean(step.derives ?? step.screen?.found) || (hasList && step.screen?.unlisted !== undefined);
}

/** The numbers of the steps that a replay can do without. */
export function detoursIn({ trace: { steps, readings = [] }, demonstration }: Comparison): number[] {
  const shown = demonstration.steps;
  const screens = shown.map(({ step: { tab }, url, contents: [content] }): ShownScreen => ({ tab, url, content }));
  const pictures = [...screens, demonstration.end ?? {}].map(pictureOf);
  const indexOf = (at: number): number => (shown[at] ? steps.indexOf(shown[at].step) : steps.length);
  const wereRead = [...steps.flatMap(screensOf), ...readings.map(({ after }) => after)];
  const isDetour = (from: number, to: number): boolean => {
    if (pictures[from] === undefined || pictures[from] !== pictures[to]) return false;
    const [detour, numbers] = [shown.slice(from, to), range(indexOf(from), indexOf(to))];
    const rest = variablesIn(steps.filter((_, index) => !numbers.includes(index)));
    // Leaving a page undoes its ticks, which no text shows.
    const hadTicks = shown.slice(0, from).some(({ step, url }) => isToggle(step) && url === shown[from]?.url);
    return (
      !hadTicks &&
      detour.every((each, at) => onlyMoves(each, at, detour) && pictures[from + at] !== pictures[from + at + 1]) &&
      !detour.slice(1).some(wasConsulted) &&
      !detour[0]?.step.derives &&
      !numbers.some((index) => wereRead.includes(index)) &&
      variablesIn(detour.map(({ step }) => step)).every((name) => rest.includes(name))
    );
  };

  const dropped: number[] = [];
  for (let from = 0; from < shown.length; from++) {
    const to = range(from + 2, shown.length + 1).findLast((each) => isDetour(from, each));
    // With no step left, a replay would do nothing.
    if (to === shown.length && dropped.length < indexOf(from))
      return [...dropped, ...range(indexOf(from), steps.length)];
    const [first, next] = [shown[from]?.step, shown[to ?? from + 1]?.step];
    if (!first || !next) continue;
    if (to !== undefined) {
      const { route, query, shape, found, unlisted } = first.screen ?? {};
      next.screen = { route, query, shape, found, unlisted, ...next.screen };
      next.onNewScreen = first.onNewScreen;
      dropped.push(...range(indexOf(from), indexOf(to)));
      from = to - 1;
    } else if (isUndone(first, next) && indexOf(from) > 0) dropped.push(indexOf(from));
  }
  return dropped;
}

/** The second is kept, since it says how the box must be. */
function isUndone(first: TraceStep, next: TraceStep): boolean {
  const isIdle = (step: TraceStep): boolean =>
    isToggle(step) && !step.effects && !step.unchanged && !step.screen?.found;
  return (
    isIdle(first) &&
    isIdle(next) &&
    first.box !== undefined &&
    first.box === next.box &&
    identityOf(first) === identityOf(next)
  );
}
