import { expect, it, onTestFinished, vi } from 'vitest';
import { Searches } from './searches.js';

/** Plays events 10 ms apart: `type:text`, and `ask:query` or `answer:query` of one path. */
function after(events) {
  vi.useFakeTimers({ toFake: ['performance'] });
  onTestFinished(() => vi.useRealTimers());
  const [searches, requests] = [new Searches(), {}];
  let inputAt = 0;
  const play = {
    type(text) {
      inputAt = performance.now();
      searches.noteTyped(text);
    },
    ask(query) {
      requests[query] = { method: 'GET', url: `http://shop.test/find?${query}`, navigates: false };
      searches.sent(requests[query], inputAt);
    },
    answer: (query) => searches.ended(Object.assign(requests[query], { status: 200 })),
  };
  for (const [event, detail] of events.split(' ').map((each) => each.split(':'))) {
    vi.advanceTimersByTime(10);
    play[event](detail);
  }
  return searches.isOpen ? 'open' : searches.lateAnswer ? 'late' : 'fresh';
}

it.each([
  ['type:ab ask:q=ab', 'open'],
  ['ask:q= type:ab ask:q=ab answer:q=ab', 'open'],
  ['ask:q= type:ab ask:q=ab answer:q=ab answer:q=', 'late'],
  ['type:ab ask:q=a ask:q=ab answer:q=ab answer:q=a', 'late'],
  ['type:ab ask:q=a ask:q=ab answer:q=a answer:q=ab', 'fresh'],
  ['ask:q= type:ab ask:q=ab answer:q=ab answer:q= type:c ask:q=c answer:q=c', 'fresh'],
  ['type:ab ask:id=1 ask:id=12 answer:id=12 answer:id=1', 'fresh'],
  ['ask:since=1 answer:since=1 type:ab ask:since=2', 'fresh'],
])('after %s, a list is %s', (events, state) => {
  expect(after(events)).toBe(state);
});
