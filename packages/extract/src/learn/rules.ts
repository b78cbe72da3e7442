// Learns a recipe with no model, from a table or from labelled values whose names match the schema's keys.

import { type JsonSchema, typesOf } from '@engram/llm';
import { textOf } from '@engram/protocol/snapshot';
import { templated } from '@engram/protocol/stored';
import { URL_KEYS } from '@engram/protocol/words';
import { guessConversion, unlessEmpty, withBlanks } from '../convert/index.js';
import { checkCoverage } from '../intent/coverage.js';
import { ancestriesIn } from '../page/ancestry.js';
import { contentOf, familiesIn, type ItemRun, type ListItem, recordsOf } from '../page/lists.js';
import { type LabelPair, labelsOneThing, pairsIn } from '../page/pairs.js';
import { placeOf } from '../place.js';
import type { ListReading, PagePlace, Reading, Recipe, ValueSlot } from '../recipe/recipe.js';
import { isWholePage } from '../run/context.js';
import { recordsIn } from '../run/lists.js';
import { knownIn } from '../run/novelty.js';
import { picksFor } from '../run/slots.js';
import { attempt, ifReadable, Unreadable } from '../run/unreadable.js';
import { containsPhrase, keywordsOf, similarity, stems } from '../words.js';
import type { ListRuns } from './align.js';
import { withEvidence } from './candidates.js';
import { elementOf, fieldOf, fieldSpecOf, fieldsOf, type LearnContext, type SchemaField } from './examples.js';
import { comparisonFilter } from './filters.js';
import { listLocatorOf } from './lists.js';

/** Slots by what the page calls them. */
type Names = Map<string, ValueSlot>;

const SAME_NAME = 0.65;

function refuse(why: string): never {
  throw new Unreadable('absent', why);
}

function namesIn(items: ListItem[], columns: string[][] | undefined, context: LearnContext): Names {
  const { intent } = context;
  if (columns)
    return new Map(columns.flatMap((column) => (column.length > 0 ? [[column.join(' '), { column }] as const] : [])));
  const isPage = isWholePage(items, context);
  const pairs = items
    .slice(0, 20)
    .flatMap((item) => pairsIn(contentOf(item)))
    .filter((pair) => (pair.declared || (isPage && pair.holder?.heading !== 1)) && labelsOneThing(pair));
  const names: Names = new Map();
  for (const label of new Set(pairs.map((pair) => pair.label))) {
    const slot = { label: templated(label, intent.params).text };
    const place = isPage ? placeOfLabel(label, pairs, context) : undefined;
    if (!isPage || place) names.set(label, { ...slot, place });
  }
  return names;
}

/** Of several sections with this label, the one that the intent names. */
function placeOfLabel(label: string, pairs: LabelPair[], { page, intent }: LearnContext): PagePlace | undefined {
  const [place] = pairs
    .flatMap((pair) => (pair.label === label && pair.holder && ancestriesIn(page).get(pair.holder)) || [])
    .flatMap((ancestry) => placeOf([ancestry], [], intent) ?? [])
    .filter(({ around }) => !around)
    .sort((a, b) => (b.needs?.length ?? 0) - (a.needs?.length ?? 0));
  return place && { ...place, heading: undefined };
}

function nameFor({ key, schema }: SchemaField, names: Names, { intent }: LearnContext): string | undefined {
  const own = [
    key,
    key.replace(/^(?:is|has)(?=[A-Z_])|(?<=.)_?(?:Url|URL|_url|At|_at)$/, ''),
    String(schema.title ?? ''),
    String(schema.description ?? ''),
  ];
  const fitOf = (name: string): number =>
    key === ''
      ? Number(containsPhrase(intent.text, name)) * keywordsOf(name).length
      : Math.max(...own.map((each, at) => similarity(name, each) * (at === 0 ? 1 : 0.99)));
  const [best, next] = [...names.keys()].map((name) => ({ name, fit: fitOf(name) })).sort((a, b) => b.fit - a.fit);
  return best && best.fit >= SAME_NAME && best.fit !== next?.fit ? best.name : undefined;
}

function valueFor(
  field: SchemaField,
  name: string,
  slot: ValueSlot,
  items: ListItem[],
  context: LearnContext,
): Reading {
  const { key, schema, optional } = field;
  if (/object|array/.test(typesOf(schema).join())) refuse(`"${key}" is not a single value`);
  const aspects = (['src', 'href'] as const).filter(
    (aspect) => stems(key).some((word) => URL_KEYS[aspect].test(word)) || /^ur[il]$/.test(String(schema.format)),
  );
  const inside = [...aspects, ...(typesOf(schema).includes('boolean') ? (['checked'] as const) : [])].map(
    (aspect): ValueSlot => ({ ...slot, aspect, finders: [['=any']] }),
  );
  const gives = (each: ValueSlot): boolean =>
    ifReadable(() => picksFor(each, items, context, key))?.some((pick) => pick?.text) ?? false;
  // An icon, such as a tick, has its value in its accessible name.
  const pictured: ValueSlot = { ...slot, aspect: 'name', finders: [['=text']] };
  const found = inside.find(gives) ?? (!gives(slot) && gives(pictured) ? pictured : slot);
  const picks = picksFor(found, items, context, key);
  if (!optional && picks.includes(undefined)) refuse(`a record has no "${name}"`);
  const conversion = guessConversion(
    picks.flatMap((pick) => pick?.text ?? []),
    fieldSpecOf(field, name, context),
  );
  if (!conversion) refuse(`it is not clear how the texts of "${name}" make the schema's "${key}"`);
  return {
    kind: 'value',
    slots: [withEvidence(found, picks, items)],
    conversion: optional ? withBlanks(conversion) : conversion,
    optional: optional || undefined,
  };
}

