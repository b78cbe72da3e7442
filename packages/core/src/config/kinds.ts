// The kinds of value that an option can have: how to check one, and how to read one from the environment.
import { EngramConfigError, type ErrorCode, isRecord } from '@engram/base';

export { isRecord };

export interface Kind {
  wants: string;
  /** The same for a value that is given as text, where that differs. */
  written?: string;
  /** The environment variable that gives it. */
  variable?: string;
  accepts(value: unknown): boolean;
  /** Gives back the text itself if it cannot be read, which then fails the check. */
  parse?(text: string): unknown;
}

export function orJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

export const text: Kind = {
  wants: 'a string that is not empty',
  accepts: (value) => typeof value === 'string' && value.trim() !== '',
};

export const boolean: Kind = {
  wants: 'true or false',
  accepts: (value) => typeof value === 'boolean',
  parse: (given) => (/^(?:1|true|yes|on)$/i.test(given) ? true : /^(?:0|false|no|off)$/i.test(given) ? false : given),
};

export function number(least: number, most: number, whole = false): Kind {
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

export function oneOf(...choices: string[]): Kind {
  return {
    wants: `one of ${choices.join(', ')}`,
    accepts: (value) => choices.includes(value as string),
    parse: (given) => given.toLowerCase(),
  };
}

export function listOf(item: Kind, wants: string): Kind {
  return {
    wants,
    accepts: (value) => Array.isArray(value) && value.every(item.accepts),
    parse: (given) => (given.startsWith('[') ? orJson(given) : given.split(/[\s,]+/).filter(Boolean)),
  };
}

function distance(a: string, b: string): number {
  let row = Array.from({ length: b.length + 1 }, (_, index) => index);
  for (const [at, character] of [...a].entries()) {
    const above = row;
    row = [at + 1];
    for (let index = 0; index < b.length; index++) {
      row.push(
        Math.min(
          (above[index + 1] as number) + 1,
          (row[index] as number) + 1,
          (above[index] as number) + Number(character !== b[index]),
        ),
      );
    }
  }
  return row.at(-1) as number;
}

/** What a misspelt name may have been meant as. */
export function nearest(name: string, known: readonly string[]): string | undefined {
  const written = name.toLowerCase();
  const lettersOf = (word: string): string => [...word.toLowerCase()].sort().join('');
  const apart = (each: string): number => distance(each.toLowerCase(), written);
  const byDistance = known.toSorted((a, b) => apart(a) - apart(b));
  return (
    byDistance.find((each) => apart(each) <= Math.min(2, name.length / 2) || lettersOf(each) === lettersOf(name)) ??
    known.find((each) => name.length > 4 && each.toLowerCase().includes(written))
  );
}

/** No error repeats a value, since a key is easily put in the wrong place. */
export function badOption(
  name: string,
  problem: string,
  remedy: string,
  code: ErrorCode = 'invalid_option',
): EngramConfigError {
  return new EngramConfigError(
    code,
    `${/^[A-Z_]+$/.test(name) ? `the environment variable ${name}` : `the option "${name}"`} ${problem}`,
    { remedy, facts: { option: name } },
  );
}

/** Fails on the first unknown or bad option, by name. */
export function check(options: unknown, kinds: Record<string, Kind>): void {
  if (!isRecord(options))
    throw new EngramConfigError('invalid_option', 'the options are not an object', {
      remedy: 'Pass them as { name: value }.',
    });
  for (const [name, value] of Object.entries(options)) {
    const kind = Object.hasOwn(kinds, name) ? kinds[name] : undefined;
    if (!kind) {
      const known = Object.keys(kinds);
      const near = nearest(name, known);
      throw badOption(name, 'is unknown', near ? `Did you mean "${near}"?` : `The options are ${known.join(', ')}.`);
    }
    if (value !== undefined && !kind.accepts(value)) throw badOption(name, 'is not valid', `Set it to ${kind.wants}.`);
  }
}
