import { reveal } from '@engram/base';
import { afterEach, expect, it, vi } from 'vitest';
import { totp } from './totp.js';

/** The key of RFC 6238's test vectors. */
const SEED = 'GEZDGNBVGY3TQOJQGEZDGNBVGY3TQOJQ';

afterEach(() => void vi.useRealTimers());

it.each([
  [SEED, '005924'],
  ['gezd gnbv gy3t qojq gezd gnbv gy3t qojq', '005924'],
  [`otpauth://totp/Shop:ada?secret=${SEED}&digits=8`, '89005924'],
])('%s gives the code of the moment at which it is typed', async (seed, code) => {
  const codes = totp(seed);
  vi.useFakeTimers({ toFake: ['Date'], now: 1_234_567_890_000 });
  expect(await reveal(codes)()).toBe(code);
});

it.each(['123456', '', undefined])('%j is no seed', (seed) => expect(() => totp(seed)).toThrow('neither a base32 key'));
