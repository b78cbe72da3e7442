import type { Command } from '../app.js';
import { dataOnceSettled, thrownBy } from '../evidence.js';
import { diff, expectedData } from '../judge.js';
import { describeError } from './runner.js';
import { type SharedBrowser, withSharedTab } from './shared-tab.js';
import { failureOf, type Score } from './verdict.js';

const VERIFY_TIMEOUT_MS = 5000;

export function scoreCommand(browser: SharedBrowser, command: Command<unknown>, timeoutMs: number): Promise<Score> {
  const { server } = browser.site;
  return withSharedTab(browser, command, async (engramPage, page) => {
    const before = await server.data();
    const expected = expectedData(before, (data) => command.expected?.(data));
    const error = await engramPage.act(command.words, { timeoutMs }).then(() => undefined, describeError);

    page.setDefaultTimeout(VERIFY_TIMEOUT_MS);
    const unverified = error ? [] : await thrownBy(() => command.verify(page), 'verify');
    const data = await dataOnceSettled(server, expected);
    const failure = failureOf({
      claim: error ? { by: 'nobody', verdict: 'refused', error } : { by: 'memory' },
      problems: [...unverified, ...diff(expected, data)],
      changedData: diff(before, data).length > 0,
    });
    return failure ?? { verdict: 'right', causes: [] };
  });
}
