import { badOption, DEFAULT_MODEL, EngramConfigError } from '@engram/base';
import type { LanguageModel } from 'ai';
import type { LanguageModelObject, ModelOptions } from './options.js';
import { PROVIDERS } from './providers.js';

/** The model that the `model` option names, and how to reach it. Making one loads nothing and needs no key. */
export interface ModelEndpoint {
  name: string;
  baseUrl?: string;
  /** Where the user should put a key, in words. */
  keySource: string;
  key(): string | undefined;
  load(): Promise<LanguageModel>;
}

const SPECIFICATIONS: readonly string[] = ['v2', 'v3', 'v4'];
const HOW_TO_NAME = `Write provider/name, such as "${DEFAULT_MODEL}", or pass an AI SDK model. The providers are ${Object.keys(PROVIDERS).join(', ')}.`;

export function endpointFor(options: ModelOptions): ModelEndpoint {
  return typeof options.model === 'string' ? named(options.model, options) : supplied(options.model);
}

function named(name: string, { apiKey, baseUrl }: ModelOptions): ModelEndpoint {
  const [, providerName, modelId] = /^([^/]+)\/(\S.*)$/.exec(name) ?? [];
  if (!providerName || !modelId) throw badOption('model', 'is not in the form provider/name', HOW_TO_NAME);

  const provider = Object.hasOwn(PROVIDERS, providerName) ? PROVIDERS[providerName] : undefined;
  if (!provider) {
    const remedy = `${HOW_TO_NAME} For Ollama, vLLM or OpenRouter, write openai-compatible/NAME and set baseUrl.`;
    throw badOption('model', `names an unknown provider, "${providerName}"`, remedy);
  }
  const { keyVariable, needsBaseUrl, load } = provider;
  if (needsBaseUrl && baseUrl === undefined) {
    const remedy = 'Set it to the server’s address, such as http://localhost:11434/v1 for Ollama.';
    throw badOption('baseUrl', `is needed for ${name}`, remedy);
  }

  const keySource = keyVariable ? `the apiKey option or ${keyVariable}` : 'the apiKey option';
  const key = (): string | undefined =>
    apiKey?.trim() || (keyVariable && process.env[keyVariable]?.trim()) || undefined;
  const badKey = (problem: string): EngramConfigError =>
    new EngramConfigError('model_auth', `the API key for ${name} ${problem}`, {
      remedy: `Put a valid key in ${keySource}.`,
      facts: { model: name },
    });

  const loadWithKey = async (): Promise<LanguageModel> => {
    const found = key();
    if (keyVariable && !found) throw badKey('is missing');
    // `fetch` would refuse the header, and quote it.
    if (found && /[^ -~]/.test(found)) throw badKey('holds a line break or a character that is not ASCII');
    return load(modelId, { apiKey: found, baseURL: baseUrl });
  };
  return { name, baseUrl, keySource, key, load: loadWithKey };
}

function supplied(model: LanguageModelObject): ModelEndpoint {
  if (typeof model === 'function') {
    throw badOption('model', 'is a function, not a model', 'If it is a provider, call it: openai("gpt-4.1").');
  }
  if (typeof model?.doGenerate !== 'function' || typeof model.modelId !== 'string') {
    throw badOption('model', 'is neither a name nor an AI SDK language model', HOW_TO_NAME);
  }
  if (!SPECIFICATIONS.includes(model.specificationVersion)) {
    const remedy = `Use a provider package made for AI SDK 5, 6 or 7 (${SPECIFICATIONS.join(', ')}).`;
    throw badOption('model', `follows the unsupported specification ${model.specificationVersion}`, remedy);
  }
  return {
    name: `${model.provider}/${model.modelId}`,
    keySource: 'the provider that made the model object',
    key: () => undefined,
    load: async () => model as LanguageModel,
  };
}
