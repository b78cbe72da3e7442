import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import * as z4 from 'zod';
import * as mini from 'zod/mini';
import * as z3 from 'zod/v3';
import { compileSchema } from '../src/schema/compile.js';

const jsonOf = async (schema) => (await compileSchema(schema)).json;
const validate = async (schema, value) => (await compileSchema(schema)).validate(value);
const fingerprintOf = async (schema) => (await compileSchema(schema)).fingerprint;
const object = (properties, required = Object.keys(properties)) => ({ type: 'object', properties, required });
const [STRING, NUMBER] = [{ type: 'string' }, { type: 'number' }];

describe.each([
  ['Zod 4', z4],
  ['Zod 3', z3],
])('%s', (_, z) => {
  it('is described in the plain form', async () => {
    const row = z.object({
      name: z.string().describe('As printed'),
      price: z.number().nullable(),
      count: z.number().int().optional(),
      state: z.enum(['new', 'used']).nullish(),
      kind: z.literal('item'),
      day: z.date(),
    });
    expect(await jsonOf(z.array(row))).toEqual({
      type: 'array',
      items: object(
        {
          name: { type: 'string', description: 'As printed' },
          price: { type: ['number', 'null'] },
          count: { type: 'integer' },
          state: { type: ['string', 'null'], enum: ['new', 'used', null] },
          kind: { type: 'string', enum: ['item'] },
          day: { type: 'string', format: 'date-time' },
        },
        ['name', 'price', 'kind', 'day'],
      ),
    });
  });

  it('takes null and absent for each other, fills defaults, and leaves its input alone', async () => {
    const schema = z.object({ a: z.string().optional(), b: z.string().nullable(), c: z.number().default(1) });
    expect(await validate(schema, Object.freeze({ a: null, c: null }))).toStrictEqual({ value: { b: null, c: 1 } });
  });

  it('makes dates and big integers, and guesses at neither', async () => {
    const schema = z.object({ at: z.array(z.date()), id: z.bigint().nullable() });
    const at = ['2025-03-04', '2025-03-04T10:00', '2025-03-04T10:00:00+02:00'];
    expect(await validate(schema, { at, id: '9007199254740993' })).toEqual({
      value: {
        at: [0, 10, 8].map((hour) => new Date(Date.UTC(2025, 2, 4, hour))),
        id: 9007199254740993n,
      },
    });
    for (const text of ['03/04/2025', '2025-02-30'])
      expect(await validate(z.coerce.date(), text)).toEqual({ issues: [expect.stringContaining('date')] });
    expect(await validate(z.bigint(), 2 ** 60)).toHaveProperty('issues');
  });

  it('makes nothing up for a coerced field that is missing', async () => {
    for (const field of [z.coerce.number(), z.coerce.string(), z.coerce.boolean(), z.coerce.date()])
      for (const row of [{ a: null }, {}])
        expect(await validate(z.array(z.object({ a: field })), [row])).toEqual({
          issues: [expect.stringMatching(/^\[0\]\.a: expected \w+, got (null|nothing)$/)],
        });
    expect(await validate(z.array(z.coerce.number()), [1, ''])).toEqual({
      issues: ['[1]: expected number, got string'],
    });
    const number = z.coerce.number();
    const lenient = z.object({ a: number, b: number.optional(), c: number.nullable(), d: number.default(1) });
    expect(await validate(lenient, { a: '2', b: null })).toStrictEqual({ value: { a: 2, c: null, d: 1 } });
  });

  it('asks for the input of a transform, and runs it once', async () => {
    let runs = 0;
    const schema = z.string().transform(async (text) => text.length + runs++);
    expect(await jsonOf(schema)).toEqual(STRING);
    expect([await validate(schema, 'abc'), runs]).toEqual([{ value: 3 }, 1]);
  });

  it('runs an async refinement, however it is wrapped', async () => {
    const field = z.string().refine(async (text) => text === 'ok', 'must be ok');
    for (const wrapped of [field, field.optional(), field.describe('A'), z.lazy(() => field)])
      expect(await validate(z.object({ a: wrapped }), { a: 'no' })).toEqual({ issues: ['a: must be ok'] });
  });

  it('names the place of each problem, and none of the data', async () => {
    const schema = z.array(z.object({ price: z.number(), state: z.enum(['new', 'used']), name: z.string() }));
    expect(await validate(schema, [{ price: 'marker', state: 'marker' }])).toEqual({
      issues: [
        '[0].price: expected number, got string',
        '[0].state: expected one of "new", "used"',
        '[0].name: expected string, got nothing',
      ],
    });
    expect((await validate(z.array(z.number()), Array(500).fill('x'))).issues).toHaveLength(10);
  });

  it("speaks of a union's nearest branch, and prepares the branch that fits", async () => {
    const schema = z.union([
      z.object({ kind: z.literal('sale'), until: z.date() }),
      z.object({ kind: z.literal('plain'), price: z.number(), note: z.string().optional() }),
    ]);
    expect(await validate(schema, { kind: 'plain', price: 1, note: null })).toStrictEqual({
      value: { kind: 'plain', price: 1 },
    });
    expect((await validate(schema, { kind: 'sale', until: '2025-03-04' })).value.until).toBeInstanceOf(Date);
    expect(await validate(schema, { kind: 'plain', price: '1' })).toEqual({
      issues: ['price: expected number, got string'],
    });
  });

  it('writes out a shared or recursive schema with no references, and validates it to any depth', async () => {
    const name = z.string();
    const node = z.lazy(() => z.object({ name, alias: name.optional(), children: z.array(node) }));
    expect(JSON.stringify(await jsonOf(node))).not.toMatch(/\$ref|\$defs|definitions/);
    const tree = (depth) => ({ name: 'a', children: depth > 0 ? [tree(depth - 1)] : [] });
    expect(await validate(node, tree(8))).toEqual({ value: tree(8) });
  });

  it('is refused if JSON cannot hold it', async () => {
    await expect(compileSchema(z.object({ tags: z.set(z.string()) }))).rejects.toMatchObject({
      code: 'invalid_argument',
      message: expect.stringContaining('holds a set'),
    });
  });
});

