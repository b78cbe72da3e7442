// Gives a recording's steps their screens and their doubts.
import type { Screen } from '@engram/protocol';
import type { StepScreen } from '@engram/protocol/screens';
import { isDerived, type TraceStep, writes } from '../../trace/trace.js';
import type { Demonstration, ShownStep } from './demonstration.js';
import { doubtsOf } from './doubts.js';
import { checksFor } from './findings.js';
import { screenOf } from './screens.js';

interface EvidenceOptions {
  /** Where the agent left the page. */
  finalUrl: string;
  /** The first step's address, if it is the same for any values. */
  start?: Pick<Screen, 'route' | 'query' | 'shape'>;
  isPrivate(text: string): boolean;
}

/** The steps that change, by their indexes, and what the last screen must show. */
export function evidenceFor(
  demonstration: Demonstration,
  { finalUrl, start, isPrivate }: EvidenceOptions,
): { steps: Map<number, Partial<TraceStep>>; end?: StepScreen } {
  const { steps, values, extracts, last } = demonstration;
  // A run that only searched may have found that there was nothing to do.
  const didNothing = extracts.length === 0 && !steps.some(({ step }) => writes(step) || step.effects?.download);
  const end: ShownStep | undefined =
    didNothing && last
      ? { step: { action: 'reload' }, index: Infinity, url: finalUrl, contents: [last], fetched: [] }
      : undefined;
  const screens = end ? [...steps, end] : steps;
  const checks = [...values].flatMap(([name, value]) =>
    (isDerived(name) ? [] : checksFor(screens, name, value)).map((check) => ({ ...check, name })),
  );

  const findingsOn = (shown: ShownStep): StepScreen => {
    const own = checks.filter(({ screen }) => screen === shown);
    const found = own.flatMap(({ name, allowed }) => (allowed ? [[name, allowed] as const] : []));
    const unlisted = own.flatMap(({ name, allowed }) => (allowed ? [] : name));
    return { ...(found.length > 0 && { found: Object.fromEntries(found) }), ...(unlisted.length > 0 && { unlisted }) };
  };
  const ifAny = (screen: StepScreen): StepScreen | undefined => (Object.keys(screen).length > 0 ? screen : undefined);
  const changes = steps.map((shown): [number, Partial<TraceStep>] => {
    const { screen, target = shown.step.target } = screenOf(shown, demonstration, isPrivate);
    const all = { ...(shown.index === 0 && start), ...screen, ...findingsOn(shown) };
    const doubts = doubtsOf(shown, demonstration)?.map((doubt) =>
      doubt.from === 'page' && isPrivate(doubt.caption ?? '') ? { ...doubt, caption: undefined } : doubt,
    );
    return [shown.index, { target, screen: ifAny(all), doubts }];
  });
  return { steps: new Map(changes), end: end && ifAny(findingsOn(end)) };
}
