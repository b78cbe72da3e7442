// The workers of a batch each have a login of their own. They sign in one at a time, so that a wrong password is tried once.
import { setTimeout as sleep } from 'node:timers/promises';
import { EngramError } from '@engram/base';
import type { Host } from '@engram/core/host';
import type { Supervision } from '../job/job.js';
import type { QueueConnection } from './connection.js';

const DAY_SECONDS = 86_400;
/** A site takes each one-time code once. */
const CODE_PERIOD_MS = 30_000;

export function oneAtATime(
  host: Host,
  { options }: QueueConnection,
  run: string,
  usesCode: boolean,
): Supervision['exclusively'] {
  const [redis, key] = [options.connection, `${options.prefix}:sign-in:${run}`];
  return async (signIn) => {
    const lease = await host.store?.lease({ scope: host.config.scope, site: '', kind: 'sign-in', id: run });
    try {
      const last = await redis.get(key);
      if (last === 'rejected')
        throw new EngramError('sign_in_failed', "the site has turned down another worker's sign-in", {
          remedy: 'Check its values.',
        });
      const nextCodeAt = (Math.floor(Number(last) / CODE_PERIOD_MS) + 1) * CODE_PERIOD_MS;
      if (usesCode) await sleep(Math.max(0, nextCodeAt - Date.now()));
      const isRenewed = await signIn().catch(async (error: unknown) => {
        if (error instanceof EngramError && error.wrote !== 'no') await redis.set(key, 'rejected', 'EX', DAY_SECONDS);
        throw error;
      });
      await redis.set(key, Date.now(), 'EX', DAY_SECONDS);
      return isRenewed;
    } finally {
      await lease?.release();
    }
  };
}
