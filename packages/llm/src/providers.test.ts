import { inspect } from 'node:util';
import { DEFAULT_MODEL, EngramConfigError } from '@engram/base';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { cutOff, httpFailure, REPLY_USAGE } from '../../../testing/model-server.js';
import { ask, failureOf, GOOD, inTurn, KEY, PAGE, QUESTION, standIn } from '../test/asking.js';

const { schema } = QUESTION;
const bearer = (key: string): object => ({ authorization: `Bearer ${key}` });
const CHAT = { temperature: 0, response_format: { type: 'json_schema', json_schema: { schema, strict: true } } };

const WIRES = [
  {
    name: DEFAULT_MODEL,
    variable: 'ANTHROPIC_API_KEY',
    path: '/v1/messages',
    auth: (key: string): object => ({ 'x-api-key': key }),
    body: { model: DEFAULT_MODEL.split('/')[1], output_config: { format: { type: 'json_schema', schema } } },
  },
  {
    name: 'anthropic/claude-sonnet-4-6',
    variable: 'ANTHROPIC_API_KEY',
    path: '/v1/messages',
    auth: (key: string): object => ({ 'x-api-key': key }),
    body: { model: 'claude-sonnet-4-6', temperature: 0, output_config: { format: { type: 'json_schema', schema } } },
  },
  {
    name: 'anthropic/claude-3-haiku-20240307',
    variable: 'ANTHROPIC_API_KEY',
    path: '/v1/messages',
    auth: (key: string): object => ({ 'x-api-key': key }),
    body: { tools: [{ input_schema: schema }] },
  },
  {
    name: 'openai/gpt-4.1-mini',
    variable: 'OPENAI_API_KEY',
    path: '/v1/responses',
    auth: bearer,
    body: { model: 'gpt-4.1-mini', temperature: 0, store: false, text: { format: { schema, strict: true } } },
  },
  {
    name: 'google/gemini-2.5-flash',
    variable: 'GOOGLE_GENERATIVE_AI_API_KEY',
    path: '/v1/models/gemini-2.5-flash:generateContent',
    auth: (key: string): object => ({ 'x-goog-api-key': key }),
    body: { generationConfig: { temperature: 0, responseMimeType: 'application/json', responseJsonSchema: schema } },
  },
  {
    name: 'groq/openai/gpt-oss-120b',
    variable: 'GROQ_API_KEY',
    path: '/v1/chat/completions',
    auth: bearer,
    body: { model: 'openai/gpt-oss-120b', ...CHAT },
  },
  {
    name: 'openai-compatible/meta-llama/llama-4:free',
    path: '/v1/chat/completions',
    auth: bearer,
    body: { model: 'meta-llama/llama-4:free', ...CHAT },
  },
];

afterEach(() => vi.unstubAllEnvs());

describe.each(WIRES)('$name', ({ name, variable, path, auth, body }) => {
  it('is sent its own path, key header and schema field, and its usage is read', async () => {
    const { model, requests } = await standIn(() => GOOD, { model: name });
    expect(await ask(model)).toBe('e1');
    expect(requests).toMatchObject([{ path, headers: auth(KEY), body, system: QUESTION.system, prompt: PAGE }]);
    expect(model.name).toBe(name);
    expect(model.usage).toEqual({ calls: 1, ...REPLY_USAGE });
  });

  it('is asked again after a reply that hit the output limit, even if that reply parses', async () => {
    const { model, requests } = await standIn(inTurn(cutOff(JSON.stringify(GOOD)), GOOD), { model: name });
    await ask(model);
    expect(requests[1]?.prompt).toContain('cut off');
  });

  it('gets the schema in the prompt once it has rejected its schema mode', async () => {
    const { model, requests } = await standIn(({ schema }) => (schema ? httpFailure(400, 'Bad schema') : GOOD), {
      model: name,
    });
    await ask(model);
    await ask(model);
    expect(requests.map(({ system }) => system.includes(JSON.stringify(schema)))).toEqual([false, true, true]);
    expect(model.usage.calls).toBe(2);
  });

  it('reports a wrong key at once, without the key or the page', async () => {
    const { model, requests } = await standIn(() => httpFailure(401, `Incorrect key ${KEY}`), { model: name });
    const error = await failureOf(ask(model));
    expect(error).toBeInstanceOf(EngramConfigError);
    expect(error).toMatchObject({ code: 'model_auth', remedy: expect.stringContaining(variable ?? 'apiKey') });
    expect(inspect(error, { depth: null, showHidden: true })).not.toMatch(/k3y|Lovelace/);
    expect(requests).toHaveLength(1);
  });

  if (!variable) return;

  it(`needs no key until it is asked, and then finds it in ${variable}`, async () => {
    vi.stubEnv(variable, '');
    const { model, requests } = await standIn(() => GOOD, { model: name, apiKey: undefined });
    await expect(ask(model)).rejects.toThrow(new RegExp(`is missing.*${variable}`, 's'));
    vi.stubEnv(variable, 'from-the-environment\n');
    await ask(model);
    expect(requests).toMatchObject([{ headers: auth('from-the-environment') }]);
  });
});

describe('an OpenAI-compatible server', () => {
  it('needs no key, and is never sent OpenAI’s', async () => {
    vi.stubEnv('OPENAI_API_KEY', KEY);
    const { model, requests } = await standIn(() => GOOD, { apiKey: undefined });
    await ask(model);
    expect(requests[0]?.headers).not.toHaveProperty('authorization');
  });
});
