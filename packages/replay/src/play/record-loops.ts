// Reads which records a loop is over today, once the replay has come to their list.
import type { Call } from '@engram/base';
import { poll } from '@engram/dom';
import { contentsOf } from '../frames.js';
import { gathered, RECORDS } from '../program/gathering.js';
import { MOST_ITEMS, withItems } from '../program/lists.js';
import { sourceInWords } from '../program/sources.js';
import type { TraceStep } from '../trace/trace.js';
import { mismatch, type ReplaySession } from './session.js';

export async function readRecords(call: Call, session: ReplaySession, index: number): Promise<void> {
  const step = session.trace.steps[index] as TraceStep;
  const { over: sources = [] } = step.each ?? {};
  const { inputs, course } = session;
  const { page } = await session.tabFor(call, step);
  const items = await poll(call, page, async (work) => {
    if (!work.settled || !work.meets('answered')) return undefined;
    const [content] = await contentsOf(call, [page], [...inputs.plain.values()]);
    const [first = [], ...others] = sources.map((source) => (content ? gathered(source, content, inputs.shown) : []));
    const problem = [
      first.length === 0 && 'the page shows none',
      (content?.hasMore || content?.unread) && 'the list goes on beyond what was read',
      first.length > MOST_ITEMS && `a loop takes up to ${MOST_ITEMS}`,
      others.some((each) => String(each) !== String(first)) && `${sources.map(sourceInWords).join(' and ')} now differ`,
    ].find(Boolean);
    const refusal = () => mismatch(`it goes through some of a list's records, and ${problem}`);
    if (problem && work.idle) throw refusal();
    call.blockedBy(problem ? refusal : undefined);
    return problem ? undefined : first;
  });
  const records = withItems({ [RECORDS]: items });
  Object.assign(inputs.captured, records);
  course.unrollWith(records, index);
}
