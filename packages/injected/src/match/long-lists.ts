// Describing an element compares it with all the others. In a long list only a few records could be taken for it, so
// a sample of them is read.
import { fold, LONGEST_PATTERN } from '@engram/protocol/text';
import { forgetReadings } from '../memo.js';
import { nameOf } from '../read/names.js';
import { recordOf, titleOf } from '../structure/containers.js';
import { childrenOf, queryAll, roots } from '../tree.js';

const LONG_LIST = 150;
const NEIGHBOURS = 8;

/** For each long list, the records in the sample. */
let sample = new Map<Element, Element[]>();

export function sampledChildren(element: Element): Element[] {
  return sample.get(element) ?? childrenOf(element);
}

export function inSample(elements: Element[]): Element[] {
  let shown = elements;
  for (const [list, records] of sample) {
    const kept = new Set(records.flatMap((record) => [record, ...record.querySelectorAll('*')]));
    shown = shown.filter((element) => kept.has(element) || element === list || !list.contains(element));
  }
  return shown;
}

/** Those near the element, and those that have its record's title or, from outside the list, its name. */
function recordsNear(element: Element, list: Element): Element[] | undefined {
  const records = [...list.children];
  const own = records.findIndex((record) => record.contains(element));
  const text = fold(titleOf(own >= 0 ? recordOf(element) : undefined) ?? nameOf(element));
  const [word] = (text.match(/[a-z]+|\d+/g) ?? []).sort(
    (a, b) => Number(/\d/.test(b)) - Number(/\d/.test(a)) || b.length - a.length,
  );
  if (!word) return undefined;
  // A short number is part of many longer ones, so it must stand alone.
  const pattern = new RegExp(/^\d{1,2}$/.test(word) ? `(?<!\\d)${word}(?!\\d)` : word.slice(0, LONGEST_PATTERN), 'i');
  const isRival = (record: Element): boolean =>
    pattern.test(own >= 0 && word.length > 2 ? (record.textContent ?? '') : record.innerHTML);
  return records.filter((record, index) => Math.abs(index - Math.max(own, 0)) <= NEIGHBOURS || isRival(record));
}

/** Runs `work` with the other records left out of every query. `undefined` if the page has no long list. */
export function withSampledLists<T>(element: Element, work: () => T): T | undefined {
  if (roots().length > 1) return undefined;
  const lists = queryAll('tbody,table,ul,ol,div,section').filter((each) => each.childElementCount > LONG_LIST);
  const limits = lists.map((list) => [list, recordsNear(element, list)] as const);
  sample = new Map(limits.flatMap(([list, records]) => (records ? [[list, records]] : [])));
  if (sample.size === 0) return undefined;
  try {
    forgetReadings();
    return work();
  } finally {
    sample = new Map();
    forgetReadings();
  }
}
