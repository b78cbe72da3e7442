import { createOpenAI } from '@ai-sdk/openai';
import { describe, expect, it } from 'vitest';
import { fakeModel, Model, type ModelOptions } from './index.js';

const model = 'openai/gpt-4.1';

describe('the constructor', () => {
  it.each<[object | undefined, RegExp]>([
    [undefined, /"model" is neither/],
    [{ model: 'gpt-4.1' }, /"model" is not in the form provider\/name/],
    [{ model: 'openai/' }, /"model" is not in the form/],
    [{ model: 'ollama/llama3' }, /unknown provider, "ollama".*openai-compatible/s],
    [{ model: 'constructor/x' }, /unknown provider/],
    [{ model: 'openai-compatible/llama3' }, /"baseUrl" is needed/],
    [{ model: { modelId: 'x' } }, /"model" is neither/],
    [{ model: createOpenAI() }, /is a function.*call it/s],
    [{ model: { ...fakeModel(() => 1), specificationVersion: 'v1' } }, /specification v1.*AI SDK 5/s],
    [{ model, baseUrl: 'localhost:11434' }, /"baseUrl" is not valid/],
    [{ model, apiKey: 7 }, /"apiKey"/],
    [{ model, temperature: Number.NaN }, /"temperature".*from 0 to 2/s],
    [{ model, maxCalls: -1 }, /"maxCalls"/],
    [{ model, maxRetries: 1.5 }, /"maxRetries"/],
    [{ model, baseURL: 'http://localhost' }, /"baseURL" is unknown.*baseUrl/s],
  ])('refuses bad options at once, by name: %j', (options, message) => {
    expect(() => new Model(options as ModelOptions)).toThrow(
      expect.objectContaining({
        name: 'EngramConfigError',
        code: 'invalid_option',
        message: expect.stringMatching(message),
      }),
    );
  });

  it.each(['http://me:k3y@localhost/v1', 'http://localhost/v1?key=k3y'])('does not repeat the key in %s', (baseUrl) => {
    expect(() => new Model({ model, baseUrl })).toThrow(/^(?!.*k3y).*"baseUrl"/s);
  });

  it('takes undefined for any option but the model', () => {
    expect(new Model({ model, apiKey: undefined, maxCalls: undefined }).name).toBe(model);
  });
});
