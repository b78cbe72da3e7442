// Signs that a page tried to load something, and could not.

import { quote, squash } from '@engram/protocol/text';
import { ALERT_SELECTOR, LOAD_FAILURE_TEXT } from '@engram/protocol/words';
import { queryAll } from '../tree.js';
import { mask } from './secret-fields.js';
import { isRendered } from './visibility.js';

const LONGEST_ALERT = 300;

/** The sign, as a clause of an error message. Only the last request counts, since an earlier one may have been made again with success. */
export function failureOnPage(): string | undefined {
  const alert = queryAll(ALERT_SELECTOR)
    .map((element) => (isRendered(element) ? squash(element.textContent ?? '') : ''))
    .find((text) => text.length < LONGEST_ALERT && LOAD_FAILURE_TEXT.test(text));
  if (alert) return `it says ${quote(mask(alert))}`;
  const requests = (performance.getEntriesByType('resource') as PerformanceResourceTiming[]).filter(
    ({ initiatorType, name }) =>
      /^(?:fetch|xmlhttprequest)$/.test(initiatorType) && name.startsWith(`${location.origin}/`),
  );
  const status = requests.at(-1)?.responseStatus ?? 0;
  return status >= 400 ? `its last request was answered with status ${status}` : undefined;
}
