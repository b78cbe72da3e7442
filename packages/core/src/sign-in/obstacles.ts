// What a job does about a lost login or a rate limit.
import type { TaskServices } from '@engram/replay';
import type { Throttle } from '../batch/throttle.js';
import type { PageHost } from '../host/page-host.js';
import { Login, type RenewalOptions, type SignInRunner } from './login.js';
import type { SignInOptions } from './options.js';

export interface ObstacleOptions extends RenewalOptions {
  signIn?: SignInOptions;
  throttle?: Throttle;
}

/** Call as the job begins. */
export function obstacleHandler(
  page: PageHost,
  options: ObstacleOptions,
  run: SignInRunner,
): Pick<TaskServices, 'overcome' | 'lostLogin'> {
  const { signIn, throttle } = options;
  if (!signIn && !throttle) return {};
  const login = signIn && Login.of(page.context, signIn, run);
  let since = performance.now();
  return {
    async overcome(obstacle, tries) {
      if (obstacle.kind === 'rate_limited') return throttle?.backOff(obstacle.waitMs, tries) ?? false;
      const isRenewed = await login?.renew(page, since, obstacle.certain, options);
      since = performance.now();
      return isRenewed ?? false;
    },
    async lostLogin() {
      if (!(await login?.wasLost(page, since, options))) return undefined;
      return { kind: 'signed_out', certain: true, hasForm: false, url: page.url };
    },
  };
}