it('takes zod/mini, and words its problems', async () => {
  const schema = mini.object({ name: mini.string().check(mini.minLength(2)), note: mini.optional(mini.string()) });
  expect(await validate(schema, { name: 'Al', note: null })).toStrictEqual({ value: { name: 'Al' } });
  expect(await validate(schema, { name: 'A' })).toEqual({ issues: [expect.stringMatching(/^name: .*2 characters/)] });
});

describe('JSON Schema', () => {
  it.each([
    ['nullable', { type: 'string', nullable: true }, { type: ['string', 'null'] }],
    ['a union with null', { oneOf: [NUMBER, { type: 'null' }] }, { type: ['number', 'null'] }],
    ['a union of constants', { anyOf: [{ const: 'a' }, { const: 'b' }] }, { type: 'string', enum: ['a', 'b'] }],
    ['a missing type', { items: { format: 'date' } }, { type: 'array', items: { type: 'string', format: 'date' } }],
    ['a draft 4 bound', { ...NUMBER, minimum: 0, exclusiveMinimum: true }, { ...NUMBER, exclusiveMinimum: 0 }],
    [
      'a draft 7 tuple',
      { items: [STRING], additionalItems: false },
      { type: 'array', prefixItems: [STRING], items: false },
    ],
    ['allOf', { allOf: [object({ a: STRING }), object({ b: NUMBER })] }, object({ a: STRING, b: NUMBER })],
    ['a reference', { $ref: '#/definitions/a~1b', definitions: { 'a/b': NUMBER } }, NUMBER],
    ['fields named as keywords', object({ id: STRING, type: STRING }), object({ id: STRING, type: STRING })],
  ])('rewrites %s', async (_, schema, plain) => {
    expect(await jsonOf(schema)).toEqual(plain);
  });

  it.each([
    [{ type: 'integer' }, 2, 2.5],
    [{ type: 'number', minimum: 0, maximum: 5 }, 5, 6],
    [{ type: 'string', pattern: '^A' }, 'Ab', 'bA'],
    [{ type: 'string', format: 'date' }, '2025-03-04', '03/04/2025'],
    [{ type: 'string', format: 'date-time' }, '2025-03-04T10:00:00+02:00', '2025-03-04'],
    [{ type: 'string', format: 'uri-reference' }, '/a?b', 7],
    [{ type: ['string', 'null'], minLength: 2 }, null, 'a'],
    [{ enum: ['a', 1, null] }, 1, '1'],
    [{ type: 'string', enum: ['a', 'b'], nullable: true }, null, 'c'],
    [{ type: 'array', items: STRING, minItems: 1 }, ['a'], []],
    [{ type: 'array', items: STRING, uniqueItems: true }, ['a', 'b'], ['a', 'a']],
    [{ ...object({ a: STRING }), additionalProperties: false }, { a: '' }, { a: '', b: 1 }],
    [{ type: 'object', additionalProperties: NUMBER }, { a: 1 }, { a: '1' }],
    [{ type: 'object', required: ['a'] }, { a: 1 }, {}],
    [{ allOf: [{ pattern: '^a' }, { pattern: 'z$' }] }, 'az', 'ab'],
    [{ allOf: [{ const: 1 }, { type: 'integer' }] }, 1, 2],
    [{ ...object({ a: STRING, b: STRING }, []), anyOf: [{ required: ['a'] }, { required: ['b'] }] }, { b: '' }, {}],
    [object({ constructor: STRING, toString: STRING }, ['constructor']), { constructor: 'Ferrari' }, {}],
  ])('%j takes %j and not %j', async (schema, good, bad) => {
    expect(await validate(schema, good)).toEqual({ value: good });
    expect(await validate(schema, bad)).toEqual({ issues: expect.arrayContaining([expect.any(String)]) });
  });

  it('sees a change to a schema that it has been given before', async () => {
    const schema = object({ a: STRING });
    await compileSchema(schema);
    schema.properties.a = NUMBER;
    expect(await validate(schema, { a: 1 })).toEqual({ value: { a: 1 } });
  });

  it.each([
    [undefined, 'is undefined'],
    ['string', 'is a string'],
    [[STRING], 'is an array'],
    [{ name: 'string' }, 'no "type", only "name"'],
    [{ name: z4.string() }, 'plain object of Zod fields'],
    [object({ name: z4.string() }), 'properties.name is a Zod schema'],
    [object({ name: 'string' }), 'properties.name is "string"'],
    [object({ price: { type: 'float' } }), 'the type "float"'],
    [object({ name: { ...STRING, required: true } }), 'required is not a list'],
    [{ $ref: 'other.json' }, 'which is not in it'],
    [{ $ref: '#/$defs/100%' }, 'which is not in it'],
    [object({ next: { $ref: '#' } }), 'without end'],
    [{ allOf: [STRING, NUMBER] }, 'both string and number'],
    [{ type: 'string', pattern: '(' }, 'cannot be used'],
  ])('refuses bad schema %#, and says why', async (schema, why) => {
    await expect(compileSchema(schema)).rejects.toMatchObject({
      code: 'invalid_argument',
      message: expect.stringContaining(why),
    });
  });
});

