// Learns a recipe with no model, from a table or from labelled values whose names match the schema's keys.

import { typesOf } from '@engram/llm';
import { textOf } from '@engram/protocol/snapshot';
import { templated } from '@engram/protocol/stored';
import { mentions, quote } from '@engram/protocol/text';
import { RELATION_COLUMN, URL_KEYS } from '@engram/protocol/words';
import { guessConversion, unlessEmpty, withBlanks } from '../convert/index.js';
import { checkCoverage } from '../intent/coverage.js';
import { ancestriesIn } from '../page/ancestry.js';
import { contentOf, familiesIn, type ItemRun, recordsOf } from '../page/lists.js';
import { type LabelPair, labelsOneThing, pairsIn } from '../page/pairs.js';
import { placeOf } from '../place.js';
import type { ListReading, PagePlace, Reading, Recipe, ValueSlot } from '../recipe/recipe.js';
import { recordsIn } from '../run/lists.js';
import { knownIn } from '../run/novelty.js';
import { isWholePage } from '../run/scope.js';
import { picksFor, regionsFor, tryPicks } from '../run/slots.js';
import { absent, attempt, Unreadable } from '../run/unreadable.js';
import { elementOf, fieldsOf, type SchemaField } from '../schema/fields.js';
import { containsPhrase, keywordsOf, similarity, stems } from '../words.js';
import type { ListRuns } from './align.js';
import { withEvidence } from './candidates.js';
import { fieldSpecOf, type LearnScope } from './examples.js';
import { comparisonFilter, equalityFilter } from './filters.js';
import { listLocatorOf } from './lists.js';
import { holdsTags, markedSlots, withoutAsides } from './unlabelled.js';

/** Slots by what the page calls them. */
type Names = Map<string, ValueSlot>;

const SAME_NAME = 0.65;
const NAMES_LISTED = 12;

function refuse(why: string): never {
  throw absent(why);
}

function namesIn(scope: LearnScope, columns?: string[][]): Names {
  const { items, intent } = scope;
  if (columns)
    return new Map(columns.flatMap((column) => (column.length > 0 ? [[column.join(' '), { column }] as const] : [])));
  const isPage = isWholePage(scope);
  const pairs = items
    .slice(0, 20)
    .flatMap((item) => pairsIn(contentOf(item)))
    .filter((pair) => (pair.declared || (isPage && pair.holder?.heading !== 1)) && labelsOneThing(pair));
  // A class says less than a label, and a word of the intent is too little to choose one by.
  const marked = [...(isPage ? [] : markedSlots(items, fieldsOf(scope.schema).length < 2))].filter(
    ([name]) => fieldsOf(scope.schema).length > 0 || /^(?:title|name)$/.test(name),
  );
  const names: Names = new Map(
    pairs.length > 0 ? marked.filter(([name]) => pairs.every(({ label }) => similarity(label, name) === 0)) : marked,
  );
  for (const label of new Set(pairs.map((pair) => pair.label))) {
    const slot = { label: templated(label, intent.params).text };
    const place = isPage ? placeOfLabel(label, pairs, scope) : undefined;
    if (!isPage || place) names.set(label, { ...slot, place });
  }
  return names;
}

/** Of several sections with this label, the one that the intent names. */
function placeOfLabel(label: string, pairs: LabelPair[], { page, intent }: LearnScope): PagePlace | undefined {
  const [place] = pairs
    .flatMap((pair) => (pair.label === label && pair.holder && ancestriesIn(page).get(pair.holder)) || [])
    .flatMap((ancestry) => placeOf([ancestry], [], intent) ?? [])
    .filter(({ around }) => !around)
    .sort((a, b) => (b.needs?.length ?? 0) - (a.needs?.length ?? 0));
  return place && { ...place, heading: undefined };
}

function nameFor({ key, schema, siblings, intent }: LearnScope, names: Names): string | undefined {
  const bare = key.replace(/^(?:is|has)(?=[A-Z_])|(?<=.)_?(?:Url|URL|_url|At|_at)$/, '');
  const own = [key, bare, String(schema.title ?? ''), String(schema.description ?? '')];
  const fitOf = (name: string): number =>
    key === ''
      ? Number(containsPhrase(intent.text, name)) * keywordsOf(name).length
      : Math.max(...own.map((each, at) => similarity(name, each) * (at === 0 ? 1 : 0.99)));
  const [best, next] = [...names.keys()].map((name) => ({ name, fit: fitOf(name) })).sort((a, b) => b.fit - a.fit);
  if (best && best.fit >= SAME_NAME) return best.fit === next?.fit ? undefined : best.name;
  // The intent may spell a key out, as "real name" does `name`. No other name may hold the key, and no other key fit.
  const [longer, another] = [...names.keys()].filter((name) => containsPhrase(name, key));
  const isSpelledOut = longer && !another && containsPhrase(intent.text, longer);
  return isSpelledOut && siblings.every((other) => similarity(longer, other) === 0) ? longer : undefined;
}

function listed(names: Names): string {
  return names.size > 0 ? `, among ${[...names.keys()].slice(0, NAMES_LISTED).map(quote).join(', ')}` : '';
}

