import type { Call } from '@engram/base';
import type { LanguageModel } from 'ai';
import type { Usage } from './budget.js';
import { diagnose, failedGeneration, type RequestFailure } from './failure.js';
import type { JsonSchema } from './json-schema.js';

export interface ChatMessage {
  role: 'user' | 'assistant';
  content: string;
}

export interface ChatRequest {
  system: string;
  messages: ChatMessage[];
  /** For the provider's JSON Schema mode. */
  format?: { schema: JsonSchema; strict: boolean };
  temperature: number | undefined;
}

export interface ModelReply {
  text: string;
  ending: 'complete' | 'cut_off' | 'refused';
  usage: Usage;
  /** The provider's package left the schema out of the request. */
  schemaDropped: boolean;
}

export type RequestResult = ModelReply | { failure: RequestFailure; usage?: undefined };

const ENDINGS: Partial<Record<string, ModelReply['ending']>> = {
  length: 'cut_off',
  interrupted: 'cut_off',
  'content-filter': 'refused',
};

/** Sends one request. This is the only place that calls the AI SDK, and none of its errors gets past it. */
export async function send(
  model: LanguageModel,
  request: ChatRequest,
  key: string | undefined,
  call: Call,
): Promise<RequestResult> {
  const { generateText, Output } = await import('ai');
  const { system, messages, format, temperature } = request;
  const strictJsonSchema = format?.strict ?? false;
  let schemaDropped = false;
  let answerText: string | undefined;

  try {
    const { text, finishReason, usage } = await generateText({
      model,
      instructions: system || undefined,
      messages,
      temperature,
      // `Output.object` would parse too, and throw on the fenced or reasoned JSON that `findJson` reads.
      output: {
        ...Output.text(),
        responseFormat: Promise.resolve(format ? { type: 'json', schema: format.schema } : { type: 'text' }),
        parseCompleteOutput: async (final: { text: string }) => (answerText = final.text),
      },
      providerOptions: {
        // OpenAI keeps requests, and so pages, unless told not to.
        openai: { strictJsonSchema, store: false },
        groq: { strictJsonSchema },
        openaiCompatible: { strictJsonSchema },
      },
      maxRetries: 0,
      abortSignal: call.signal,
      // A tracer that the application registered with the SDK would be handed the page.
      telemetry: { isEnabled: false },
      onWarning({ warnings }): void {
        const subjects = warnings.map(subjectOf);
        schemaDropped ||= format !== undefined && subjects.includes('responseFormat');
        call.log.debug('the AI SDK warned', { subjects });
      },
    });
    return {
      text: answerText ?? text,
      ending: ENDINGS[finishReason] ?? 'complete',
      usage: { calls: 1, inputTokens: usage.inputTokens || 0, outputTokens: usage.outputTokens || 0 },
      schemaDropped,
    };
  } catch (error) {
    const text = failedGeneration(error);
    if (text === undefined) return { failure: diagnose(error, messages.map(({ content }) => content).join('\n'), key) };
    return { text, ending: 'complete', usage: { calls: 1, inputTokens: 0, outputTokens: 0 }, schemaDropped };
  }
}

/** Specification v2 calls it a setting, and later ones a feature. */
function subjectOf(warning: { type: string; feature?: string; setting?: string }): string {
  return warning.feature ?? warning.setting ?? warning.type;
}
