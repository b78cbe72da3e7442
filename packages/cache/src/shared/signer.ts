import { createHmac, createSecretKey, type KeyObject, timingSafeEqual } from 'node:crypto';
import { invalidOption } from '@engram/base';
import { serialiseKey } from '../revision.js';
import type { Entry } from '../store.js';

type SignedContent = Pick<Entry, 'key' | 'value' | 'reason'>;

/** Signs an entry's key and content with the first of its keys, and accepts any of them. */
export class Signer {
  readonly #keys: KeyObject[];

  constructor(keys: readonly string[]) {
    if (!Array.isArray(keys) || !keys.every((key) => typeof key === 'string' && key.trim() !== '')) {
      throw invalidOption(
        'a signing key is empty, or is not text',
        'Use a long random secret, such as the output of `openssl rand -hex 32`.',
      );
    }
    this.#keys = keys.map((key) => createSecretKey(key, 'utf8'));
  }

  get hasKeys(): boolean {
    return this.#keys.length > 0;
  }

  sign(content: SignedContent): string | undefined {
    const [first] = this.#keys;
    return first && signatureOf(first, messageOf(content));
  }

  /** The index of the key that signed it, or -1. */
  signedBy(entry: Entry): number {
    const given = Buffer.from(entry.signature ?? '');
    const message = messageOf(entry);
    return this.#keys.findIndex((key) => {
      const expected = Buffer.from(signatureOf(key, message));
      return given.length === expected.length && timingSafeEqual(given, expected);
    });
  }
}

function signatureOf(key: KeyObject, message: string): string {
  return `hmac-sha256:${createHmac('sha256', key).update(message).digest('base64url')}`;
}

function messageOf({ key, reason, value }: SignedContent): string {
  return `engram entry 1\n${serialiseKey(key)}\n${JSON.stringify(reason)}\n${canonical(value)}`;
}

/** JSON with sorted keys, so that a signature survives a formatter, or a database that reorders them. */
function canonical(value: unknown): string {
  if (typeof value !== 'object' || value === null) return JSON.stringify(value);
  if (Array.isArray(value)) return `[${value.map(canonical).join()}]`;
  const fields = Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1));
  return `{${fields.map(([name, field]) => `${JSON.stringify(name)}:${canonical(field)}`).join()}}`;
}
