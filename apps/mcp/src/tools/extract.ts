import { parseJson } from '@engram/base';
import { EngramError } from '@engram/core';
import * as z from 'zod';
import { dataInWords } from '../outputs.js';
import { tool } from './tool.js';

/** Memory and the rules have no answer, which is where a model would be asked. */
const NEEDS_A_READER = /^(?:not_understood|unreadable|not_found|invalid_data)$/;

/** Some clients send any argument that has no type as a string of JSON. */
function unwrapped(data: unknown, schema: Record<string, unknown>): unknown {
  if (typeof data !== 'string' || [schema.type].flat().includes('string')) return data;
  const parsed = parseJson(data);
  return parsed === undefined ? data : parsed;
}

export const extract = tool({
  name: 'browser_extract',
  description:
    'Read data from the page as JSON, by a remembered recipe. If there is none it shows you the page: read the data yourself and call again with data, and a recipe is learned. In a task, every replay then returns fresh data.',
  effect: 'reads',
  input: {
    intent: z.string().describe('What to read, in the same words each time, such as "all orders"'),
    schema: z.record(z.string(), z.unknown()).describe('A JSON Schema'),
    data: z.unknown().optional().describe('What you read, copied exactly'),
    selected: z.boolean().optional().describe('With data: you filtered, ranked or limited the records'),
  },
  async run(call, { intent, schema, data, selected }) {
    const { reply, options } = call;
    const { host } = await call.tabForStep();
    const callerAnswer = { data: unwrapped(data, schema), selected, maxChars: reply.roomForPage - intent.length };
    const read = (answer?: typeof callerAnswer): ReturnType<typeof host.extract> =>
      host.run('extract', options, {}, (step) => host.extract(step, intent, schema, { callerAnswer: answer }));
    try {
      const askCaller = (error: unknown): ReturnType<typeof read> => {
        if (error instanceof EngramError && NEEDS_A_READER.test(error.code)) return read(callerAnswer);
        throw error;
      };
      const { value, source, whyNoRecipe } = await (data === undefined ? read().catch(askCaller) : read(callerAnswer));
      if (whyNoRecipe)
        return void reply.say(
          `No recipe was learned, since ${whyNoRecipe}. Your data was not checked or kept, and no task will replay it. A recipe needs every record that a call without data shows, copied exactly.`,
        );
      if (data !== undefined && source === 'model')
        reply.say('Learned. From now on, leave data out. The recipe reads:');
      reply.body = await dataInWords(call, value);
    } catch (error) {
      if (!(error instanceof EngramError) || typeof error.facts.toRead !== 'string') throw error;
      reply.say(
        'No data yet, since no recipe reads this. Read it from the page below, and call again with the same intent and schema, and data. Give every record that is shown, in order, and none that is not: the recipe will read those.',
      );
      reply.body = error.facts.toRead;
    }
  },
});
