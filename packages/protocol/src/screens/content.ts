// What a page shows, as plain data, and what that says about a value.
import { fold, mentions, spelledAlike } from '../text/text.js';

export const TEXT_KINDS = ['text', 'link', 'heading', 'label', 'control', 'option', 'value', 'attribute'] as const;

export interface ShownText {
  text: string;
  /** A `label` names a field, a column or a term. A `value` is a field's content. */
  kind: (typeof TEXT_KINDS)[number];
  /** Its column, its field's or attribute's name, or else the text before it. */
  label?: string;
  /** The tag and classes of its element, and of that one's parent. */
  mark?: string;
  /** The records around it, innermost first, as indexes of `PageContent.records`. */
  records: number[];
  /** It stands in the site's header, menus, sidebar or footer, or among a field's suggestions. */
  aside?: true;
  /** It is only some words of a name or of a sentence, as a search's hit or its echo is. */
  fragment?: true;
}

/** One document's texts. They are compared in memory, and never stored. */
export interface PageContent {
  texts: ShownText[];
  /** For each row, item or card, a number that it shares with the others of its list. */
  records: number[];
  /** The bare texts of what was too long to be read, each once. */
  unread?: string[];
  /** A list goes on, on another page. */
  hasMore?: true;
  /** That page's number, if a pager shows it. */
  nextPage?: string;
}

/**
 * How a screen shows a value, strongest first: as a text of a record, within one, as a link outside any record, not at
 * all though it has records, or not at all.
 */
export const FINDINGS = ['exact', 'partial', 'linked', 'others', 'nothing'] as const;
export type Finding = (typeof FINDINGS)[number];

/** What the page says, as opposed to what its controls hold or are called. */
export function isProse({ kind, aside }: ShownText): boolean {
  return !aside && (kind === 'text' || kind === 'link' || kind === 'heading');
}

export function listedTexts({ texts }: PageContent): ShownText[] {
  return texts.filter((each) => each.records.length > 0 && isProse(each));
}

/** The texts that are the value or, failing that, hold it. So `Acme` is not found in `Acme Trading` while Acme is there. */
export function textsNaming(texts: ShownText[], value: string): ShownText[] {
  const exact = texts.filter(({ text }) => spelledAlike(text, value));
  return exact.length > 0 ? exact : texts.filter(({ text }) => mentions(text, value));
}

/** What a search for the value has found. */
export function findingOf(content: PageContent, value: string): Finding {
  const listed = listedTexts(content);
  const isValue = ({ text, fragment }: ShownText): boolean => !fragment && spelledAlike(text, value);
  if (listed.some(isValue)) return 'exact';
  if (content.texts.some((each) => each.kind === 'link' && !each.aside && isValue(each))) return 'linked';
  if (listed.some(({ text }) => fold(text).includes(fold(value)))) return 'partial';
  // A list may say in a row of its own that it is empty.
  const isResult = ({ kind, records: [record] }: ShownText, at: number): boolean =>
    kind === 'link' || listed[at + 1]?.records[0] === record;
  return listed.some(isResult) ? 'others' : 'nothing';
}

/** Whether the value names something on the screen. One that several records merely share, as a team's name, does not. */
export function isListed(content: PageContent, value: string): boolean {
  const prose = content.texts.filter(isProse);
  const hits = prose.filter(
    ({ text, kind, records }) => (records.length > 0 || kind !== 'text') && spelledAlike(text, value),
  );
  const isTitle = (hit: ShownText): boolean => prose.find(({ records }) => records[0] === hit.records[0]) === hit;
  return new Set(hits.map(({ records }) => records[0])).size === 1 || hits.some(isTitle);
}
