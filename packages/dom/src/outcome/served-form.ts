// Whether a form was turned down by the page that answered it, with a status of 200 and no redirect.
import { type Call, EngramError, type Redactor } from '@engram/base';
import type { PageStatus, StatusMessage } from '@engram/protocol';
import { isOwnSite } from '../driver/own-site.js';
import type { Driver, Frame, Write } from '../driver/port.js';
import { MessageLog, readStatus } from './messages.js';
import { isCertain, rejectionInWords, rejectionsOf } from './rejections.js';

const MOST_QUOTED = 5;

/** Each tab's latest complaints. If they come again, they are about the next try, and no fixture of the page. */
const lastComplaints = new WeakMap<Driver, StatusMessage[]>();

export interface SentStep {
  action: string;
  writes: readonly Write[];
  /** The frame of its element, and that frame's URL and status before the gesture. */
  frame: Frame;
  url: string;
  statusBefore?: PageStatus;
}

function isServed({ navigates, status, answerType = 'html' }: Write): boolean {
  return navigates && status === 200 && answerType.includes('html');
}

/** Throws `write_failed` for new error markup, and never for words. The page is asked nothing unless it answered a form. */
export async function checkServedForm(call: Call, driver: Driver, step: SentStep, redactor: Redactor): Promise<void> {
  const { action, frame, url, statusBefore } = step;
  const writes = step.writes.filter((write) => isServed(write) && isOwnSite(write, url));
  if (writes.length === 0 || driver.closed) return;
  const isFixture = ({ text }: StatusMessage): boolean => !lastComplaints.get(driver)?.some((old) => old.text === text);
  const log = new MessageLog(statusBefore && [{ ...statusBefore, messages: statusBefore.messages.filter(isFixture) }]);
  log.note(await readStatus(call, [frame]));
  const { appeared, status } = log;
  const found = await rejectionsOf({ writes, appeared, status, action, isLast: true, urls: [url, frame.url] });
  const rejections = found.filter(isCertain);
  lastComplaints.set(
    driver,
    rejections.flatMap((each) => ('message' in each ? each.message : [])),
  );
  const [summary, ...others] = rejections.slice(0, MOST_QUOTED).map((each) => redactor.text(rejectionInWords(each)));
  if (summary === undefined) return;
  const error = new EngramError('write_failed', summary, {
    seen: others.map((words) => `Also, ${words}`),
    remedy: 'It was not sent again. Check what was saved. If that is meant, pass checkWrites: false.',
  });
  throw Object.assign(error, { wrote: 'yes' });
}
