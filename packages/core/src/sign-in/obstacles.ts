// What a job does about a lost login or a rate limit.
import type { Obstacle } from '@engram/dom/outcome';
import type { Throttle } from '../batch/throttle.js';
import type { PageHost } from '../host/page-host.js';
import { Login, type RenewalOptions, type SignInOptions, type SignInRunner } from './login.js';

export interface ObstacleOptions extends RenewalOptions {
  signIn?: SignInOptions;
  throttle?: Throttle;
}

/** Call as the job begins. The function says whether the job should try again. */
export function obstacleHandler(
  page: PageHost,
  options: ObstacleOptions,
  run: SignInRunner,
): ((obstacle: Obstacle, tries: number) => Promise<boolean>) | undefined {
  const { signIn, throttle } = options;
  if (!signIn && !throttle) return undefined;
  let since = performance.now();
  return async (obstacle, tries) => {
    if (obstacle.kind === 'rate_limited') return throttle?.backOff(obstacle.waitMs, tries) ?? false;
    const isRenewed = await (signIn &&
      Login.of(page.context, signIn, run).renew(page, since, obstacle.certain, options));
    since = performance.now();
    return isRenewed ?? false;
  };
}
