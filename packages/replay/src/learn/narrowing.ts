// Narrows a new trace by the one before it: what the agent did alike on pages that differed did not hang on the difference.
import type { Owner, Target } from '@engram/protocol';
import type { Finding, StepScreen } from '@engram/protocol/screens';
import { enteredBy, soughtBy } from '../record/evidence/literals.js';
import type { Doubt } from '../trace/doubts.js';
import { isDerived, type Trace, type TraceStep, writes } from '../trace/trace.js';
import { alphanumeric } from '../trace/values.js';
import { type Alignment, hasSameIdentity, hasSameName, namesIn } from './align.js';

const literalsOf = (step: TraceStep): string => JSON.stringify([enteredBy(step), soughtBy(step)]);

/** Where a text stood is left out, since an agent may take another route to it, or the site move it. */
function gistOf(doubt: Doubt): string {
  if (doubt.from === 'field') return `field ${doubt.held}`;
  if (doubt.from === 'list') return `list ${doubt.listed}`;
  if (doubt.from === 'variable') return `variable ${doubt.name} ${doubt.part}`;
  return `${doubt.from === 'count' ? `count ${doubt.of}` : 'read'} ${alphanumeric(doubt.part)}`;
}

/** Where a part of the text has turned out to be derived, the rest has still been typed over two different contents. */
function withoutFieldDoubt(step: TraceStep, before: TraceStep): Doubt[] | undefined {
  const isSameRest = enteredBy(step).every((part) => enteredBy(before).some((old) => old.includes(part)));
  const isSettled = (doubt: Doubt): boolean =>
    doubt.from === 'field' && before.doubts?.some((old) => old.from === 'field' && old.held !== doubt.held) === true;
  const left =
    isSameRest && namesIn(step).some(isDerived) ? step.doubts?.filter((doubt) => !isSettled(doubt)) : step.doubts;
  return left?.length ? left : undefined;
}

function narrowedDoubts(step: TraceStep, before: TraceStep | undefined): Doubt[] | undefined {
  if (!before) return step.doubts;
  if (literalsOf(before) !== literalsOf(step)) return withoutFieldDoubt(step, before);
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

/** An element with no look-alike, which has stood beside other texts each time, belongs to none of them. */
function withoutIncidentalOwners({ target }: TraceStep, before: TraceStep | undefined): Target | undefined {
  const old = before?.target;
  const isGuess = ({ guessed, binds }: Owner): boolean => guessed === true && binds === 'named';
  const guessesIn = ({ owners }: Target): string =>
    String(owners.filter(isGuess).flatMap(({ keys }) => keys.map(({ text }) => text)));
  const isAlone = ({ owners, twin, place }: Target): boolean =>
    !twin && !place && owners.every(({ binds }) => binds !== 'apart');
  if (!target || !old || target.among || !isAlone(target) || !isAlone(old)) return target;
  // A row or an item is declared as a record, and so is no guess about the page's layout.
  const isLayout = [target, old].every(({ owners }) => owners.filter(isGuess).every(({ kind }) => kind === 'card'));
  if (!isLayout || (old.among !== 'any' && guessesIn(old) === guessesIn(target))) return target;
  return { ...target, among: 'any', owners: target.owners.filter((owner) => !isGuess(owner)) };
}

/** For an imported flow, whose values are constants and which decides nothing. */
export function withoutDoubts(trace: Trace): Trace {
  const steps = trace.steps.map(({ screen, ...step }) => ({
    ...step,
    doubts: undefined,
    wasEmpty: undefined,
    selectsList: undefined,
    screen: screen && { ...screen, found: undefined, unlisted: undefined },
  }));
  return { ...trace, steps, end: { ...trace.end, screen: undefined } };
}

/** Changes `trace`, which is new, in place. */
export function narrow(earlier: Trace, trace: Trace, pairs: Alignment): void {
  const writesOf = ({ steps }: Trace): string =>
    JSON.stringify(steps.filter(writes).map(({ action, target }) => [action, target?.role, target?.name]));
  const screens = [...earlier.steps, earlier.end].flatMap(({ screen }) => screen ?? []);
  // A run that wrote something else has taken another branch, whose screens are its own.
  const widened = (screen: StepScreen | undefined, before?: StepScreen): StepScreen | undefined =>
    screen && writesOf(trace) === writesOf(earlier) ? widenedScreen(screen, before, screens) : screen;
  for (const step of trace.steps) {
    const pair = pairs.get(step);
    const before = pair && (hasSameIdentity(pair, step) || hasSameName(pair, step)) ? pair : undefined;
    Object.assign(step, {
      target: withoutIncidentalOwners(step, before),
      screen: widened(step.screen, before?.screen),
      doubts: narrowedDoubts(step, before),
    });
  }
  trace.end.screen = widened(trace.end.screen);
  trace.demonstrations = (earlier.demonstrations ?? 0) + 1;
}
