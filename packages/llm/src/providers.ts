import type { LanguageModel } from 'ai';

export interface Provider {
  /** Where the key is looked for when `apiKey` is not given. A provider without one needs no key. */
  keyVariable?: string;
  needsBaseUrl?: true;
  /** Imports the provider's package, which a run that asks nothing must never pay for. */
  load(modelId: string, access: { apiKey?: string; baseURL?: string }): Promise<LanguageModel>;
}

export const PROVIDERS: Readonly<Record<string, Provider>> = {
  anthropic: {
    keyVariable: 'ANTHROPIC_API_KEY',
    load: async (modelId, access) => (await import('@ai-sdk/anthropic')).createAnthropic(access)(modelId),
  },
  openai: {
    keyVariable: 'OPENAI_API_KEY',
    load: async (modelId, access) => (await import('@ai-sdk/openai')).createOpenAI(access)(modelId),
  },
  google: {
    keyVariable: 'GOOGLE_GENERATIVE_AI_API_KEY',
    load: async (modelId, access) => (await import('@ai-sdk/google')).createGoogle(access)(modelId),
  },
  groq: {
    keyVariable: 'GROQ_API_KEY',
    load: async (modelId, access) => (await import('@ai-sdk/groq')).createGroq(access)(modelId),
  },
  'openai-compatible': {
    needsBaseUrl: true,
    async load(modelId, { apiKey, baseURL = '' }) {
      const { createOpenAICompatible } = await import('@ai-sdk/openai-compatible');
      // Without `supportsStructuredOutputs` the schema is silently left out.
      const settings = { name: 'openaiCompatible', apiKey, baseURL, supportsStructuredOutputs: true };
      return createOpenAICompatible(settings)(modelId);
    },
  },
};
