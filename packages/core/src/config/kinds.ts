// The common kinds of option: how to check a value, and how to read one from the environment.
// They are plain predicates because they run before the browser is spawned, which loading Zod would delay by about 6 ms.
import { isRecord, type OptionKind, parseJson } from '@engram/base';

export const isString = (value: unknown): value is string => typeof value === 'string';
export const fieldsOf = (value: unknown): Record<string, unknown> => (isRecord(value) ? value : {});

export function orJson(text: string): unknown {
  const value = parseJson(text);
  return value === undefined ? text : value;
}

export const text: OptionKind = {
  wants: 'a string that is not empty',
  accepts: (value) => typeof value === 'string' && value.trim() !== '',
};

export const boolean: OptionKind = {
  wants: 'true or false',
  accepts: (value) => typeof value === 'boolean',
  parse: (given) => (/^(?:1|true|yes|on)$/i.test(given) ? true : /^(?:0|false|no|off)$/i.test(given) ? false : given),
};

export function number(least: number, most: number, whole = false): OptionKind {
  return {
    wants: `a ${whole ? 'whole ' : ''}number${most === Infinity ? `, ${least} or more` : ` from ${least} to ${most}`}`,
    accepts: (value) =>
      typeof value === 'number' &&
      value >= least &&
      value <= most &&
      (!whole || Number.isInteger(value) || value === Infinity),
    parse: Number,
  };
}

export function oneOf(...choices: string[]): OptionKind {
  return {
    wants: `one of ${choices.join(', ')}`,
    accepts: (value) => choices.includes(value as string),
    parse: (given) => given.toLowerCase(),
  };
}

export function listOf(item: OptionKind, wants: string): OptionKind {
  return {
    wants,
    accepts: (value) => Array.isArray(value) && value.every(item.accepts),
    parse: (given) => (given.startsWith('[') ? orJson(given) : given.split(/[\s,]+/).filter(Boolean)),
  };
}
