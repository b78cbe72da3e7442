// Values that stand beside a label.

import { type Content, isTool, type Part, textOf } from '@engram/protocol/snapshot';
import { bareLabel, labelledValue } from '@engram/protocol/structure';
import { BADGE_LABEL_CLASS, LABEL_CLASS } from '@engram/protocol/words';
import { formOf, plainLabel } from '../words.js';
import { isMarked, isPart, memoByPart, piecesOf, together } from './parts.js';
import { isSummary } from './tables.js';

export interface LabelPair {
  label: string;
  value: Content;
  /** Markup or a colon says that it is a label. Otherwise only its position suggests it. */
  declared: boolean;
  /** The part whose headings apply to the pair. */
  holder: Part | undefined;
}

const DECORATION = /^(?:i|svg|hr|use|path)$/;
const MAX_LABEL_LENGTH = 60;

function couldBeLabel(content: Content): boolean {
  if (isPart(content) && (content.table || content.role === 'field' || (content.parts?.length ?? 0) > 4)) return false;
  const text = textOf(content);
  return (
    text.length <= MAX_LABEL_LENGTH && /\p{L}/u.test(text) && formOf(text) === 'text' && piecesOf(content).length === 1
  );
}

function isTerm(content: Content): boolean {
  if (!couldBeLabel(content)) return false;
  if (bareLabel(textOf(content))) return true;
  const [only] = isPart(content) ? (content.parts ?? []).filter(textOf) : [];
  const isNamedSo = isPart(content) && isMarked(content, LABEL_CLASS) && !isMarked(content, BADGE_LABEL_CLASS);
  return isPart(content) && (content.role === 'term' || isNamedSo || (isPart(only) && isTerm(only)));
}

/** What follows a label, up to the next one. */
function valueAfter(contents: Content[], at: number): Content {
  const value: Content[] = [];
  for (const next of contents.slice(at + 1, at + 30)) {
    const isBlock = isPart(next) && !next.inline && next.tag !== 'dd' && next.tag !== 'td';
    const ends = isTerm(next) || (!isPart(next) && labelledValue(textOf(next))) || (isBlock && value.some(textOf));
    if (ends && (value.length > 0 || isTerm(next))) break;
    if (!(isPart(next) && next.tag === 'br')) value.push(next);
  }
  return together(value);
}

function pairsAmong(holder: Part, add: (label: Content, value: Content, declared: boolean) => void): void {
  const contents = (holder.parts ?? []).filter((each) => !isPart(each) || textOf(each) || !DECORATION.test(each.tag));
  const worded = contents.filter((each) => textOf(each) !== '');
  if (worded.length < 2 && !contents.some((each) => isPart(each) && !textOf(each))) return;
  const terms = new Set(worded.filter(isTerm));
  const [first = '', second = ''] = worded;
  // A figure often stands above its label.
  const valueLeads =
    formOf(textOf(first)) !== 'text' &&
    couldBeLabel(second) &&
    !bareLabel(textOf(second)) &&
    (worded.length % 2 === 0 || formOf(textOf(worded[2] ?? '')) === 'text');
  const before = (term: Content): Content => worded[worded.indexOf(term) - 1] ?? '';
  for (const term of terms) add(term, valueLeads ? before(term) : valueAfter(contents, contents.indexOf(term)), true);
  if (terms.size > 0) return;

  const isTitled = !valueLeads && worded.length > 2 && worded.length % 2 === 1 && isPart(first) && first.heading;
  const said = worded.filter((each, index) => !isTool(each) || index < 2).slice(isTitled ? 1 : 0);
  // In a long run with a value missing, nothing says which texts are the labels.
  const count = said.length % 2 === 0 ? said.length : said.length === 3 ? 2 : 0;
  for (let index = 0; index < Math.min(count, 60); index += 2) {
    const [label, value] = valueLeads ? [said[index + 1], said[index]] : [said[index], said[index + 1]];
    if (label && value && couldBeLabel(label)) add(label, value, false);
  }
}

function collect(region: Content): LabelPair[] {
  const pairs: LabelPair[] = [];
  const visit = (content: Content, holder: Part | undefined): void => {
    const add = (label: Content, value: Content, declared: boolean): void => {
      pairs.push({ label: plainLabel(textOf(label)), value, declared, holder: [label, content, holder].find(isPart) });
    };
    if (!isPart(content)) {
      for (const pair of textOf(content)
        .split(/ [|·•] /)
        .map(labelledValue))
        if (pair) add(pair.text, pair.value, true);
      return;
    }
    if (content.label) add(content.label, content, true);
    if (content.table) {
      const { columns, rows } = content.table;
      const from = columns.length === 2 && rows.length <= 100 ? 0 : Math.max(0, rows.length - 8);
      for (let index = from; index < rows.length; index++) {
        const [label, ...values] = (rows[index] ?? []).filter(
          (cell): cell is Content => cell !== null && textOf(cell) !== '',
        );
        const isTotal = isSummary(content.table, index);
        if (label && values.length > 0 && (isTotal || columns.length === 2) && couldBeLabel(label))
          add(label, together(values), isTotal);
      }
    }
    pairsAmong(content, add);
    for (const child of content.parts ?? []) visit(child, content);
  };
  visit(region, undefined);
  return pairs;
}

export const pairsIn = memoByPart(collect);

/** Whether the value is small enough for the label to be its own, and not the heading of a whole section. */
export function labelsOneThing({ value, declared }: LabelPair): boolean {
  return piecesOf(value).length <= (declared ? 8 : 2);
}