function recordFor(field: SchemaField, names: Names, items: ListItem[], context: LearnContext): Reading {
  const isPage = isWholePage(items, context);
  const fields = fieldsOf(field.schema);
  if (isPage && typesOf(field.schema).includes('array')) return listFor(field, elementOf(field), context);
  if (isPage && field.key === '' && Math.abs(context.selection.take ?? 0) === 1)
    return { ...listFor(field, field, context), gives: 'one' };
  if (fields.length === 0) {
    const name =
      nameFor(field, names, context) ?? (isPage ? undefined : nameFor({ ...field, key: '' }, names, context));
    if (name === undefined && field.key) refuse(`no one header or label is "${field.key}"`);
    if (name === undefined)
      refuse(
        isPage
          ? "no one label is named in the intent, and the rules do not pick one value from a table's rows"
          : 'no one header or label is named in the intent',
      );
    return valueFor(field, name, names.get(name) as ValueSlot, items, context);
  }
  const matched = fields.map((each) => nameFor(each, names, context));
  // An optional key may be any header that is left over, under another name.
  const isAllRead = [...names.keys()].every((name) => matched.includes(name)) && matched.some(Boolean);
  const readings = fields.map((each, at): [string, Reading] => [
    each.key,
    each.optional && isAllRead && !isPage && matched[at] === undefined
      ? { kind: 'absent' }
      : recordFor(each, names, items, context),
  ]);
  return { kind: 'object', fields: readings };
}

function listFrom(field: SchemaField, element: SchemaField, list: ListRuns, context: LearnContext): ListReading {
  const { comparisons, take } = context.selection;
  const items = recordsIn(list.runs);
  const item = recordFor(element, namesIn(items, list.family.columns, context), items, context);
  const locator = listLocatorOf(list, context.page, field.key, context) ?? refuse('several lists have those headers');
  const where = comparisons.map(
    (comparison) =>
      (items[0] && comparisonFilter(comparison, items[0], items, context)) ??
      refuse('it is not clear which figure is to be compared'),
  );
  return { ...locator, item, known: knownIn(items), where: unlessEmpty(where), take };
}

function listFor(field: SchemaField, element: SchemaField, context: LearnContext): ListReading {
  const tried = familiesIn(context.page)
    .filter(({ kind, runs }) => kind === 'table' || (kind === 'cards' && recordsOf(runs).length > 1))
    .flatMap((family) =>
      family.columns ? family.runs.map((run) => ({ family, runs: [run] })) : { family, runs: family.runs },
    )
    .map((list) => ({ ...list, reading: attempt(() => listFrom(field, element, list, context)) }));
  const readable = tried.filter(({ reading }) => !(reading instanceof Unreadable));
  const isWrapped = ({ family, runs }: ListRuns): boolean =>
    !family.columns && readable.some((other) => other.family !== family && wraps(other.runs, runs));
  const keywords = keywordsOf(`${context.intent.text} ${field.key}`);
  const mentions = ({ runs }: ListRuns): number =>
    keywords.filter((word) => runs[0]?.ancestry.headings.some(({ text }) => containsPhrase(text, word))).length;
  const [best, next] = readable.filter((list) => !isWrapped(list)).sort((a, b) => mentions(b) - mentions(a));
  const table = tried.find(({ family }) => family.columns);
  if (!best) throw table?.reading ?? refuse("the page has no table with the schema's keys for headers");
  if (next && mentions(next) === mentions(best)) refuse('several lists have those headers');
  return best.reading as ListReading;
}

/** Whether the first are wrappers of the second, one for one. */
function wraps(outer: ItemRun[], inner: ItemRun[]): boolean {
  const textsOf = (runs: ItemRun[]): string[] => recordsOf(runs).map((item) => textOf(contentOf(item)));
  const [a, b] = [textsOf(outer), textsOf(inner)];
  return outer.length < inner.length && a.length === b.length && a.every((text, at) => text.includes(b[at] as string));
}

/** Throws `Unreadable`, with the reason, if the rules cannot be sure. */
export function byRules(schema: JsonSchema, context: LearnContext): Recipe {
  const { page } = context;
  const items = [{ part: page }];
  const reading = recordFor(fieldOf('', schema), namesIn(items, undefined, context), items, context);
  // A plural that the page never uses is the caller's word for the records.
  const shown = new Set(stems(textOf(page)));
  const plurals = context.intent.text.match(/\p{L}{3,}s\b|\bstaff\b/gu)?.flatMap(stems) ?? [];
  checkCoverage(reading, schema, context, true, (word) => plurals.includes(word) && !shown.has(word));
  return { reading, known: reading.kind === 'list' ? undefined : knownIn(items) };
}
