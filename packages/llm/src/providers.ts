import type { LanguageModel } from 'ai';

interface Access {
  apiKey: string | undefined;
  baseURL: string | undefined;
}

export interface Provider {
  /** Where the key is looked for when `apiKey` is not given. A provider without one needs no key. */
  keyVariable?: string;
  needsBaseUrl?: true;
  /** Imports the provider's package, which a run that asks nothing must never pay for. */
  load(modelId: string, access: Access): Promise<LanguageModel>;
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
      return createOpenAICompatible({ name: 'openaiCompatible', apiKey, baseURL, supportsStructuredOutputs: true })(
        modelId,
      );
    },
  },
};
