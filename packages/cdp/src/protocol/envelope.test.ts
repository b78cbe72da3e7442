import fc from 'fast-check';
import { expect, it } from 'vitest';
import { type Envelope, readEnvelope, writeEnvelope } from './envelope.js';

const sessionId = fc.option(fc.constantFrom('0123456789ABCDEF0123456789ABCDEF', 'a "quoted" one'), { nil: undefined });
const content = fc.dictionary(
  fc.constantFrom('id', 'method', 'sessionId', 'data'),
  fc.oneof(fc.jsonValue(), fc.constantFrom('AB', ',"sessionId":"AB"}')),
);
const message = fc.oneof(
  fc.record({ id: fc.nat(), result: content, sessionId }),
  fc.record({ id: fc.nat(), error: content, sessionId }),
  fc.record({ method: fc.constant('Page.loadEventFired'), params: content, sessionId }),
);

it('reads the address of any message, in any order of members, and keeps its content', () => {
  fc.assert(
    fc.property(message, fc.shuffledSubarray([0, 1, 2], { minLength: 3 }), (sent, order) => {
      const members = Object.entries(sent);
      const text = JSON.stringify(Object.fromEntries(order.map((index) => members[index])));
      const envelope = readEnvelope(text) as Envelope;
      expect(envelope.sessionId).toBe(sent.sessionId);
      expect(JSON.parse(writeEnvelope(envelope))).toEqual(JSON.parse(text));
    }),
    { numRuns: 1000 },
  );
});

it("leaves the content of Chrome's messages as it was written", () => {
  expect(readEnvelope('{"id":7,"result":{"value":1.0},"sessionId":"AB"}')?.body).toBe('"result":{"value":1.0}');
});

it.each(['', 'null', '<html>'])('finds no message in %j', (text) => expect(readEnvelope(text)).toBeUndefined());
