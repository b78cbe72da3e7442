import { inspect } from 'node:util';
import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import { DEFAULT_MODEL } from '@engram/base';
import { describe, expect, it } from 'vitest';
import { httpFailure, startModelServer } from '../../../testing/model-server.js';
import { ask, failureOf, GOOD, inTurn, KEY, PAGE, standIn } from '../test/asking.js';
import { fakeModel, Model } from './index.js';

const AT_ONCE = { 'retry-after': '0' };

describe('what a model does not accept', () => {
  it('is left out from then on when it is the temperature, and the schema mode stays', async () => {
    const { model, requests } = await standIn(
      ({ body }) => ('temperature' in body ? httpFailure(400, "Unsupported value: 'temperature'") : GOOD),
      { temperature: 0.3 },
    );
    await ask(model);
    await ask(model);
    expect(requests.map(({ body }) => body.temperature)).toEqual([0.3, undefined, undefined]);
    expect(requests.every(({ schema }) => schema)).toBe(true);
  });

  it('is found by trial when the server does not say', async () => {
    const { model } = await standIn(({ schema, body }) => (schema || 'temperature' in body ? httpFailure(422) : GOOD));
    expect(await ask(model)).toBe('e1');
  });

  it('is not learned from a request that failed for some other reason', async () => {
    const { model, requests } = await standIn(({ index }) => (index < 3 ? httpFailure(400) : GOOD));
    await failureOf(ask(model));
    await ask(model);
    expect(requests[3]).toMatchObject({ schema: { type: 'object' }, body: { temperature: 0 } });
  });

  it('does not include strict schemas just because a loose one was rejected', async () => {
    const { model, requests } = await standIn(inTurn(httpFailure(400, 'Invalid schema'), GOOD));
    await ask(model, { schema: { type: 'object', additionalProperties: { type: 'string' } } });
    await ask(model);
    expect(requests[0]?.body).toMatchObject({ response_format: { json_schema: { strict: false } } });
    expect(requests.map(({ schema }) => schema !== undefined)).toEqual([true, false, true]);
  });

  it('includes a schema that its own provider package drops', async () => {
    const { url } = await standIn(({ system }) => (system.includes('"required":["ref"]') ? GOOD : { guess: 1 }));
    const model = new Model({ model: createOpenAICompatible({ name: 'own', baseURL: url })('small') });
    expect(await ask(model)).toBe('e1');
  });
});

describe('a passing failure', () => {
  it('is waited out, at no cost to the retries or the budget', async () => {
    const replies = inTurn(httpFailure(429, 'Slow down', { 'retry-after-ms': '300' }), httpFailure(503), GOOD);
    const times: number[] = [];
    const { model } = await standIn((request) => times.push(performance.now()) && replies(request), {
      maxCalls: 1,
      maxRetries: 0,
    });
    expect(await ask(model)).toBe('e1');
    expect(Number(times[1]) - Number(times[0])).toBeGreaterThan(290);
  });

  it('is reported at once when the wait would outlast the call', async () => {
    const { model } = await standIn(() => httpFailure(429, 'Slow down', { 'retry-after': '3600' }));
    expect(await failureOf(ask(model))).toMatchObject({
      code: 'model_unavailable',
      facts: { retryAfterMs: 3_600_000 },
    });
  });

  it('is no longer waited out once the signal fires', async () => {
    const controller = new AbortController();
    const { model } = await standIn(() => {
      setTimeout(() => controller.abort(), 100);
      return httpFailure(503, 'Busy', { 'retry-after': '20' });
    });
    expect((await failureOf(ask(model, {}, { signal: controller.signal }))).code).toBe('aborted');
  });
});

describe('a failure', () => {
  it('to know the default model says that it is the default, and names the option', async () => {
    const { model } = await standIn(() => httpFailure(404, 'not_found_error'), { model: DEFAULT_MODEL });
    expect((await failureOf(ask(model))).message).toMatch(/Engram's default, and may have been retired.*model option/s);
  });

  it.each([
    [400, 'API key not valid. Please pass a valid API key.', 'model_auth', /did not accept the API key/, 1],
    [403, 'Forbidden', 'model_auth', /did not accept the API key/, 1],
    [404, 'model "stand-in" not found', 'model_rejected', /knows no such model.*baseUrl/s, 1],
    [400, 'The maximum context length is 8192 tokens', 'model_rejected', /too long.*8192.*maxOutlineChars/s, 1],
    [400, 'Invalid JSON schema', 'model_rejected', /rejected the schema/, 3],
    [400, 'No.', 'model_rejected', /rejected the request \(HTTP 400\).*No\./s, 3],
    [429, 'insufficient_quota', 'model_unavailable', /out of credit/, 1],
    [429, 'Too many requests', 'model_unavailable', /limiting the rate/, 3],
    [529, 'Overloaded', 'model_unavailable', /failed \(HTTP 529\).*Overloaded/s, 3],
    [200, 'A web page', 'model_unavailable', /not a model’s reply.*baseUrl/s, 1],
  ])('with HTTP %i "%s" is %s', async (status, words, code, message, tries) => {
    const { model, requests } = await standIn(() => httpFailure(status, words, AT_ONCE));
    const error = await failureOf(ask(model));
    expect(error).toMatchObject({ code, message: expect.stringMatching(message), facts: { status } });
    expect(requests).toHaveLength(tries);
    expect(model.usage.calls).toBe(0);
  });

  it('names the address of a server that is down', async () => {
    const { url, close } = await startModelServer(() => GOOD);
    await close();
    const error = await failureOf(ask(new Model({ model: 'openai-compatible/gone', baseUrl: url })));
    expect(error.code).toBe('model_unavailable');
    expect(error.message).toContain(`${url} could not be reached`);
  });

  it.each([
    `No good: ${KEY}`,
    'No good: sk-proj-k3y***abcd',
    `No good: ${PAGE}`,
    `No good: ${JSON.stringify({ input: PAGE })}`,
    `No good: ${'x '.repeat(142)}${PAGE}`,
  ])('repeats the provider’s words, but not a key or the page in them: %#', async (words) => {
    const { model } = await standIn(() => httpFailure(500, words, AT_ONCE));
    const error = await failureOf(ask(model));
    expect(error.message).toContain('No good');
    expect(error.cause).toBeUndefined();
    expect(inspect(error, { depth: null, showHidden: true })).not.toMatch(/k3y|Pay|Lovelace/);
  });

  it('is cleaned in the same way when a model object throws it', async () => {
    const model = new Model({ model: fakeModel(({ prompt }) => Promise.reject(new Error(`Choked on ${prompt}`))) });
    expect((await failureOf(ask(model))).message).toMatch(/fake\/model threw.*Choked on …\n/s);
  });

  it('does not quote a key that cannot go in a header', async () => {
    const { model } = await standIn(() => GOOD, { apiKey: 'k3y\nk3y' });
    expect(await failureOf(ask(model))).toMatchObject({
      code: 'model_auth',
      message: expect.not.stringContaining('k3y'),
    });
  });
});
