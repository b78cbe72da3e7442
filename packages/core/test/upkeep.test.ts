// `engram.memory`: looking after what is remembered, on each store.
import { Engram } from '@engram/core';
import { describe, expect, onTestFinished, test } from 'vitest';
import * as z from 'zod';
import { MONDAY, productTable } from './reading.js';
import { BRIEFLY, clicks, refusal, scene } from './scene.js';
import { BACKENDS } from './stores.js';

const PAGE = `${productTable(MONDAY)}<label>Note <input></label> <button onclick="hit('save')">Save</button> <button onclick="hit('discard')">Discard</button>`;
const Names = z.array(z.object({ name: z.string() }));

async function opened(options) {
  const memory = await Engram.openMemory({ logLevel: 'silent', ...options });
  onTestFinished(() => memory.close());
  return memory;
}

async function work(page) {
  await page.act("type 'hello' in the Note field");
  await page.extract('all products', Names);
  return page.task('keep', () => page.act('click Save'));
}

test('forget removes nothing when it is unclear what is meant', async () => {
  const { page, engram, site } = await scene(PAGE);
  await page.act('click Save');
  const entries = await engram.memory.list();
  for (const [which, problem] of [
    [{ site: site.url, instruction: undefined }, '"instruction" is undefined'],
    [{ site: undefined, kind: 'act' }, '"site" is undefined'],
    [{ site: 'localhost:3000' }, 'not a whole address'],
    [[entries[0].id], 'one id'],
    [null, 'one id'],
  ])
    expect((await refusal(engram.memory.forget(which))).message).toContain(problem);
  expect(await engram.memory.forget({ kind: 'act' }, { site: 'https://other.example' })).toBe(0);
  expect((await refusal(engram.memory.forget(undefined, { all: true }))).message).toContain('one id');
  expect(await engram.memory.list()).toEqual(entries);
  expect(await engram.memory.forget({ all: true, site: undefined })).toBe(1);
});

describe.each(Object.keys(BACKENDS))('on %s', (backend) => {
  test('entries are listed, shown and forgotten, within their scope', async () => {
    const options = await BACKENDS[backend]();
    const { page, engram, site } = await scene(PAGE, options);
    const { memory } = engram;
    await work(page);
    const entries = await memory.list();
    expect(entries.map(({ kind, instruction }) => [kind, instruction])).toEqual([
      ['act', 'click Save'],
      ['act', 'type {{1}} in the Note field'],
      ['extract', 'all products'],
      ['task', 'keep'],
    ]);
    expect(await memory.get(entries[0].id)).toMatchObject({
      site: 'http://127.0.0.1',
      reason: 'learned by the rules',
      history: [{ revision: 1 }],
    });
    expect(await memory.list({ site: `${site.url}/any/page`, kind: 'task' })).toEqual([entries[3]]);

    const stranger = await opened({ ...options, scope: 'another' });
    expect([await stranger.list(), await stranger.forget({ all: true }), await stranger.forget(entries[0].id)]).toEqual(
      [[], 0, 0],
    );

    expect(await memory.forget({ instruction: "type 'other words' in the Note field" })).toBe(1);
    expect(await memory.forget(entries[0].id)).toBe(1);
    expect(await memory.get(entries[0].id)).toBeUndefined();
    expect((await page.act('click Save')).source).toBe('rules');
    for (const nothing of [{}, undefined])
      expect((await refusal(memory.forget(nothing))).message).toContain('all: true');
    expect((await refusal(memory.forget({ all: true }, { signal: AbortSignal.abort() }))).code).toBe('aborted');
    expect(await memory.forget({ all: true })).toBe(3);
  });

  test('a wrong lesson is rolled back', async () => {
    const answer = (request) => clicks(request.index === 0 ? 'Save' : 'Discard')(request);
    const { page, engram, open, hits } = await scene(PAGE, { answer, ...(await BACKENDS[backend]()) });
    await page.act('keep my work');
    await (await open({ mode: 'refresh' })).page.act('keep my work');
    const [{ id }] = await engram.memory.list();
    expect(await engram.memory.rollback(id)).toMatchObject({ revision: 3 });
    expect((await page.act('keep my work')).source).toBe('memory');
    expect(hits).toEqual(['save', 'discard', 'save']);
    expect((await refusal(engram.memory.rollback(id, { revision: 99 }))).code).toBe('invalid_argument');
  });

  test('entries move to every other store, and run there', async () => {
    const { page, engram, open, hits } = await scene(PAGE, await BACKENDS[backend]());
    await work(page);
    const file = await engram.memory.export();
    for (const other of Object.keys(BACKENDS).filter((name) => name !== backend)) {
      const options = { ...(await BACKENDS[other]()), scope: 'moved', signingKey: 'a key' };
      const memory = await opened(options);
      expect(await memory.import(file)).toEqual({ imported: 4, unchanged: 0, skipped: [] });
      expect(await memory.import(file)).toMatchObject({ imported: 0, unchanged: 4 });
      expect(JSON.parse(await memory.export())).toEqual(JSON.parse(file));
      expect((await work((await open({ ...options, mode: 'frozen' })).page)).source).toBe('memory');
    }
    expect(hits).toEqual(['save', 'save', 'save']);
  });
});