describe('the fingerprint', () => {
  it('ignores the order of keys, of required fields and of choices', async () => {
    expect(await fingerprintOf(object({ a: { enum: ['x', 'y'] }, b: NUMBER }))).toBe(
      await fingerprintOf(object({ b: NUMBER, a: { enum: ['y', 'x'] } })),
    );
  });

  it('follows a name, a type, a description and what is required', async () => {
    const schemas = [
      object({ a: STRING }),
      object({ b: STRING }),
      object({ a: NUMBER }),
      object({ a: { ...STRING, description: 'Net' } }),
      object({ a: STRING }, []),
    ];
    expect(new Set(await Promise.all(schemas.map(fingerprintOf))).size).toBe(schemas.length);
  });
});

it('gives one fingerprint and one verdict for a schema in Zod 4, in Zod 3 and in its own plain form', async () => {
  const leaf = (make, values) => fc.constant({ make, values });
  const { kind } = fc.letrec((tie) => ({
    kind: fc.oneof(
      { maxDepth: 3 },
      fc.oneof(
        leaf((z) => z.string(), fc.string()),
        leaf((z) => z.number(), fc.integer()),
        leaf((z) => z.number().int(), fc.integer()),
        leaf((z) => z.boolean(), fc.boolean()),
        leaf((z) => z.enum(['a', 'b']), fc.constantFrom('a', 'b')),
      ),
      tie('kind').map(({ make, values }) => ({ make: (z) => make(z).nullable(), values: fc.option(values) })),
      tie('kind').map(({ make, values }) => ({
        make: (z) => z.array(make(z)),
        values: fc.array(values, { maxLength: 2 }),
      })),
      fc.tuple(tie('kind'), tie('kind')).map(([a, b]) => ({
        make: (z) => z.object({ a: a.make(z), b: b.make(z).optional() }),
        values: fc.record({ a: a.values, b: b.values }, { noNullPrototype: true }),
      })),
    ),
  }));
  const cases = kind.chain(({ make, values }) =>
    fc.tuple(
      fc.constant(make),
      values,
      kind.chain((other) => other.values),
    ),
  );
  await fc.assert(
    fc.asyncProperty(cases, async ([make, fitting, other]) => {
      const first = await compileSchema(make(z4));
      const verdict = 'value' in (await first.validate(other));
      for (const shape of [first, await compileSchema(make(z3)), await compileSchema(first.json)]) {
        expect([shape.json, shape.fingerprint]).toEqual([first.json, first.fingerprint]);
        expect(await shape.validate(fitting)).toEqual({ value: fitting });
        expect('value' in (await shape.validate(other))).toBe(verdict);
      }
    }),
    { seed: 1, numRuns: 300 },
  );
});
