import { unescape as percentDecode } from 'node:querystring';
import { inspect } from 'node:util';
import { Masker } from '@engram/protocol/masking';
import { EngramError } from './errors.js';

/** The members of our own errors that can hold text from outside. */
const TEXT_MEMBERS: readonly string[] = ['message', 'stack', 'summary', 'seen', 'remedy', 'facts', 'cause'];
const IN_FULL = { depth: 4, maxArrayLength: null, maxStringLength: null, breakLength: Infinity };

/** The `Masker` for Node, which also masks errors. */
export class Redactor extends Masker {
  /** Adds the password of a URL such as `https://user:password@host`. */
  addPasswordIn(url: string): void {
    if (url.includes('@') && URL.canParse(url)) this.add(percentDecode(new URL(url).password));
  }

  /** Masks a thrown value, with its causes and their members. An error is masked in place, unless it is frozen. */
  error<T>(thrown: T): T {
    return this.isEmpty ? thrown : (this.#masked(thrown, new Map()) as T);
  }

  /** Gives `value` itself if it needs no copy. `seen` ends the walk at a cycle. */
  #masked(value: unknown, seen: Map<object, unknown>): unknown {
    if (typeof value === 'string') return this.text(value);
    if (typeof value !== 'object' || value === null) return value;
    if (seen.has(value)) return seen.get(value);
    const prototype = Object.getPrototypeOf(value);
    if (!(value instanceof Error || Array.isArray(value) || prototype === Object.prototype || prototype === null)) {
      // An instance of another class may hold private state, so it is checked in the form that a log would print.
      const printed = inspect(value, IN_FULL);
      return this.finds(printed) ? this.text(printed) : value;
    }
    const inPlace = value instanceof Error && !Object.isSealed(value);
    const result = inPlace ? value : Array.isArray(value) ? [...value] : Object.assign(Object.create(prototype), value);
    seen.set(value, result);
    let isChanged = false;
    for (const key of membersOf(value)) {
      const member: unknown = Reflect.get(value, key);
      const clean = this.#masked(member, seen);
      isChanged ||= !Object.is(clean, member);
      if (inPlace && Object.is(clean, member)) continue;
      const enumerable = Object.prototype.propertyIsEnumerable.call(value, key);
      Reflect.defineProperty(result, key, { value: clean, enumerable, configurable: true, writable: true });
    }
    return isChanged ? result : value;
  }
}

function membersOf(value: object): readonly string[] {
  if (value instanceof EngramError) return TEXT_MEMBERS;
  if (!(value instanceof Error)) return Object.keys(value);
  // Programs branch on the code, and a secret may be a common word.
  return [...new Set(['message', ...Object.getOwnPropertyNames(value)])].filter((key) => key !== 'code');
}
