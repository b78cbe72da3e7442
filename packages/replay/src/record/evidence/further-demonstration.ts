// Narrows a new trace by the one before it: what the agent did alike on pages that differed did not hang on the difference.
import type { Finding, StepScreen } from '@engram/protocol/screens';
import type { Doubt } from '../../trace/doubts.js';
import { type Trace, type TraceStep, writes } from '../../trace/trace.js';
import { alphanumeric } from '../../trace/values.js';
import { enteredBy, soughtBy } from './literals.js';

const idOf = ({ action, target }: TraceStep): string => JSON.stringify([action, target?.role, target?.name]);

const literalsOf = (step: TraceStep): string => JSON.stringify([enteredBy(step), soughtBy(step)]);

/** Where a text stood is left out, since an agent may take another route to it, or the site move it. */
function gistOf(doubt: Doubt): string {
  if (doubt.from === 'field') return `field ${doubt.held}`;
  if (doubt.from === 'list') return `list ${doubt.listed}`;
  return `${doubt.from === 'count' ? `count ${doubt.of}` : 'read'} ${alphanumeric(doubt.part)}`;
}

function narrowedDoubts(step: TraceStep, before: TraceStep | undefined): Doubt[] | undefined {
  if (!before || literalsOf(before) !== literalsOf(step)) return step.doubts;
  const left = step.doubts?.filter((doubt) => before.doubts?.some((old) => gistOf(old) === gistOf(doubt)));
  return left?.length ? left : undefined;
}

/** `before` is the same step's earlier screen, and `all` are those of every earlier step. */
function widenedScreen(screen: StepScreen, before: StepScreen | undefined, all: StepScreen[]): StepScreen {
  const { headline, section, found, unlisted } = screen;
  const foundBefore = (name: string): Finding[] => all.flatMap((each) => each.found?.[name] ?? []);
  const wasChecked = (name: string): boolean => all.some((each) => each.unlisted?.includes(name) || each.found?.[name]);
  return {
    ...screen,
    headline: before?.headline?.length ? headline?.filter((word) => before.headline?.includes(word)) : headline,
    section: before?.section && String(before.section.words) !== String(section?.words) ? undefined : section,
    found:
      found &&
      Object.fromEntries(
        Object.entries(found).map(([name, now]) => [name, [...new Set([...foundBefore(name), ...now])]]),
      ),
    unlisted: unlisted?.filter(wasChecked),
  };
}

/** For an imported flow, whose values are constants and which decides nothing. */
export function withoutDoubts(trace: Trace): Trace {
  const steps = trace.steps.map(({ screen, ...step }) => ({
    ...step,
    doubts: undefined,
    screen: screen && { ...screen, found: undefined, unlisted: undefined },
  }));
  return { ...trace, steps, end: { ...trace.end, screen: undefined } };
}

export function narrowedBy(earlier: Trace | undefined, trace: Trace): Trace {
  if (!earlier?.demonstrations) return trace;

  const writesOf = ({ steps }: Trace): string => String(steps.filter(writes).map(idOf));
  const screens = [...earlier.steps, earlier.end].flatMap(({ screen }) => screen ?? []);
  // A run that wrote something else has taken another branch, whose screens are its own.
  const widened = (screen: StepScreen | undefined, before?: StepScreen): StepScreen | undefined =>
    screen && writesOf(trace) === writesOf(earlier) ? widenedScreen(screen, before, screens) : screen;
  const steps = trace.steps.map((step) => {
    const alike = (all: TraceStep[]): TraceStep[] => all.filter((each) => idOf(each) === idOf(step));
    const before = alike(earlier.steps)[alike(trace.steps).indexOf(step)];
    return { ...step, screen: widened(step.screen, before?.screen), doubts: narrowedDoubts(step, before) };
  });
  const end = { ...trace.end, screen: widened(trace.end.screen) };
  return { ...trace, steps, end, demonstrations: earlier.demonstrations + 1 };
}
