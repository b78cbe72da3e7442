// What came of a step's writes, which a replay's are compared with.
import { valuesSentBy } from '@engram/dom/outcome';
import { answeredAmong, recordedAnswerOf } from '../outcome/answers.js';
import { recordedMessagesOf } from '../outcome/messages.js';
import type { RecordedOutcome } from '../trace/trace.js';
import { type DraftStep, ownWrites, wasSentAgain } from './draft.js';
import type { EffectsContext } from './effects.js';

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
  // If the agent did not wait for the answer, its message came during a later step.
  const didWait = draft.requests.every(
    ({ request, answeredInTime }) => answeredInTime || !writes.some((write) => write === request),
  );
  const appeared = (didWait ? [draft] : following).flatMap(({ messages }) => messages);
  return {
    answers: [...new Map(answers.map((answer) => [JSON.stringify(answer), answer])).values()].slice(0, MOST_ANSWERS),
    messages: recordedMessagesOf(appeared, [...parameters.plain.values(), ...(await valuesSentBy(writes))]),
  };
}
