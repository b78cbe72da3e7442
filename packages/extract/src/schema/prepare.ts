// Makes plain JSON into what the caller's schema takes. A page cannot tell null from absent, and JSON has no Date.
import { isRecord } from '@engram/base';
import { allowsNull, branchesOf, type JsonSchema, propertiesOf, requiredOf, typesOf } from '@engram/llm';
import { type SchemaNode, typeOfValue } from './json.js';
import { REVIVE } from './zod.js';

/** It copies what it changes, and leaves what does not fit for the validation to report. */
export type Prepare = (value: unknown) => unknown;

/** `undefined` if there is nothing to do, so that most rows are never walked. */
export function preparerOf(schema: JsonSchema): Prepare | undefined {
  const steps = [reviver(schema), forObject(schema), forArray(schema), forUnion(schema)].filter((step) => !!step);
  return steps.length <= 1 ? steps[0] : (value) => steps.reduce((held, step) => step(held), value);
}

function reviver(schema: JsonSchema): Prepare | undefined {
  if (schema[REVIVE] === 'date') return (value) => (typeof value === 'string' ? (dateOf(value) ?? value) : value);
  if (schema[REVIVE] !== 'bigint') return undefined;
  const isWhole = (value: unknown): boolean =>
    typeof value === 'string' ? /^-?\d+$/.test(value) : Number.isSafeInteger(value);
  return (value) => (isWhole(value) ? BigInt(value as string) : value);
}

/** Only ISO 8601, and in UTC unless it says otherwise: `new Date` would guess, and use the machine's zone. */
function dateOf(text: string): Date | undefined {
  const [, day, time = '00:00', zone = 'Z'] =
    /^(\d{4}-\d\d-\d\d)(?:[T ]([\d:.]+)(Z|[+-]\d\d:\d\d)?)?$/.exec(text) ?? [];
  const date = new Date(`${day}T${time}${zone}`);
  const real = day && !Number.isNaN(date.getTime()) && new Date(day).getUTCDate() === Number(day.slice(8));
  // An invalid Date, rather than the text, so that z.coerce.date() cannot make a guess of its own.
  return real ? date : new Date(Number.NaN);
}

function forObject(schema: JsonSchema): Prepare | undefined {
  const properties = propertiesOf(schema);
  const fields = [...properties]
    .map(([key, property]) => {
      const [required, nullable] = [requiredOf(schema).includes(key), allowsNull(property)];
      const isTyped = property.type !== undefined || branchesOf(property).length > 0;
      const fill = nullable && (required || (isTyped && property.default === undefined));
      return { key, fill, drop: !required && !nullable, inner: preparerOf(property) };
    })
    .filter(({ fill, drop, inner }) => fill || drop || inner);
  const others = isRecord(schema.additionalProperties) ? preparerOf(schema.additionalProperties) : undefined;
  // An absent `constructor` would be read from the prototype.
  const inherits = [...properties.keys()].some((key) => key in Object.prototype);
  if (fields.length === 0 && !others && !inherits) return undefined;
  return (given) => {
    if (!isRecord(given)) return given;
    let value: SchemaNode = inherits ? Object.assign(Object.create(null), given) : others ? { ...given } : given;
    for (const { key, fill, drop, inner } of fields) {
      const held = value[key];
      const made = held === undefined ? (fill ? null : held) : inner ? inner(held) : held;
      const isDropped = held === null && drop;
      if (made === held && !isDropped) continue;
      if (value === given) value = { ...given };
      if (isDropped) delete value[key];
      else value[key] = made;
    }
    if (others) for (const key of Object.keys(value)) if (!properties.has(key)) value[key] = others(value[key]);
    return value;
  };
}

function forArray(schema: JsonSchema): Prepare | undefined {
  const leading = ((schema.prefixItems ?? []) as JsonSchema[]).map(preparerOf);
  const each = isRecord(schema.items) ? preparerOf(schema.items) : undefined;
  if (!each && !leading.some(Boolean)) return undefined;
  const prepare = (item: unknown, at: number): unknown => (at < leading.length ? leading[at] : each)?.(item) ?? item;
  return (value) => (Array.isArray(value) ? value.map(prepare) : value);
}

function forUnion(schema: JsonSchema): Prepare | undefined {
  const branches = branchesOf(schema).map((branch) => ({ branch, prepare: preparerOf(branch) }));
  if (!branches.some(({ prepare }) => prepare)) return undefined;
  return (value) => branches.find(({ branch }) => suits(branch, value))?.prepare?.(value) ?? value;
}

/** A quick test, by type, tags and required keys. */
function suits(schema: JsonSchema, value: unknown): boolean {
  if (schema.enum) return (schema.enum as unknown[]).includes(value);
  if (schema[REVIVE] === 'date') return typeof value === 'string' && /^\d{4}-/.test(value);
  const type = typeOfValue(value);
  if (!typesOf(schema).some((each) => each === type || (each === 'integer' && type === 'number'))) return false;
  if (!isRecord(value)) return true;
  return [...propertiesOf(schema)].every(([key, property]) => {
    if (value[key] === undefined || value[key] === null)
      return allowsNull(property) || !requiredOf(schema).includes(key);
    return !property.enum || suits(property, value[key]);
  });
}
