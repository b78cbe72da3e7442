import { MASK } from '@engram/protocol/masking';
import { invalidArgument } from './errors.js';

const REVEAL = Symbol.for('engram.secret');
const UNTIMED = Symbol.for('engram.secret.untimed');

type SecretSource = string | (() => string | number | Promise<string | number>);

/** A value that may be typed into a page, and may go nowhere else. It prints as `[secret]`. */
export interface Secret {
  readonly [REVEAL]: () => SecretSource;
}

/** Marks a value, or a function that supplies one at the moment of typing, as a secret. */
export function secret(value: SecretSource): Secret {
  if (typeof value !== 'string' && typeof value !== 'function') {
    throw invalidArgument(
      `secret() takes a string or a function, not ${typeof value}`,
      'If the value comes from an environment variable, check that the variable is set.',
    );
  }
  const masked = (): string => MASK;
  const prints = { toString: masked, toJSON: masked, [Symbol.for('nodejs.util.inspect.custom')]: masked };
  return Object.freeze({ ...prints, [REVEAL]: () => value });
}

/** A secret that a person gives when it is needed, such as a code by SMS. The step's clock stops while `ask` runs. */
export function askPerson(ask: () => string | Promise<string>): Secret {
  if (typeof ask !== 'function')
    throw invalidArgument('askPerson() takes a function', 'Pass one that asks, and returns the answer.');
  return secret(Object.assign(() => ask(), { [UNTIMED]: true }));
}

export function waitsForPerson(value: unknown): boolean {
  return isSecret(value) && UNTIMED in Object(reveal(value));
}

export function isSecret(value: unknown): value is Secret {
  return typeof value === 'object' && value !== null && REVEAL in value;
}

export function reveal(value: Secret): SecretSource {
  return value[REVEAL]();
}
