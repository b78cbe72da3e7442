import { Call, type CallOptions, type EngramError } from '@engram/base';
import { onTestFinished } from 'vitest';
import { type Answer, type ModelRequest, startModelServer } from '../../../testing/model-server.js';
import { Model, type ModelOptions, type Question } from '../src/index.js';

export const KEY = 'k3y-of-the-user';
export const PAGE = '- button "Pay Ada Lovelace 1,200 euros" [ref=e1]';
export const GOOD = { ref: 'e1' };

export const QUESTION: Question<string> = {
  system: 'Pick the element.',
  prompt: PAGE,
  schema: { type: 'object', properties: { ref: { type: 'string' } }, required: ['ref'], additionalProperties: false },
  check(answer) {
    const { ref } = answer as { ref?: string };
    return ref === 'e1' ? { value: ref } : { feedback: `There is no element ${ref}.` };
  },
};

/** A model whose server is a loopback stand-in that lasts as long as the test. */
export async function standIn(
  answer: Answer,
  options: Partial<ModelOptions> = {},
): Promise<{ model: Model; requests: ModelRequest[]; url: string }> {
  const { url, requests, close } = await startModelServer(answer);
  onTestFinished(close);
  const model = new Model({ model: 'openai-compatible/stand-in', baseUrl: url, apiKey: KEY, ...options });
  return { model, requests, url };
}

/** Gives each reply in turn, and then the last one for ever. */
export function inTurn(...replies: unknown[]): (request: { index: number }) => unknown {
  return ({ index }) => replies[Math.min(index, replies.length - 1)];
}

export function ask(
  model: Model,
  changes: Partial<Question<unknown>> = {},
  options: CallOptions = {},
): Promise<unknown> {
  return Call.run('act', options, (call) => model.ask({ ...QUESTION, ...changes }, call));
}

export function failureOf(work: Promise<unknown>): Promise<EngramError> {
  return work.then(
    (value) => Promise.reject(new Error(`Expected a failure, but got ${JSON.stringify(value)}`)),
    (error: EngramError) => error,
  );
}
