import { EngramBudgetError, EngramResolutionError } from '@engram/base';
import { describe, expect, it, vi } from 'vitest';
import { cutOff, httpFailure, REPLY_USAGE } from '../../../testing/model-server.js';
import { ask, failureOf, GOOD, inTurn, PAGE, QUESTION, standIn } from '../test/asking.js';
import { confident, fakeModel, Model } from './index.js';

const never = (): Promise<never> => new Promise(() => {});

describe('a bad answer', () => {
  it('goes back to the model with the check’s feedback, and every reply is reported', async () => {
    const { model, requests } = await standIn(inTurn({ ref: 'e9' }, { ref: '#pay' }, GOOD));
    const onUsage = vi.fn();
    expect(await ask(model, { onUsage })).toBe('e1');
    expect(requests[2]?.prompt).toMatch(/Lovelace.*no element e9.*no element #pay/s);
    expect(requests[1]?.body.messages).toContainEqual({ role: 'assistant', content: '{"ref":"e9"}' });
    expect(onUsage.mock.calls).toEqual(Array(3).fill([{ calls: 1, ...REPLY_USAGE }]));
    expect(model.usage).toEqual({ calls: 3, inputTokens: 300, outputTokens: 60 });
  });

  it.each([
    [undefined, 3],
    [0, 1],
  ])('is an error after maxRetries %s, which is %i tries', async (maxRetries, attempts) => {
    const model = new Model({ model: fakeModel(() => ({ ref: 'e9' })), maxRetries });
    const error = await failureOf(ask(model));
    expect(error).toBeInstanceOf(EngramResolutionError);
    expect(error).toMatchObject({ code: 'bad_model_answer', facts: { attempts } });
    expect(error.message).toContain('There is no element e9.');
    expect(model.usage.calls).toBe(attempts);
  });

  it('is thrown under the code of the last verdict', async () => {
    const model = new Model({ model: fakeModel(() => GOOD) });
    const error = await failureOf(ask(model, { check: async () => ({ feedback: 'Unsure.', code: 'low_confidence' }) }));
    expect(error.code).toBe('low_confidence');
  });

  it.each([cutOff('{"ref": "e1"'), '{"ref": "e1"', '{"ref": "e1",}', ''])(
    'is never repaired, nor shown to the check: %j',
    async (reply) => {
      const { model, requests } = await standIn(() => reply);
      const check = vi.fn();
      expect((await failureOf(ask(model, { check }))).code).toBe('bad_model_answer');
      expect(check).not.toHaveBeenCalled();
      expect(requests).toHaveLength(3);
    },
  );

  it('is shown to the model again only in part when it is very long', async () => {
    const { model, requests } = await standIn(inTurn(cutOff(`["${'x'.repeat(100_000)}`), GOOD));
    await ask(model);
    expect(JSON.stringify(requests[1]?.body).length).toBeLessThan(6000);
  });

  it('is answered with the schema when it is prose, since the server has ignored its schema mode', async () => {
    const { model, requests } = await standIn(inTurn('The first button.', GOOD));
    await ask(model);
    expect(requests[1]?.prompt).toContain(JSON.stringify(QUESTION.schema));
  });

  it('is one too when Groq reports it as an HTTP error', async () => {
    const error = {
      message: 'Does not match the schema',
      code: 'json_validate_failed',
      failed_generation: '{"ref":7}',
    };
    const { model, requests } = await standIn(inTurn(httpFailure(400, { error }), GOOD), { model: 'groq/any' });
    await ask(model);
    expect(requests[1]).toMatchObject({ schema: QUESTION.schema, prompt: expect.stringContaining('no element 7') });
    expect(model.usage).toEqual({ calls: 2, ...REPLY_USAGE });
  });
});

describe('a question', () => {
  it.each(['<think>Is it {"ref": "e2"}? No {</think>{"ref": "e1"}', 'Here:\n```json\n{"ref": "e1"}\n```'])(
    'needs no retry for %j',
    async (reply) => {
      const { model } = await standIn(() => reply, { maxRetries: 0 });
      expect(await ask(model)).toBe('e1');
    },
  );

  it('is judged by its check alone, whatever the schema says', async () => {
    const model = new Model({ model: fakeModel(() => ({ ref: 1, extra: true })) });
    expect(await ask(model, { check: (value) => ({ value }) })).toEqual({ ref: 1, extra: true });
  });

  it('fails with whatever its check throws', async () => {
    const thrown = new Error('the page closed');
    const model = new Model({ model: fakeModel(() => GOOD) });
    await expect(ask(model, { check: () => Promise.reject(thrown) })).rejects.toBe(thrown);
  });

  it('ends at the deadline when the server, a model object or the check hangs', async () => {
    const soon = { timeoutMs: 100 };
    const errors = await Promise.all([
      failureOf(ask((await standIn(never)).model, {}, soon)),
      failureOf(ask(new Model({ model: fakeModel(never) }), {}, soon)),
      failureOf(ask(new Model({ model: fakeModel(() => GOOD) }), { check: never }, soon)),
    ]);
    expect(errors.map(({ code }) => code)).toEqual(['timeout', 'timeout', 'timeout']);
  });

  it('ends with its signal, frees its place in the budget, and is not sent once that has fired', async () => {
    const controller = new AbortController();
    const { model, requests } = await standIn(({ index }) => (index ? GOOD : (controller.abort() ?? never())), {
      maxCalls: 1,
    });
    expect((await failureOf(ask(model, {}, { signal: controller.signal }))).code).toBe('aborted');
    expect((await failureOf(ask(model, {}, { signal: controller.signal }))).code).toBe('aborted');
    expect(await ask(model)).toBe('e1');
    expect(requests).toHaveLength(2);
  });
});

describe('the budget', () => {
  it('counts retries, and lasts for the life of the instance', async () => {
    const { model, requests } = await standIn(inTurn(GOOD, { ref: 'e9' }), { maxCalls: 2 });
    await ask(model);
    const error = await failureOf(ask(model));
    expect(error).toBeInstanceOf(EngramBudgetError);
    expect(error).toMatchObject({ code: 'budget_exceeded', facts: { maxCalls: 2, calls: 2 } });
    expect(requests).toHaveLength(2);
  });

  it('allows nothing at 0', async () => {
    const { model, requests } = await standIn(() => GOOD, { maxCalls: 0 });
    await expect(ask(model)).rejects.toBeInstanceOf(EngramBudgetError);
    expect(requests).toEqual([]);
  });

  it('is spent exactly by questions asked at once, though some requests go unanswered', async () => {
    const { model, requests } = await standIn(inTurn(httpFailure(401), httpFailure(401), GOOD), { maxCalls: 3 });
    const results = await Promise.all(Array.from({ length: 8 }, () => ask(model).catch(({ code }) => code)));
    expect(results.sort().join(' ')).toBe(`${'budget_exceeded '.repeat(3)}e1 e1 e1 model_auth model_auth`);
    expect(requests).toHaveLength(5);
  });

  it('counts an answer that comes after its call has ended', async () => {
    const controller = new AbortController();
    const model = new Model({ model: fakeModel(() => controller.abort() ?? GOOD), maxCalls: 1 });
    expect((await failureOf(ask(model, {}, { signal: controller.signal }))).code).toBe('aborted');
    await expect(ask(model)).rejects.toBeInstanceOf(EngramBudgetError);
  });
});

describe('fakeModel', () => {
  it('is shown the question, and reports no tokens', async () => {
    const answer = vi.fn(() => GOOD);
    const model = new Model({ model: fakeModel(answer) });
    await ask(model);
    expect(answer).toHaveBeenCalledWith({ system: QUESTION.system, prompt: PAGE, schema: QUESTION.schema, index: 0 });
    expect(model.usage).toEqual({ calls: 1, inputTokens: 0, outputTokens: 0 });
  });
});

describe('confident', () => {
  it('keeps candidates at or over the floor, best first, and leaves its input alone', () => {
    const candidates = [0.5, 0.49, Number.NaN, 0.9, 0.5].map((confidence, ref) => ({ ref, confidence }));
    expect(confident(candidates, 0.5).map(({ ref }) => ref)).toEqual([3, 0, 4]);
    expect(candidates.map(({ ref }) => ref)).toEqual([0, 1, 2, 3, 4]);
  });
});
