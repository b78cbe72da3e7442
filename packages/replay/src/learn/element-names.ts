// An element's name may be data: that of its record, of a search's hit, or a count.
import { placeholdersIn } from '@engram/base';
import { isRecordKind } from '@engram/protocol';
import { isProse, type ShownText } from '@engram/protocol/screens';
import { hasPhrase, shortDigest, spelledAlike } from '@engram/protocol/text';
import { ACTION_LABEL } from '@engram/protocol/words';
import { delimitersOf, surroundingsOf } from '../program/sources.js';
import type { Demonstration, ShownStep } from '../record/evidence/demonstration.js';
import { literalsIn } from '../record/evidence/literals.js';
import { recordNaming } from '../record/evidence/places.js';
import { isDerived, isGiven, type TraceStep, writes } from '../trace/trace.js';
import type { Hypothesis } from './hypotheses.js';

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
    const place =
      holds === undefined
        ? { record, label, caption: label && link.label }
        : { holds, between: delimitersOf(name, values.get(holds) ?? '') };
    return [
      { text: name, source: { from: 'page', kind: 'link', mark: shortDigest(link.mark ?? ''), ...place }, back: 0 },
    ];
  });
}

/** What one demonstration proves: that a name quotes its record's own text, or is a hit that is set around the variable. */
export function nameHypotheses(
  { step, contents: [content], name = '' }: ShownStep,
  { values }: Demonstration,
): Hypothesis[] {
  if (!content || !step.target || ACTION_LABEL.test(name)) return [];
  const literals = literalsIn([step.target.name]);
  const [holds] = placeholdersIn(step.target.name).filter(isGiven);
  const hit = content.texts.find(({ kind, text }) => kind === 'link' && text === name);
  const between = holds === undefined ? undefined : delimitersOf(name, values.get(holds) ?? '');
  const isSetOff = between?.every((each) => each !== ' ');
  if (hit && isSetOff && step.target.role === 'link' && !writes(step) && literals.some((text) => /\d/.test(text)))
    return [
      {
        text: name,
        source: { from: 'page', kind: 'link', mark: shortDigest(hit.mark ?? ''), holds, between },
        back: 0,
      },
    ];

  const recordOf = recordNaming(
    content,
    new Map([...values].filter(([each]) => recordVariablesOf(step).includes(each))),
  );
  const isColumn = (label?: string): boolean =>
    content.texts.some(({ kind, text }) => kind === 'label' && text === label);
  // Each record of the list has a text there, and no two the same.
  const identifies = (own: ShownText): boolean => {
    const list = content.records[own.records[0] ?? -1];
    const isAlike = (each: ShownText): boolean =>
      each.kind === own.kind &&
      content.records[each.records[0] ?? -1] === list &&
      (isColumn(own.label) ? each.label === own.label : each.mark === own.mark);
    const texts = content.texts.filter(isAlike).map(({ text }) => text);
    return texts.length > 2 && new Set(texts).size === texts.length;
  };
  const quoted = content.texts.filter(
    (each) => isProse(each) && literals.some((text) => text.includes(each.text) && hasPhrase(text, each.text)),
  );
  return quoted.flatMap((each): Hypothesis[] => {
    const record = recordOf(each);
    if (record?.depth !== 1 || !identifies(each)) return [];
    const place = isColumn(each.label)
      ? { label: shortDigest(each.label ?? ''), caption: each.label }
      : { mark: shortDigest(each.mark ?? '') };
    return [{ text: each.text, source: { from: 'page', kind: each.kind, record, ...place }, back: 0 }];
  });
}

/** A link that has had two numbers among the same words, as "Open tickets: 3" has, only counts something. */
export function numberHypotheses(
  { step, contents: [content], name = '' }: ShownStep,
  earlier: TraceStep,
): Hypothesis[] {
  const [number, another] = name.match(/\d+/g) ?? [];
  const shapeOf = ({ target }: TraceStep): string | undefined => target?.name.replace(/\{\{@[^{}]+\}\}|\d+/g, '0');
  const link = content?.texts.find(({ kind, text }) => kind === 'link' && text === name);
  const hasChanged = step.target?.name === name && earlier.target?.name !== name && shapeOf(earlier) === shapeOf(step);
  if (!link || number === undefined || another !== undefined || !hasChanged || writes(step) || !/\p{L}/u.test(name))
    return [];
  return [
    {
      text: number,
      source: { from: 'page', kind: 'link', mark: shortDigest(link.mark ?? ''), around: surroundingsOf(name, number) },
      back: 0,
    },
  ];
}
