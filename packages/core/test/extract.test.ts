// `extract` as a call: schemas, providers, the rules, modes, secrets and bad input.
import { secret } from '@engram/core';
import { describe, expect, test } from 'vitest';
import * as z from 'zod';
import { z as z3 } from 'zod/v3';
import { httpFailure } from '../../../testing/model-server.js';
import { grid, MONDAY, money, productTable, reader, shell, TUESDAY } from './reading.js';
import { BRIEFLY, refusal, scene } from './scene.js';

const Products = z.array(z.object({ name: z.string(), price: z.number(), stock: z.int() }));

describe('schemas and providers', () => {
  const PAGE = shell(
    '<ul><li><b>Anvil</b> <i class="price">$90.00</i></li><li><b>Bellows</b></li><li><b>Chisel</b> <i class="price">$12.00</i></li></ul>',
  );
  const DATA = [{ name: 'Anvil', price: 90 }, { name: 'Bellows' }, { name: 'Chisel', price: 12 }];
  const SCHEMAS = [
    z.array(z.object({ name: z.string().min(1), price: z.number().positive().optional() })),
    z3.array(z3.object({ name: z3.string().min(1), price: z3.number().positive().optional() })),
    {
      type: 'array',
      items: {
        type: 'object',
        properties: { name: { type: 'string', minLength: 1 }, price: { type: 'number', exclusiveMinimum: 0 } },
        required: ['name'],
      },
    },
  ];
  const objectsIn = (schema) =>
    schema && typeof schema === 'object'
      ? [...(schema.properties ? [schema] : []), ...Object.values(schema).flatMap(objectsIn)]
      : [];
  const PROVIDERS = {
    'requires every key': ({ schema }) =>
      objectsIn(schema).every(({ properties, required }) =>
        Object.keys(properties).every((key) => required.includes(key)),
      )
        ? { data: DATA.map((product) => ({ price: null, ...product })), selected: false }
        : httpFailure(400, "Invalid schema: 'required' must include every key in properties"),
    'rejects unknown keywords': ({ schema }) =>
      /"(?:minLength|exclusiveMinimum|\$schema)":/.test(JSON.stringify(schema ?? {}))
        ? httpFailure(400, 'Invalid schema: unknown keyword')
        : { data: DATA, selected: false },
    'has no schema mode': ({ body }) =>
      body.response_format || body.tools
        ? httpFailure(400, 'response_format and tools are not supported')
        : `Here it is:\n\`\`\`json\n${JSON.stringify({ data: DATA, selected: false })}\n\`\`\``,
  };

  test.each(Object.keys(PROVIDERS))('Zod 4, Zod 3 and JSON Schema, from a provider that %s', async (provider) => {
    const { page } = await scene(PAGE, { answer: PROVIDERS[provider], mode: 'off' });
    for (const schema of SCHEMAS) expect(await page.extract('the products', schema)).toStrictEqual(DATA);
  });

  test('a bad answer is fed back, and at last is an error of its own', async () => {
    const wrong = { data: [{ name: 'Anvil', price: 'ninety' }], selected: false };
    const mended = await scene(PAGE, {
      answer: ({ index }) => (index === 0 ? wrong : { data: DATA, selected: false }),
    });
    expect(await mended.page.extract('the products', SCHEMAS[0])).toEqual(DATA);
    expect(mended.asked[1].prompt).toContain('[0].price');

    const { page, asked, entries } = await scene(PAGE, { answer: () => wrong });
    expect(await refusal(page.extract('the products', SCHEMAS[0]))).toMatchObject({
      name: 'EngramExtractionError',
      code: 'invalid_data',
    });
    expect([asked.length, await entries()]).toEqual([3, []]);
  });

  test('a schema that the provider rejects, and data that is not there, are other errors', async () => {
    const rejected = await scene(PAGE, { answer: () => httpFailure(400, 'Invalid schema') });
    expect((await refusal(rejected.page.extract('the products', SCHEMAS[0]))).code).toBe('model_rejected');
    const { page } = await scene(PAGE, { answer: () => ({ data: null, selected: false }) });
    expect(await refusal(page.extract('the phone number', z.string()))).toMatchObject({
      name: 'EngramExtractionError',
      code: 'not_found',
    });
    expect(await page.extract('the phone number', z.string().nullable(), { timeoutMs: 3000 })).toBeNull();
  });

  test('one more field is another extraction', async () => {
    const answer = ({ schema }) => ({
      data: JSON.stringify(schema).includes('stock') ? MONDAY : MONDAY.map(({ name }) => ({ name })),
      selected: false,
    });
    const { page, show, asked } = await scene(productTable(MONDAY), { answer, rules: false });
    const Names = z.array(z.object({ name: z.string() }));
    await page.extract('all products', Names);
    expect(await page.extract('all products', Products)).toEqual(MONDAY);
    await show(productTable(TUESDAY));
    expect(await page.extract('all products', Products)).toEqual(TUESDAY);
    expect(await page.extract('all products', Names)).toEqual(TUESDAY.map(({ name }) => ({ name })));
    expect(asked).toHaveLength(2);
  });

  test("transforms run on every call, and a recipe's data is validated", async () => {
    const schema = z.array(
      z.object({ name: z.string().transform((name) => name.toUpperCase()), stock: z.int().max(100) }),
    );
    const { page, show } = await scene(productTable(MONDAY));
    for (const _ of [1, 2])
      expect((await page.extract('the products', schema))[0]).toEqual({ name: 'ANVIL', stock: 4 });
    await show(productTable(TUESDAY));
    expect(await refusal(page.extract('the products', schema, BRIEFLY))).toMatchObject({
      code: 'unreadable',
      message: expect.stringContaining('[1].stock'),
    });
  });
});

