// What makes a text a label: `Status: open`, or `Status:` before its value.
import { RELATION_COLUMN } from '../words/columns.js';

export interface Label {
  text: string;
  /** It is short and plain enough for a key to rest on. Any label may be proposed for a recipe, which is then checked. */
  isFirm: boolean;
}

/** The label and the value of a text that holds both. */
export function labelledValue(text: string): (Label & { value: string }) | undefined {
  const [, label, value] = /^(\p{L}[^:：]{0,40}?)(?::\s+|：\s*)(\S.*)$/u.exec(text) ?? [];
  return label && value ? { text: label, value, isFirm: /^[\p{L} ]{2,24}[:：]\s/u.test(text) } : undefined;
}

/** The label of a text that ends in a colon, and so leaves its value to the next text. */
export function bareLabel(text: string): Label | undefined {
  if (!/[:：]$/.test(text)) return undefined;
  return { text: text.slice(0, -1).trimEnd(), isFirm: /^[^:]{2,24}.$/.test(text) };
}

/** The words of `Manager:` or `reports to`, if they say that the next text names some other record. */
export function relationIn(text: string): string | undefined {
  const label = /^([\p{L} ]{2,24})(?:[:：]|(?<=\p{L} (?:by|to)))$/u.exec(text)?.[1];
  return label && RELATION_COLUMN.test(label) ? label : undefined;
}
