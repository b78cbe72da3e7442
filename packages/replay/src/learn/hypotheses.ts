// The sources that would explain a stretch of a step, and what two demonstrations' sources have in common.

import { LATIN_OR_DIGIT, occurrences } from '@engram/protocol/text';
import type { PageSource, Source } from '../program/sources.js';
import { formsOf } from '../program/transforms.js';
import { literalsOf } from '../record/evidence/literals.js';
import type { CountDoubt, Doubt } from '../trace/doubts.js';
import { isDerived, type Trace, type TraceStep } from '../trace/trace.js';
import { isSameData } from '../trace/values.js';
import { namesIn } from './align.js';

export interface Hypothesis {
  /** The stretch, exactly as the step has it. */
  text: string;
  source: Source;
  /** How many steps earlier the source's screen was. */
  back: number;
}

/** The forms of a text that the step holds. If it holds the text itself, no other counts. */
function spellingsIn(step: TraceStep, shown: string): { text: string; as?: string }[] {
  const isHeld = ({ text }: { text: string }): boolean =>
    literalsOf(step).some((literal) => occurrences(literal, text, { apartFrom: LATIN_OR_DIGIT }).length > 0);
  return isHeld({ text: shown }) ? [{ text: shown }] : formsOf(shown).filter(isHeld);
}

/** A text such as "5 orders" may have been copied whole, or made of the count. The longest stretch is the one that is derived. */
function countHypotheses({ part, of, back: backs }: CountDoubt, step: TraceStep): Hypothesis[] {
  const back = Math.min(...backs);
  const longer = (step.doubts ?? []).flatMap((other) =>
    other.from === 'page' && other.part !== part ? other.part : [],
  );
  const around = longer.flatMap((text): Hypothesis[] => {
    const [at] = occurrences(text, part, { apartFrom: LATIN_OR_DIGIT });
    if (at === undefined || !literalsOf(step).some((literal) => literal.includes(text))) return [];
    return [{ text, source: { from: 'count', of, within: [text.slice(0, at), text.slice(at + part.length)] }, back }];
  });
  return [{ text: part, source: { from: 'count', of }, back }, ...around];
}

/** Some doubts have none, since no replay could work the value out. */
export function hypothesesFrom(doubt: Doubt, step: TraceStep): Hypothesis[] {
  switch (doubt.from) {
    case 'variable':
      return [{ text: doubt.part, source: { from: 'variable', name: doubt.name, as: doubt.as }, back: 0 }];
    case 'page': {
      const { part, back, whole, ...place } = doubt;
      if (!place.kind || !(whole || place.around)) return [];
      return spellingsIn(step, part).map(({ text, as }) => ({ text, source: { ...place, as }, back }));
    }
    case 'extract':
      return (doubt.whole ? spellingsIn(step, doubt.part) : []).map(({ text, as }) => ({
        text,
        source: { from: 'extract', result: doubt.as, path: doubt.path, as },
        back: 0,
      }));
    case 'count':
      return doubt.whole ? countHypotheses(doubt, step) : [];
    case 'list':
      return doubt.gives ? [{ text: doubt.gives.part, source: doubt.gives.source, back: Math.min(...doubt.back) }] : [];
    case 'field':
      return (doubt.sums ?? []).map((sum) => ({
        text: step.values?.[0] ?? '',
        source: { from: 'sum', ...sum },
        back: 0,
      }));
    default:
      return [];
  }
}

export function hypothesesOf(step: TraceStep): Hypothesis[] {
  return (step.doubts ?? []).flatMap((doubt) => hypothesesFrom(doubt, step));
}

/** Those of a stored step, and the sources of what is derived for it already. */
export function storedHypothesesOf(step: TraceStep, { steps }: Trace): Pick<Hypothesis, 'text' | 'source'>[] {
  const names = namesIn(step).filter(isDerived);
  const derivations = steps.flatMap(({ derives = [] }) => derives.filter(({ name }) => names.includes(name)));
  return [...hypothesesOf(step), ...derivations.map(({ name, source }) => ({ text: `{{${name}}}`, source }))];
}

/** A text keeps its label or its markup from one record to the next, and need not keep both. */
function commonPlace(earlier: PageSource, later: PageSource): PageSource | undefined {
  const gistOf = ({ kind, record, around, holds, as }: PageSource): string =>
    JSON.stringify([kind, typeof record === 'object' ? [record.of, record.depth] : record, around, holds, as]);
  const label = earlier.label === later.label ? later.label : undefined;
  const mark = earlier.mark === later.mark ? later.mark : undefined;
  const sort = earlier.sort === later.sort ? later.sort : undefined;
  const begunBy = earlier.begunBy === later.begunBy ? later.begunBy : undefined;
  return gistOf(earlier) === gistOf(later) && (label ?? mark)
    ? { ...later, label, mark, sort, begunBy, caption: label && later.caption }
    : undefined;
}

export function commonSource(earlier: Source, later: Source): Source | undefined {
  if (earlier.from === 'page' && later.from === 'page') return commonPlace(earlier, later);
  // One item shows no separator.
  const joinedBy = later.from === 'list' && earlier.from === 'list' ? (later.joinedBy ?? earlier.joinedBy) : undefined;
  const [before, now] = [earlier, later].map((each) =>
    each.from === 'list' ? { ...each, joinedBy: each.joinedBy ?? joinedBy } : each,
  );
  return isSameData(before, now) ? now : undefined;
}