describe('with no model', () => {
  test('a table is read by its headers, also when they move, and then when frozen', async () => {
    const { page, show, open, engram } = await scene(productTable(MONDAY));
    expect(await page.extract('all the tools', Products)).toEqual(MONDAY);
    await show(
      shell(
        grid(
          ['Stock', 'Price', 'Name'],
          TUESDAY.map((p) => [p.stock, money(p.price), p.name]),
        ),
      ),
    );
    expect(await page.extract('all the tools', Products)).toEqual(TUESDAY);
    expect(engram.stats().hits).toBe(1);
    expect(await (await open({ mode: 'frozen' })).page.extract('all the tools', Products)).toEqual(TUESDAY);
  });

  test('keys in any case, links, a wrapper, one column, a comparison and a limit', async () => {
    const { page, site } = await scene(
      shell(
        grid(
          ['Full name', 'E-mail', 'Unit price', 'Active', 'Profile URL'],
          [
            ['Ada', 'a@x.test', '€5.50', 'Yes', '<a href="/a">Open</a>'],
            ['Bo', 'b@x.test', '€70.00', 'No', '<a href="/b">Open</a>'],
          ],
        ),
        'People',
      ),
    );
    const Person = z.object({
      full_name: z.string(),
      email: z.email(),
      unitPrice: z.number(),
      isActive: z.boolean(),
      profileUrl: z.url(),
    });
    const ada = { full_name: 'Ada', email: 'a@x.test', unitPrice: 5.5, isActive: true, profileUrl: `${site.url}/a` };
    expect((await page.extract('everyone', z.object({ people: z.array(Person) }))).people).toEqual([
      ada,
      expect.objectContaining({ isActive: false }),
    ]);
    expect(await page.extract('every full name', z.array(z.string()))).toEqual(['Ada', 'Bo']);
    expect(await page.extract('people under €50', z.array(Person))).toEqual([ada]);
    expect(await page.extract('the first row', Person)).toEqual(ada);
  });

  test('labels and values, of the page and of cards', async () => {
    const { page, show } = await scene(
      shell(
        '<dl><dt>Customer</dt><dd>Ada</dd><dt>Subtotal</dt><dd>$5.00</dd><dt>Total</dt><dd>$1,206.00</dd></dl>',
        'Cart',
      ),
    );
    expect(await page.extract('the cart', z.object({ customer: z.string(), total: z.number() }))).toEqual({
      customer: 'Ada',
      total: 1206,
    });
    expect(await page.extract('the cart total', z.number())).toBe(1206);
    await show(
      shell(
        MONDAY.map(
          (p) =>
            `<div class="card"><div><p>Name: ${p.name}</p><p>Price: ${money(p.price)}</p><p>Stock: ${p.stock}</p></div></div>`,
        ).join(''),
      ),
    );
    expect(await page.extract('the products', Products)).toEqual(MONDAY);
  });

  test.each([
    ['the products', z.array(z.object({ name: z.string(), weight: z.number() })), /"weight"/],
    ['the products', z.array(z.object({ name: z.string(), amount: z.number().optional() })), /"amount"/],
    ['the cheapest products', Products, /"cheapest"/],
    ['the iron products', Products, /"iron"/],
    ['the anvils', Products, /"anvil"/],
  ])('"%s" is refused where a guess would be needed', async (intent, schema, why) => {
    const { page } = await scene(productTable(MONDAY));
    expect(await refusal(page.extract(intent, schema, BRIEFLY))).toMatchObject({
      code: 'not_understood',
      message: expect.stringMatching(why),
    });
  });

  test('of two tables it takes the one that is named, and a changed currency is refused', async () => {
    const table = (heading, products) => `<h2>${heading}</h2>${productTable(products).match(/<table.*<\/table>/s)[0]}`;
    const html = shell(table('Current', MONDAY) + table('Archived', TUESDAY));
    const { page, show } = await scene(html);
    expect(await page.extract('the archived products', Products)).toEqual(TUESDAY);
    expect((await refusal(page.extract('the products', Products, BRIEFLY))).message).toMatch(/several lists/i);
    await show(html.replaceAll('$', '£'));
    expect((await refusal(page.extract('the archived products', Products, BRIEFLY))).code).toBe('unreadable');
  });
});

