import { expect, it, onTestFinished, vi } from 'vitest';
import { NetworkTracker } from './network-tracker.js';

/** Plays events 10 ms apart, and says whether a step would wait for the last request. All go to one endpoint. */
function awaitsLast(events) {
  vi.useFakeTimers({ toFake: ['performance'] });
  onTestFinished(() => vi.useRealTimers());
  const network = new NetworkTracker('main', () => {});
  const request = { frameId: 'main', loaderId: '1', type: 'fetch', method: 'GET', url: 'http://shop.test/search' };
  const play = {
    step: () => network.beginStep(),
    key: () => network.noteInput(),
    ask: () => network.sent('1', request),
    answer: () => network.ended('1'),
  };
  for (const event of events.split(' ')) {
    vi.advanceTimersByTime(10);
    play[event]();
  }
  return network.openSince(0).length === 1;
}

it.each([
  ['before the next key', 'step key ask answer key ask answer key ask'],
  ['just after the next key', 'step key ask key answer ask key answer ask key answer ask'],
])('waits for a request for each key, answered %s', (_, events) => {
  expect(awaitsLast(events)).toBe(true);
});

it.each([
  ['repeats itself', 'step key ask answer ask answer ask'],
  ['is answered once in each step', 'ask step key answer ask step key answer ask'],
  ['is known, and is then answered for each key', 'ask answer ask answer ask step key answer ask key answer ask'],
])('does not wait for a poll that %s', (_, events) => {
  expect(awaitsLast(events)).toBe(false);
});
