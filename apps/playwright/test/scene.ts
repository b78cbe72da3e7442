// One test's site, Playwright page and memory. A worker's tests share one browser.
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { temporaryFolder } from '../../../packages/core/test/scene.js';
import { startModelServer } from '../../../testing/model-server.js';
import { sharedChromium } from '../../../testing/playwright.js';
import { startSite } from '../../../testing/site.js';
import { wrap } from '../src/index.js';

export { BRIEFLY, clicks, LOGIN, refusal, table } from '../../../packages/core/test/scene.js';

/** `answer` stands in for the model. Without it, none is configured. */
export async function scene(routes, { answer, ...options } = {}) {
  const folder = temporaryFolder();
  const site = await startSite(typeof routes === 'string' ? { '/': routes } : routes);
  const model = answer && (await startModelServer(answer));
  onTestFinished(() => Promise.all([site.close(), model?.close()]));
  const settings = {
    cachePath: join(folder, 'cache.db'),
    downloadDir: join(folder, 'downloads'),
    logLevel: 'silent',
    ...(model && { model: 'openai-compatible/stand-in', baseUrl: model.url }),
    ...options,
  };

  /** Another context on the same memory. Its page is loaded before it is wrapped. */
  const open = async (more = {}) => {
    const context = await (await sharedChromium()).newContext();
    context.setDefaultTimeout(10_000);
    const page = await context.newPage();
    await page.goto(site.url);
    const smart = await wrap(page, { ...settings, ...more });
    onTestFinished(() => smart.close().finally(() => context.close()));
    /** Serves new HTML at the root, and loads it. */
    const show = async (html) => {
      site.routes['/'] = html;
      await page.goto(site.url);
    };
    return { context, page, smart, show };
  };
  return { site, hits: site.hits, asked: model?.requests, folder, settings, open, ...(await open()) };
}
