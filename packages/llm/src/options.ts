import type { OptionKind } from '@engram/base';

/** A language model from any provider package of AI SDK 5 or later. It is structural, so any copy of the SDK fits. */
export interface LanguageModelObject {
  readonly specificationVersion: string;
  readonly provider: string;
  readonly modelId: string;
  doGenerate(options: never): PromiseLike<unknown>;
}

export interface ModelOptions {
  /** `provider/name`, or an AI SDK model, which brings its own key and URL. */
  model: string | LanguageModelObject;
  /** By default, the provider's own environment variable. It is not needed until the first question. */
  apiKey?: string;
  /** The URL up to and including the version, such as `http://localhost:11434/v1`. */
  baseUrl?: string;
  /** 0 by default. It is left out for a model that takes none. */
  temperature?: number;
  /** The most requests that the model may answer in this instance's life. No limit by default. */
  maxCalls?: number;
  /** How often a bad answer is sent back with feedback. 2 by default. */
  maxRetries?: number;
}

export const DEFAULT_MAX_RETRIES = 2;

const COUNT: OptionKind = {
  wants: 'a whole number, 0 or more',
  accepts: (value) => Number.isInteger(value) && (value as number) >= 0,
};

export const MODEL_OPTIONS: Record<keyof ModelOptions, OptionKind> = {
  // `endpointFor` checks it, and can say more about what is wrong.
  model: { wants: 'a model', accepts: () => true },
  apiKey: { wants: 'a string', accepts: (value) => typeof value === 'string' },
  baseUrl: { wants: 'an http or https address with no password, query or fragment', accepts: isBaseUrl },
  temperature: {
    wants: 'a number from 0 to 2',
    accepts: (value) => typeof value === 'number' && value >= 0 && value <= 2,
  },
  maxCalls: { ...COUNT, accepts: (value) => value === Number.POSITIVE_INFINITY || COUNT.accepts(value) },
  maxRetries: COUNT,
};

function isBaseUrl(value: unknown): boolean {
  if (typeof value !== 'string' || !URL.canParse(value)) return false;
  const { protocol, username, password } = new URL(value);
  return /^https?:$/.test(protocol) && !username && !password && !/[?#]/.test(value);
}
