// Reads a list that goes on behind "Next" or "Load more", and gives each of its records once.
import { type Call, invalidArgument } from '@engram/base';
import { DETACHED, type Located } from '@engram/dom';
import type { Resolver } from '@engram/resolve';
import { morePages } from './errors.js';
import { type Extraction, type ExtractionOptions, extract } from './extract.js';

/** What `pages: 'all'` comes to. */
const MOST_PAGES = 100;

/** The records of one page. Two are the same if all of their text is, and not only the part that was asked for. */
async function recordsOf(extraction: Extraction): Promise<{ key: string; value: unknown; data: unknown }[]> {
  const { data } = await extraction.asJson();
  const { value, listed } = extraction;
  if (!Array.isArray(value) || !Array.isArray(data) || value.length !== data.length)
    throw invalidArgument(
      'pages needs a schema that is an array of records',
      'Put the array at the top of the schema.',
    );
  if (listed?.isLimited)
    throw invalidArgument(
      'pages cannot follow a list that the intent limits',
      'Ask for all, and take the first yourself.',
    );
  const keys = listed?.texts('kept');
  return value.map((each, at) => ({ key: keys?.[at] ?? JSON.stringify(data[at]), value: each, data: data[at] }));
}

/** The control that leads on, if the page has one that is not disabled. */
function nextControl(call: Call, resolver: Resolver): Promise<Located | undefined> {
  return resolver.withContext(call, 'the next page', {}, async ({ driver: { main: frame } }) => {
    const next = await frame.invoke(call, 'nextPage');
    if (next === DETACHED) throw morePages('the page went away');
    if (next?.posts) throw morePages('what leads on may send a form');
    return next && { found: true, scope: { frame }, handle: next.handle, label: 'the control for the next page' };
  });
}

export async function extractPages(
  call: Call,
  resolver: Resolver,
  intent: string,
  schema: unknown,
  { pages, ...options }: ExtractionOptions & { pages: number | 'all' },
): Promise<Extraction> {
  const read = (): Promise<Extraction> => extract(call, resolver, intent, schema, options);
  const first = await read();
  const all = await recordsOf(first);
  const usage = { ...first.usage };
  let { source } = first;
  const shownIn = ({ listed, value }: Extraction): string => JSON.stringify(listed?.texts('all') ?? value);
  /** Gives the reason if it stops short of the end. */
  const follow = async (): Promise<string | undefined> => {
    for (let [count, last] = [1, first]; count !== pages; count++) {
      const next = await nextControl(call, resolver);
      if (!next) return undefined;
      if (pages === 'all' && count === MOST_PAGES) return `it has more than ${MOST_PAGES} pages`;
      await resolver.click(call, next, () => nextControl(call, resolver));
      const page = await read();
      if (shownIn(page) === shownIn(last)) return 'what leads on brought no other records';
      const [seen, records] = [new Set(all.map(({ key }) => key)), await recordsOf(page)];
      const hasGrown = all.every(({ key }, at) => records[at]?.key === key);
      const more = records.slice(hasGrown ? all.length : 0);
      if (!page.listed && more.some(({ key }) => seen.has(key)))
        return 'like records on two pages cannot be told apart';
      all.push(...more.filter(({ key }) => !seen.has(key)));
      for (const key of ['calls', 'inputTokens', 'outputTokens'] as const) usage[key] += page.usage[key];
      [source, last] = [page.source === 'model' ? 'model' : source, page];
    }
    return undefined;
  };
  const why = await follow();
  if (why && !options.allowPartial) throw morePages(why);
  if (why) call.log.warn('the data is only a part of what the list has', { why });
  const asJson: Extraction['asJson'] = async () => ({ ...(await first.asJson()), data: all.map(({ data }) => data) });
  return { ...first, source, usage, asJson, value: all.map(({ value }) => value) };
}