describe('modes', () => {
  test('frozen learns nothing, refresh asks again, and off keeps nothing', async () => {
    const { open, asked, entries, truth, show } = await reader('all products', Products);
    truth.data = MONDAY;
    await show(productTable(MONDAY));
    const extract = async (mode, options) => (await open({ mode })).page.extract('all products', Products, options);
    expect((await refusal(extract('frozen', BRIEFLY))).code).toBe('not_remembered');
    await extract('off');
    expect(await entries()).toEqual([]);
    for (const mode of ['auto', 'frozen', 'refresh']) expect(await extract(mode)).toEqual(MONDAY);
    expect(asked).toHaveLength(3);
  });
});

describe('secrets', () => {
  const MARKER = 'vX9-marker-77q';

  test('a password that the page fills in, and then shows, is in no prompt, result or file', async () => {
    const html = `<h1>Account</h1><label>User <input value="ada"></label> <label>Password <input id="pw" type="password" value="${MARKER}"></label><button onclick="pw.type = 'text'">Show</button>`;
    const schema = z.object({ user: z.string(), password: z.string() });
    const { page, asked, storedBytes, open } = await scene(html, {
      answer: () => ({ data: { user: 'ada', password: '[secret]' }, selected: false }),
    });
    const results = [];
    for (const each of [page, (await open({ model: undefined, baseUrl: undefined, scope: 'rules' })).page]) {
      results.push(await each.extract('the account', schema));
      await each.act('click the Show button');
      results.push(await each.extract('the account', schema), await each.extract('the user and password', schema));
    }
    expect(results).toEqual(Array(6).fill({ user: 'ada', password: '[secret]' }));
    expect(JSON.stringify(asked.map(({ body }) => body)) + storedBytes()).not.toContain(MARKER);
  });

  test('a declared secret that the page repeats is masked, and cannot be part of an intent', async () => {
    const html = shell(
      grid(
        ['Name', 'Key'],
        [
          ['Build', MARKER],
          ['Deploy', `<a href="/k/${MARKER}">key-${MARKER}</a>`],
        ],
      ),
      'Keys',
    );
    const { page, storedBytes } = await scene(html);
    const variables = { token: secret(MARKER) };
    const keys = await page.extract('the keys', z.array(z.object({ name: z.string(), key: z.string() })), {
      variables,
    });
    expect(keys.map(({ name }) => name)).toEqual(['Build', 'Deploy']);
    expect(JSON.stringify(keys) + storedBytes()).not.toContain(MARKER);
    expect((await refusal(page.extract('the name of {{token}}', z.string(), { variables }))).code).toBe(
      'invalid_argument',
    );
  });
});

test('bad input is refused before the page is read', async () => {
  const { page } = await scene(productTable(MONDAY));
  for (const call of [
    () => page.extract('', Products),
    () => page.extract('all products'),
    () => page.extract('all products', { name: z.string() }),
  ])
    expect((await refusal(call())).code).toBe('invalid_argument');
  expect((await refusal(page.extract('all products', Products, { allowPartal: true }))).message).toContain(
    'allowPartial',
  );
  expect((await refusal(page.extract('the price of {{item}}', z.number()))).code).toBe('missing_variable');
});
