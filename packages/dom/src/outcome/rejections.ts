// Judges the outcome of a step that has no recording to be compared with.
import { type PageStatus, type StatusMessage, setsField } from '@engram/protocol';
import { quote } from '@engram/protocol/text';
import type { Write } from '../driver/port.js';
import { failureInWords, firstFailed, hasFailed, isUnanswered } from '../writes/failures.js';
import { fieldsOf } from '../writes/fields.js';
import { errorKeyIn } from './answers.js';
import { isComplaint, warningsAmong } from './messages.js';

/** What came of a step, once the page has had its time to answer. */
export interface StepOutcome {
  /** Its writes to its own site. */
  writes: readonly Write[];
  appeared: readonly StatusMessage[];
  /** The latest look at its frames. */
  status: readonly PageStatus[];
  action: string;
  /** Nothing more is done after it. */
  isLast: boolean;
  /** The tab's URL before it and after it. */
  urls: [before: string, after: string];
  /** Texts that a message may echo, besides those that the writes hold. */
  values?: readonly string[];
}

/** A sign that a site turned a step down. An `alert`, mere `words`, and a complaint on the `nextPage` may be about something else. */
export type Rejection =
  | { by: 'status'; write: Write }
  | { by: 'answer'; write: Write; key: string }
  | { by: 'markup' | 'alert' | 'words' | 'nextPage'; message: StatusMessage };

export function isCertain({ by }: Rejection): boolean {
  return by === 'status' || by === 'answer' || by === 'markup';
}

export async function valuesSentBy(writes: readonly Write[]): Promise<string[]> {
  const fields = await Promise.all(writes.map(fieldsOf));
  return fields.flatMap((each = []) => each.map(({ value }) => value));
}

async function rejectedWrite(writes: readonly Write[]): Promise<Rejection[]> {
  const keyOf = async (write: Write): Promise<string | undefined> =>
    write.navigates ? undefined : errorKeyIn(await write.answer());
  const lacksAnswer = (write: Write): boolean => hasFailed(write) || isUnanswered(write);
  const write = await firstFailed(writes, async (each) => lacksAnswer(each) || (await keyOf(each)) !== undefined);
  if (!write) return [];
  const key = lacksAnswer(write) ? undefined : await keyOf(write);
  return [key === undefined ? { by: 'status', write } : { by: 'answer', write, key }];
}

function hasMovedOn({ urls }: StepOutcome): boolean {
  const [before, after] = urls.map((url) => url.replace(/\?[^#]*/, ''));
  return before !== after;
}

/** A server redirects once it has taken a form, and serves the form again if it has not. */
function hasComeBack({ writes, status }: StepOutcome): boolean {
  const isServed = writes.some((write) => write.navigates && write.status === 200);
  return isServed && status.some(({ postsToItself }) => postsToItself);
}

/** A page shows errors for other reasons too, as while a field is half filled, or in a form that is still empty. */
function messagesThatCount(outcome: StepOutcome): StatusMessage[] {
  const { writes, appeared, status, action, isLast } = outcome;
  const isEntry = setsField(action);
  const hasSent = writes.length > 0 || (!isEntry && status.some(({ submitted }) => submitted));
  const isSameForm = !hasMovedOn(outcome) || hasComeBack(outcome);
  const heedsFields = !isEntry && isSameForm && (hasSent || (isLast && (action === 'click' || action === 'press')));
  return appeared.filter(({ role }) => (role === 'field' ? heedsFields : hasSent));
}

/** Every sign that the site turned the step down: the status or the body of an answer, an invalid field, or error markup. */
export async function rejectionsOf(outcome: StepOutcome): Promise<Rejection[]> {
  const { writes, values = [] } = outcome;
  const messages = messagesThatCount(outcome);
  const echoed = messages.length > 0 ? [...values, ...(await valuesSentBy(writes))] : [];
  const cameBack = hasComeBack(outcome);
  const warnings = cameBack ? warningsAmong(messages) : [];
  const complaints = messages.flatMap((message): Rejection | [] => {
    if (hasMovedOn(outcome) && !cameBack) return isComplaint(message, echoed) ? { by: 'nextPage', message } : [];
    if (message.tone === 'error' || warnings.includes(message)) return { by: 'markup', message };
    if (message.tone === 'warning' && cameBack) return { by: 'alert', message };
    return isComplaint(message, echoed) ? { by: 'words', message } : [];
  });
  return [...(await rejectedWrite(writes)), ...complaints];
}

export function rejectionInWords(rejection: Rejection): string {
  if ('message' in rejection) {
    const { role, text } = rejection.message;
    return role === 'field' ? `the page turned down the field ${text}` : `the page says ${quote(text)}`;
  }
  const answered = failureInWords(rejection.write);
  return rejection.by === 'answer' ? `${answered}, but its ${quote(rejection.key)} reports a failure` : answered;
}
