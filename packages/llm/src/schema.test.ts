import { describe, expect, it } from 'vitest';
import { httpFailure } from '../../../testing/model-server.js';
import { ask, standIn } from '../test/asking.js';
import type { JsonSchema } from './json-schema.js';
import { toWire } from './schema.js';

const TEXT: JsonSchema = { type: 'string' };
const object = (properties: Record<string, JsonSchema>, ...required: string[]): JsonSchema => ({
  type: 'object',
  properties,
  required,
});

const PRODUCTS: JsonSchema = {
  $schema: 'http://json-schema.org/draft-07/schema#',
  type: 'array',
  minItems: 1,
  items: object({ name: { type: 'string', minLength: 1 }, price: { type: 'number', default: 0 } }, 'name'),
};

const KNOWN_KEYWORDS = [
  'type',
  'description',
  'enum',
  'items',
  'anyOf',
  'properties',
  'required',
  'additionalProperties',
];

/** As picky as all the strict providers together. */
function acceptable(schema: JsonSchema): boolean {
  const { properties, required, additionalProperties, items, anyOf = [] } = schema;
  const keys = Object.keys(properties ?? {});
  const closed = !properties || (additionalProperties === false && String(required) === String(keys));
  const children = [...Object.values(properties ?? {}), items ?? [], anyOf].flat() as JsonSchema[];
  return closed && Object.keys(schema).every((key) => KNOWN_KEYWORDS.includes(key)) && children.every(acceptable);
}

describe('a list with an optional field', () => {
  const products = [{ name: 'Tea', price: 3 }, { name: 'Cup' }];
  const question = { schema: PRODUCTS, check: (value: unknown) => ({ value }) };

  it('passes a provider that requires every key and knows few keywords, with no invented value', async () => {
    const result = products.map((product) => ({ price: null, ...product }));
    const { model, requests } = await standIn(({ schema }) =>
      schema?.type === 'object' && acceptable(schema) ? { result } : httpFailure(400, 'Invalid schema'),
    );
    expect(await ask(model, question)).toStrictEqual(products);
    expect(requests).toHaveLength(1);
  });

  it('passes a provider with no schema mode, whose model leaves out the wrapper', async () => {
    const { model } = await standIn(({ body }) => (body.response_format ? httpFailure(400) : products));
    expect(await ask(model, question)).toStrictEqual(products);
  });
});

describe('the strict form', () => {
  it('moves constraints into the description, and leaves alone properties that are named like keywords', () => {
    const schema = object({ pattern: { type: 'number', description: 'How sure', minimum: 0, maximum: 1 } }, 'pattern');
    expect(toWire(schema).strict?.properties).toEqual({
      pattern: { type: 'number', description: 'How sure (minimum: 0, maximum: 1)' },
    });
  });

  it('says oneOf and const in words that every provider knows', () => {
    expect(toWire(object({ a: { oneOf: [{ const: 'x' }, { enum: [1, 2] }] } })).strict?.properties).toEqual({
      a: { anyOf: [{ type: 'string', enum: ['x'] }, { type: 'number', enum: [1, 2] }, { type: 'null' }] },
    });
  });

  it.each<JsonSchema>([
    { type: 'object' },
    { type: 'object', additionalProperties: TEXT },
    { type: 'array' },
    { type: 'array', prefixItems: [TEXT], items: TEXT },
    { allOf: [object({ a: TEXT })] },
    {},
  ])('does not exist for %j, which it could only narrow', (inner) => {
    const schema = object({ inner });
    expect(toWire(schema)).toMatchObject({ strict: undefined, plain: schema });
  });
});

describe('a restored answer', () => {
  it('loses only the nulls that stand for a missing key', () => {
    const schema = object({ optional: TEXT, nullable: { type: ['string', 'null'] }, needed: TEXT }, 'needed');
    const kept = { nullable: null, needed: null, unknown: null };
    expect(toWire(schema).restore({ optional: null, ...kept })).toStrictEqual(kept);
  });

  it('follows the branch of a union that its tag names', () => {
    const click = object({ action: { const: 'click' }, value: TEXT }, 'action');
    const fill = object({ action: { const: 'fill' }, value: { type: ['string', 'null'] } }, 'action', 'value');
    const result = ['click', 'fill'].map((action) => ({ action, value: null }));
    expect(toWire({ type: 'array', items: { anyOf: [click, fill] } }).restore({ result })).toStrictEqual([
      { action: 'click' },
      { action: 'fill', value: null },
    ]);
  });

  it('keeps a key of the caller’s own that is named like the wrapper', () => {
    expect(toWire(object({ result: TEXT })).restore({ result: 'x' })).toEqual({ result: 'x' });
  });

  it.each([null, 7, 'text', [null], { name: [] }])('is left as it is when it has the wrong shape: %j', (answer) => {
    expect(toWire(PRODUCTS).restore(answer)).toEqual(answer);
  });
});
