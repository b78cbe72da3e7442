import { EngramConfigError } from './errors.js';

const REVEAL = Symbol.for('engram.secret');

/** What stands in for a secret in any text that leaves Engram. */
export const MASK = '[secret]';

type Source = string | (() => string | number | Promise<string | number>);

/** A value that may be typed into a page, and may go nowhere else. It prints as `[secret]`. */
export interface Secret {
  readonly [REVEAL]: () => Source;
}

/** Marks a value, or a function that supplies one at the moment of typing, as a secret. */
export function secret(value: Source): Secret {
  if (typeof value !== 'string' && typeof value !== 'function') {
    throw new EngramConfigError('invalid_argument', `secret() takes a string or a function, not ${typeof value}`, {
      remedy: 'If the value comes from an environment variable, check that the variable is set.',
    });
  }
  const masked = (): string => MASK;
  const prints = { toString: masked, toJSON: masked, [Symbol.for('nodejs.util.inspect.custom')]: masked };
  return Object.freeze({ ...prints, [REVEAL]: () => value });
}

export function isSecret(value: unknown): value is Secret {
  return typeof value === 'object' && value !== null && REVEAL in value;
}

export function reveal(value: Secret): Source {
  return value[REVEAL]();
}

export function escapeRegExp(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');
}
