import type { EngramError } from '@engram/core';
import type { Extraction } from '../app.js';
import { diff } from '../judge.js';
import { describeError } from './runner.js';
import { type SharedBrowser, withSharedTab } from './shared-tab.js';
import type { Score } from './verdict.js';

export function scoreExtraction(
  browser: SharedBrowser,
  extraction: Extraction<unknown>,
  timeoutMs: number,
): Promise<Score> {
  return withSharedTab(browser, extraction, async (engramPage) => {
    const expected = extraction.expected(await browser.site.server.data());
    return engramPage.extract(extraction.intent, extraction.schema, { timeoutMs }).then(
      (answer): Score => {
        const causes = diff(expected, answer, 'answer');
        return { verdict: causes.length === 0 ? 'right' : 'wrong', causes };
      },
      (error: EngramError): Score => ({ verdict: 'refused', causes: [describeError(error)] }),
    );
  });
}
