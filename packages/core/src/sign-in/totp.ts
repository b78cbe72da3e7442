import { setTimeout as sleep } from 'node:timers/promises';
import { invalidArgument, isSecret, reveal, type Secret, secret } from '@engram/base';

/** A code with less time left than this could expire before its form is sent. */
const LEAST_LIFE_MS = 3000;
const BASE32 = /^[A-Z2-7]{16,}=*$/i;

/**
 * A secret that is the current one-time code of RFC 6238, made as it is typed. `seed` is the base32 key that a site shows beside
 * its QR code, or the `otpauth://` address in that code.
 */
export function totp(seed: string | Secret): Secret {
  const given = isSecret(seed) ? reveal(seed) : seed;
  const text = typeof given === 'string' ? given.trim() : '';
  const isUri = /^otpauth:\/\/totp\//i.test(text) && URL.canParse(text);
  const key = (isUri ? (new URL(text).searchParams.get('secret') ?? '') : text).replace(/[\s-]/g, '');
  if (!BASE32.test(key))
    throw invalidArgument(
      'the seed of a one-time code is neither a base32 key nor an otpauth://totp/ address',
      'Pass the key that the site shows beside its QR code, and not a code. If it comes from an environment variable, check that this is set.',
    );
  return secret(async () => {
    const { TOTP, URI } = await import('otpauth');
    const generator = (isUri ? URI.parse(text) : new TOTP({ secret: key })) as InstanceType<typeof TOTP>;
    if (generator.remaining() < LEAST_LIFE_MS) await sleep(generator.remaining() + 1);
    return generator.generate();
  });
}
