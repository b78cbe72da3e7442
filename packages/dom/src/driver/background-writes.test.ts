import { expect, it, onTestFinished, vi } from 'vitest';
import { BackgroundWrites } from './background-writes.js';

/**
 * Plays events on a page that the caller has just opened, and gives the bodies of the writes that count as a step's. A number
 * is a pause. Any other word is a body, and is answered at once: with an error if it ends in `!`.
 */
function stepsWrites(events) {
  vi.useFakeTimers({ toFake: ['performance', 'Date'] });
  onTestFinished(() => vi.useRealTimers());
  const [background, writes] = [new BackgroundWrites(), []];
  background.noteDocument('caller');
  for (const event of events.split(' ')) {
    vi.advanceTimersByTime(Number(event) || 1);
    if (event === 'click') background.noteInput();
    else if (event === 'link' || event === 'goto') background.noteDocument(event === 'link' ? 'page' : 'caller');
    else if (!Number(event)) {
      const bytes = Buffer.from(event.replace('NOW', Date.now()));
      const write = {
        event,
        method: 'POST',
        url: 'http://shop.test/api',
        body: { type: '', bytes },
        fate: 'sent',
        background: false,
      };
      background.classify(write);
      write.status = event.endsWith('!') ? 503 : 200;
      background.noteAnswer(write);
      writes.push(write);
    }
  }
  return writes.flatMap((write) => (write.background ? [] : write.event)).join(' ');
}

it.each([
  ['is part of loading', 'open 500 load click', ''],
  ['is part of loading what the caller opened next', 'click goto open', ''],
  ['was sent before any input too', 'view click link view', ''],
  ['differs from such a one only by the time', 'at=NOW click 900 at=NOW', ''],
  ['proves to be a poll', '20 click 700 poll 300 poll 300 poll', ''],
  ['keeps the beat of the page, though a click came just before', '280 click 20 poll 300 poll', ''],
  ['is the first real one to an endpoint that is polled', 'poll 300 poll click pay 300 poll', 'pay'],
  ['names another record than the one that loading did', 'id=1 click id=2', 'id=2'],
  ['comes by a timer', 'click 5000 pay', 'pay'],
  ['is sent by the page that a click led to', 'click link pay', 'pay'],
  ['is retried', 'click 90 pay! 300 pay! 300 pay!', 'pay! pay! pay!'],
  ['is one of a batch', 'click 90 add add add', 'add add add'],
  ['comes with each click', '900 click 99 add 99 click 99 add 99 click 99 add', 'add add add'],
  ['begins a poll, each time', '900 click job 300 job 300 job click job', 'job job'],
  ['is what an autosave sends once input has changed it', 'old 99 click 900 new 300 new 300 new', 'new'],
])('judges a write that %s', (_, events, expected) => {
  expect(stepsWrites(events)).toBe(expected);
});
