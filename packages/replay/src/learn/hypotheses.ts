// The sources that would explain a stretch of a step, and what two demonstrations' sources have in common.
import { isDeepStrictEqual } from 'node:util';
import { placeholdersIn } from '@engram/base';
import { isRecordKind } from '@engram/protocol';
import { LATIN_OR_DIGIT, occurrences, shortDigest, spelledAlike } from '@engram/protocol/text';
import { ACTION_LABEL } from '@engram/protocol/words';
import type { PageSource, Source } from '../program/sources.js';
import { formsOf } from '../program/transforms.js';
import type { Demonstration, ShownStep } from '../record/evidence/demonstration.js';
import { literalsOf } from '../record/evidence/literals.js';
import { recordNaming } from '../record/evidence/places.js';
import type { Doubt } from '../trace/doubts.js';
import { isDerived, type Trace, type TraceStep } from '../trace/trace.js';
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

/** A doubt about a whole list, or about several screens, has none: no replay can work the value out. */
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
      return doubt.back.length === 1
        ? [{ text: doubt.part, source: { from: 'count', of: doubt.of }, back: doubt.back[0] as number }]
        : [];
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
  return gistOf(earlier) === gistOf(later) && (label ?? mark)
    ? { ...later, label, mark, caption: label && later.caption }
    : undefined;
}

export function commonSource(earlier: Source, later: Source): Source | undefined {
  if (earlier.from === 'page' && later.from === 'page') return commonPlace(earlier, later);
  return isDeepStrictEqual(JSON.parse(JSON.stringify(earlier)), JSON.parse(JSON.stringify(later))) ? later : undefined;
}

function recordVariablesOf({ target }: TraceStep): string[] {
  const owners = target?.owners.filter(({ kind, binds }) => binds && isRecordKind(kind)) ?? [];
  return owners.flatMap(({ keys }) => keys.flatMap(({ text }) => placeholdersIn(text)));
}

/**
 * A link that has had two names for two values is named by its record: it is the link in the variable's row, or the one
 * that holds the variable. A button's name says what it does, and so is never data.
 */
export function linkHypotheses(shown: ShownStep, earlier: TraceStep, { values }: Demonstration): Hypothesis[] {
  const { step, contents, name = '' } = shown;
  const [content] = contents;
  const [before, now] = [earlier.target?.name ?? '', step.target?.name ?? ''];
  if (
    !content ||
    step.target?.role !== 'link' ||
    before === now ||
    [before, now].some((each) => ACTION_LABEL.test(each))
  )
    return [];
  const wasDerived = placeholdersIn(before).some(isDerived);
  const holds = placeholdersIn(now).find((each) => wasDerived || placeholdersIn(before).includes(each));
  const shared = recordVariablesOf(step).filter((each) => recordVariablesOf(earlier).includes(each));
  const links = content.texts.filter(({ kind, text }) => kind === 'link' && spelledAlike(text, name));
  return links.flatMap((link): Hypothesis[] => {
    const record = recordNaming(content, new Map([...values].filter(([each]) => shared.includes(each))))(link);
    if (link.text !== name || !(holds ?? record)) return [];
    const isColumn = step.target?.owners.some(({ columns }) => columns?.includes(link.label ?? ''));
    const label = isColumn ? shortDigest(link.label ?? '') : undefined;
    const place = holds === undefined ? { record, label, caption: label && link.label } : { holds };
    return [
      { text: name, source: { from: 'page', kind: 'link', mark: shortDigest(link.mark ?? ''), ...place }, back: 0 },
    ];
  });
}
