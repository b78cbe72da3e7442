import type { LanguageModel } from 'ai';
import type { JsonSchema } from './json-schema.js';
import type { LanguageModelObject } from './options.js';

type CurrentModel = Extract<LanguageModel, { specificationVersion: 'v4' }>;

interface FakeRequest {
  system: string;
  /** All user text, joined: the question, then any feedback. */
  prompt: string;
  schema: JsonSchema | undefined;
  /** Counts from 0. */
  index: number;
}

/**
 * An AI SDK model that runs in this process, for tests. `answer` returns the reply: a string as it is, anything else
 * as JSON. It reports no tokens, because it uses none.
 */
export function fakeModel(answer: (request: FakeRequest) => unknown): LanguageModelObject {
  let asked = 0;
  const model: CurrentModel = {
    specificationVersion: 'v4',
    provider: 'fake',
    modelId: 'model',
    supportedUrls: {},
    async doGenerate({ prompt: messages, responseFormat }) {
      const saidBy = (speaker: string): string =>
        messages
          .filter(({ role }) => role === speaker)
          .flatMap(({ content }) =>
            typeof content === 'string' ? content : content.map((part) => (part.type === 'text' ? part.text : '')),
          )
          .join('\n');
      const reply = await answer({
        system: saidBy('system'),
        prompt: saidBy('user'),
        schema: responseFormat?.type === 'json' ? (responseFormat.schema as JsonSchema) : undefined,
        index: asked++,
      });
      return {
        content: [{ type: 'text', text: typeof reply === 'string' ? reply : (JSON.stringify(reply) ?? '') }],
        finishReason: { unified: 'stop', raw: undefined },
        usage: {
          inputTokens: { total: 0, noCache: 0, cacheRead: 0, cacheWrite: 0 },
          outputTokens: { total: 0, text: 0, reasoning: 0 },
        },
        warnings: [],
      };
    },
    doStream: () => Promise.reject(new Error('The fake model does not stream.')),
  };
  return model;
}