function valueFor(name: string, slot: ValueSlot, scope: LearnScope): Reading {
  const { key, schema, optional, items } = scope;
  if (/object|array/.test(typesOf(schema).join())) refuse(`"${key}" is not a single value`);
  const aspects = (['src', 'href'] as const).filter(
    (aspect) => stems(key).some((word) => URL_KEYS[aspect].test(word)) || /^ur[il]$/.test(String(schema.format)),
  );
  const inside = [...aspects, ...(typesOf(schema).includes('boolean') ? (['checked'] as const) : [])].map(
    (aspect): ValueSlot => ({ ...slot, aspect, finders: slot.finders ?? [['=any']] }),
  );
  const gives = (each: ValueSlot): boolean => tryPicks(each, scope)?.some((pick) => pick?.text) ?? false;
  // An icon, such as a tick, has its value in its accessible name.
  const pictured: ValueSlot = { ...slot, aspect: 'name', finders: [['=text']] };
  let found =
    inside.find(gives) ??
    (gives(slot)
      ? slot
      : ((tryPicks(slot, scope) ? undefined : withoutAsides(slot, scope)) ?? (gives(pictured) ? pictured : slot)));
  if (found === slot && regionsFor(slot, scope).some(holdsTags))
    found = withoutAsides(slot, scope) ?? refuse(`"${name}" holds several things`);
  const picks = picksFor(found, scope);
  if (!optional && picks.includes(undefined)) refuse(`a record has no "${name}"`);
  const texts = picks.flatMap((pick) => pick?.text ?? []);
  const conversion = guessConversion(texts, fieldSpecOf(scope, name));
  if (!conversion) refuse(`it is not clear how the texts of "${name}" make the schema's "${key}"`);
  return {
    kind: 'value',
    slots: [withEvidence(found, picks, items)],
    conversion: optional ? withBlanks(conversion) : conversion,
    optional: optional || undefined,
  };
}

/** The intent can name a record's only value, but not one of an object's fields. */
function readingFor(scope: LearnScope, names: Names, isField = false): Reading {
  const { key, schema, selection } = scope;
  const isPage = isWholePage(scope);
  if (isPage && typesOf(schema).includes('array')) return listFor(elementOf(scope), scope);
  if (isPage && key === '' && Math.abs(selection.take ?? 0) === 1) return { ...listFor(scope, scope), gives: 'one' };
  const fields = fieldsOf(schema).map((field) => ({ ...scope, ...field }));
  const isUnlabelled = (fields.length > 0 ? fields : [scope]).every((field) => nameFor(field, names) === undefined);
  const row = isPage && key === '' && isUnlabelled ? rowFor(scope) : undefined;
  if (row) return row;
  if (fields.length === 0) {
    const name = nameFor(scope, names) ?? (isPage || isField ? undefined : nameFor({ ...scope, key: '' }, names));
    if (name !== undefined) return valueFor(name, names.get(name) as ValueSlot, scope);
    if (key) refuse(`no one header or label is "${key}"${listed(names)}`);
    if (!isPage) refuse(`no one header or label is named in the intent${listed(names)}`);
    refuse('the intent names no one label, and no one row and column of a table');
  }
  const matched = fields.map((field) => nameFor(field, names));
  // An optional key may be any header that is left over, under another name.
  const isAllRead = !isPage && [...names.keys()].every((name) => matched.includes(name)) && matched.some(Boolean);
  const readings = fields.map((field, at): [string, Reading] => [
    field.key,
    field.optional && isAllRead && matched[at] === undefined ? { kind: 'absent' } : readingFor(field, names, true),
  ]);
  const sources = readings.map(([, each]) =>
    each.kind === 'value' ? JSON.stringify([each.slots, each.conversion]) : undefined,
  );
  const twice = fields.filter(
    (_, at) => sources[at] && sources.indexOf(sources[at]) !== sources.lastIndexOf(sources[at]),
  );
  if (twice.length > 0) refuse(`${twice.map(({ key }) => quote(key)).join(' and ')} would be one and the same value`);
  return { kind: 'object', fields: readings };
}

function listFrom(element: SchemaField, list: ListRuns, scope: LearnScope): ListReading {
  const { comparisons, take } = scope.selection;
  const items = recordsIn(list.runs);
  const records = { ...scope, ...element, items };
  const item = readingFor(records, namesIn(records, list.family.columns));
  const locator = listLocatorOf(list, scope.page, scope) ?? refuse('several lists have those headers');
  const where = comparisons.map(
    (comparison) =>
      (items[0] && comparisonFilter(comparison, items[0], records)) ??
      refuse('it is not clear which figure is to be compared'),
  );
  return { ...locator, item, known: knownIn(items), where: unlessEmpty(where), take };
}

