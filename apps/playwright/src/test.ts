// Playwright's `test`, with an `engram` fixture.
import {
  test as base,
  type PlaywrightTestArgs,
  type PlaywrightTestOptions,
  type PlaywrightWorkerArgs,
  type PlaywrightWorkerOptions,
  type TestInfo,
  type TestType,
} from '@playwright/test';
import type { EmbeddedEngram } from './embedded.js';
import { type AttachedHeal, HEAL, healInWords } from './fixture/heals.js';
import { type FixtureOptions, withDefaults } from './fixture/options.js';
import { asSteps } from './fixture/steps.js';
import { open } from './wrap.js';
import type { WrappedPage } from './wrapped.js';

export { expect } from '@playwright/test';

/** For `defineConfig<EngramTestOptions>`. */
export interface EngramTestOptions {
  engramOptions: FixtureOptions;
}

/** What outlasts the test's other fixtures, any of which may still fail it. */
interface TestRun {
  startedAt: number;
  embedded?: EmbeddedEngram;
}

function attach(info: TestInfo, heal: AttachedHeal): void {
  info.annotations.push({ type: HEAL, description: healInWords(heal) });
  info.attachments.push({
    name: HEAL,
    contentType: 'application/json',
    body: Buffer.from(JSON.stringify(heal, null, 2)),
  });
}

function healsFailure(heals: AttachedHeal[]): Error {
  const error = new Error(
    [
      `Engram healed ${heals.length === 1 ? 'a step' : `${heals.length} steps`}, and failOnHeal is set`,
      ...heals.map(healInWords),
      "If the change is meant, run once with mode: 'auto' and without failOnHeal, and commit the memory.",
    ].join('\n  '),
  );
  return Object.assign(error, { stack: `Error: ${error.message}` });
}

export const test: TestType<
  PlaywrightTestArgs & PlaywrightTestOptions & EngramTestOptions & { engram: WrappedPage },
  PlaywrightWorkerArgs & PlaywrightWorkerOptions
> = base.extend<EngramTestOptions & { engram: WrappedPage; engramRun: TestRun }, { engramLaunchedAt: number }>({
  engramOptions: [{}, { option: true }],

  engramRun: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
    async ({}, use, info) => {
      const run: TestRun = { startedAt: performance.now() };
      await use(run);
      await run.embedded?.close(info.status === 'passed' && info.errors.length === 0);
    },
    { auto: true, box: true },
  ],

  // Launching the browser is not on the first test's clock.
  engramLaunchedAt: [({ browser: _ }, use) => use(performance.now()), { scope: 'worker', box: true }],

  engram: async ({ engramLaunchedAt, page, engramOptions, engramRun, actionTimeout, baseURL }, use, info) => {
    const { failOnHeal, ...options } = withDefaults(engramOptions, info);
    const heals: AttachedHeal[] = [];
    const { embedded, wrapped } = await open(page, options, {
      buffersWrites: true,
      // A test asserts for itself, and may well expect a refusal.
      checkWrites: false,
      baseURL,
      around: asSteps(info, Math.max(engramRun.startedAt, engramLaunchedAt), actionTimeout),
      onHeal(report) {
        const heal: AttachedHeal = { format: 1, ...report, frozen: embedded.host.config.mode === 'frozen' };
        if (heals.some((other) => healInWords(other) === healInWords(heal))) return;
        heals.push(heal);
        attach(info, heal);
      },
    });
    engramRun.embedded = embedded;
    await use(wrapped);
    await embedded.release();
    if (failOnHeal && heals.length > 0) throw healsFailure(heals);
  },
});