test.each(['sqlite', 'redis'])('on %s, hits are counted, and pruning spares what is in use', async (backend) => {
  const options = await BACKENDS[backend]();
  const { page, engram } = await scene(PAGE, options);
  for (const name of ['Discard', 'Save']) await page.act(`click ${name}`);
  const learned = Date.now();
  await new Promise((resolve) => setTimeout(resolve, 1500));
  for (const _ of [1, 2]) await page.act('click Save');
  await engram.close();

  const memory = await opened(options);
  const [discard, save] = await memory.list();
  expect([discard.hits, save.hits]).toEqual([0, 2]);
  const unusedForDays = () => (Date.now() - learned - 500) / 86_400_000;
  expect(await memory.prune({ unusedForDays: unusedForDays(), dryRun: true })).toEqual([discard.id]);
  expect(await memory.prune({ unusedForDays: unusedForDays() })).toEqual([discard.id]);
  expect(await memory.list()).toEqual([save]);
});

test('an import skips what is not valid or is too new, names it, and takes the rest', async () => {
  const { page, engram, open } = await scene(PAGE);
  await work(page);
  const dump = JSON.parse(await engram.memory.export());
  dump.entries[0].value.variants[0].steps[0].action = 'evaluate';
  dump.entries[1].value.format = 99;
  dump.entries[2].kind = 'constructor';
  dump.entries.push(null, { ...dump.entries[3], site: 'https://shop.example/' });
  const memory = await opened(await BACKENDS.sqlite());
  const written = Buffer.from(`\uFEFF${JSON.stringify(dump, null, 1).replaceAll('\n', '\r\n')}`, 'utf16le');
  const { imported, skipped } = await memory.import(written);
  expect([imported, skipped.map(({ why }) => why)]).toEqual([
    1,
    [/not valid/, /in format 99/, /does not know/, /no site, kind or id/, /not an origin/].map((why) =>
      expect.stringMatching(why),
    ),
  ]);

  expect((await refusal(memory.import('memory.json'))).message).toMatch(/neither an export.*not a path/s);
  expect((await refusal(memory.forget({ id: skipped[0].id }))).message).toContain('The options are');
  expect((await refusal(memory.import(JSON.stringify(dump).slice(0, -9)))).message).toContain('cut short');
  expect((await refusal(memory.import(JSON.stringify({ ...dump, format: 2 })))).code).toBe('store_too_new');
  expect((await refusal((await open({ mode: 'frozen' })).engram.memory.forget({ all: true }, BRIEFLY))).code).toBe(
    'invalid_option',
  );
});