/** The one row of the page's tables that has a cell which the intent names. A cell that refers to another record names none. */
function rowFor(scope: LearnScope): ListReading | undefined {
  const lists = familiesIn(scope.page).flatMap((family) =>
    family.kind === 'table' ? family.runs.map((run) => ({ family, runs: [run] })) : [],
  );
  const named = lists.flatMap((list) => {
    const headers = list.family.columns?.map((column) => column.join(' ')) ?? [];
    const isKey = (text: string, at: number): boolean =>
      keywordsOf(text).length > 0 &&
      mentions(scope.intent.text, text) &&
      !RELATION_COLUMN.test(headers[at] ?? '') &&
      !headers.some((header) => containsPhrase(header, text));
    return recordsIn(list.runs).flatMap((item) =>
      (item.cells ?? [])
        .map((cell) => textOf(cell ?? ''))
        .filter(isKey)
        .map((text) => ({ list, item, text })),
    );
  });
  // "Order 10" is in an intent that names "Order 10 B".
  const [only, another] = named.filter(
    ({ text }) => !named.some((other) => other.text !== text && mentions(other.text, text)),
  );
  if (!only || another) return undefined;
  const filter = equalityFilter(only.text, only.item, { ...scope, items: recordsIn(only.list.runs) });
  return filter && { ...listFrom(scope, only.list, scope), where: [filter], gives: 'one' };
}

function listFor(element: SchemaField, scope: LearnScope): ListReading {
  const tried = familiesIn(scope.page)
    .filter(
      ({ kind, runs }) =>
        kind === 'table' || (kind === 'cards' && recordsOf(runs).length > 1 && !runs[0]?.ancestry.around),
    )
    .flatMap((family) =>
      family.columns ? family.runs.map((run) => ({ family, runs: [run] })) : { family, runs: family.runs },
    )
    .map((list) => ({ ...list, reading: attempt(() => listFrom(element, list, scope)) }));
  const readable = tried.filter(({ reading }) => !(reading instanceof Unreadable));
  const isWrapped = ({ family, runs }: ListRuns): boolean =>
    !family.columns && readable.some((other) => other.family !== family && wraps(other.runs, runs));
  const keywords = keywordsOf(`${scope.intent.text} ${scope.key}`);
  const mentionsOf = ({ runs }: ListRuns): number =>
    keywords.filter((word) => runs[0]?.ancestry.headings.some(({ text }) => containsPhrase(text, word))).length;
  const [best, next] = readable.filter((list) => !isWrapped(list)).sort((a, b) => mentionsOf(b) - mentionsOf(a));
  const table = tried.find(({ family }) => family.columns);
  if (!best)
    throw (
      table?.reading ?? refuse("the page has no table or cards with the schema's keys for headers, labels or classes")
    );
  if (next && mentionsOf(next) === mentionsOf(best)) refuse('several lists have those headers');
  return best.reading as ListReading;
}

/** Whether the first are wrappers of the second, one for one. */
function wraps(outer: ItemRun[], inner: ItemRun[]): boolean {
  const textsOf = (runs: ItemRun[]): string[] => recordsOf(runs).map((item) => textOf(contentOf(item)));
  const [a, b] = [textsOf(outer), textsOf(inner)];
  return outer.length < inner.length && a.length === b.length && a.every((text, at) => text.includes(b[at] as string));
}

/** Whether only some of a list's records say the word, as with "admin", which would make it a filter. */
function isValueOfSome(word: string, { page }: LearnScope): boolean {
  return familiesIn(page).some(({ kind, runs }) => {
    const says = recordsOf(runs).map((item) => containsPhrase(textOf(contentOf(item)), word));
    const isList = kind === 'table' || (kind === 'cards' && says.length > 2);
    return isList && !runs[0]?.ancestry.around && says.includes(true) && says.includes(false);
  });
}

/** Throws `Unreadable`, with the reason, if the rules cannot be sure. */
export function byRules(scope: LearnScope): Recipe {
  const { page, items } = scope;
  const reading = readingFor(scope, namesIn(scope));
  // A plural that the page never uses is the caller's word for the records.
  const shown = new Set(stems(textOf(page)));
  const plurals = scope.intent.text.match(/\p{L}{3,}s\b|\bstaff\b/gu)?.flatMap(stems) ?? [];
  // So is the noun in "each bookmark" and "this ticket's".
  const nouns =
    scope.intent.text
      .match(/(?<=\b(?:each|every) )\p{L}+(?=$|,| with | and )|(?<=\bthis )\p{L}+(?=$|['’]s\b)/giu)
      ?.flatMap(stems) ?? [];
  const isEvery = (word: string): boolean => nouns.includes(word) && !isValueOfSome(word, scope);
  checkCoverage(reading, scope, true, (word) => (plurals.includes(word) && !shown.has(word)) || isEvery(word));
  return { reading, known: reading.kind === 'list' ? undefined : knownIn(items) };
}

/** Whether a model could read it no other way: it is a table's records, each key is a header, and each value a whole cell. */
export function isCertain({ reading }: Recipe, { schema }: LearnScope): boolean {
  if (
    reading.kind !== 'list' ||
    reading.item.kind !== 'object' ||
    reading.gives ||
    JSON.stringify(schema).includes('"description":"')
  )
    return false;
  return reading.item.fields.every(
    ([key, field]) =>
      field.kind === 'value' &&
      field.slots.every(
        ({ column, finders, pieces }) => !finders && !pieces && similarity(column?.join(' ') ?? '', key) === 1,
      ),
  );
}
