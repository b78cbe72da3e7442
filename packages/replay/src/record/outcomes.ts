// What came of a step's writes, which a replay's are compared with.
import { isComplaint, valuesSentBy } from '@engram/dom/outcome';
import { answeredAmong, recordedAnswerOf } from '../outcome/answers.js';
import { recordedMessagesOf } from '../outcome/messages.js';
import type { RecordedOutcome } from '../trace/trace.js';
import { type DraftStep, ownWrites, wasAwaited, wasSentAgain } from './draft.js';
import type { EffectsContext } from './effects.js';
import { isRetry } from './failed-run.js';

const MOST_ANSWERS = 12;

export async function outcomeOf(draft: DraftStep, context: EffectsContext): Promise<RecordedOutcome | undefined> {
  const { drafts, parameters, patternOf } = context;
  const writes = ownWrites(draft).filter((write) => !wasSentAgain(write, draft));
  if (writes.length === 0) return undefined;
  const following = drafts.slice(drafts.indexOf(draft));
  const sent = following.flatMap(({ requests }) => requests.map(({ request }) => request));
  const answered = await answeredAmong(sent, writes);
  const answers = answered.map((each) => ({
    method: each.write.method,
    address: patternOf(each.write.url),
    landing: each.landing && patternOf(each.landing.url),
    ...recordedAnswerOf(each),
  }));
  const appeared = (wasAwaited(draft) ? [draft] : following).flatMap(({ messages }) => messages);
  const values = [...parameters.plain.values(), ...(await valuesSentBy(writes))];
  const isFirstTry = following.slice(1).some((later) => isRetry(draft, later));
  const hasComplaint = draft.messages.some((message) => isComplaint(message, values));
  const hasSuccess = draft.messages.some(({ tone }) => tone === 'success');
  return {
    answers: [...new Map(answers.map((answer) => [JSON.stringify(answer), answer])).values()].slice(0, MOST_ANSWERS),
    messages: recordedMessagesOf(appeared, values),
    ...(isFirstTry && hasComplaint && !hasSuccess && { turnedDown: true }),
  };
}
