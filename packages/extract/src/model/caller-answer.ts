// A caller that is itself a model, such as an MCP client, can read the page and supply the data in place of a model
// call.
import { EngramExtractionError } from '@engram/base';
import type { Model, Question } from '@engram/llm';

export type AnswerSource = Pick<Model, 'ask'>;

export interface CallerAnswer {
  /** Absent if the caller has not read the page yet. The extraction then fails, with the outline in `facts.toRead`. */
  data?: unknown;
  /** It filtered, ranked or limited the records. */
  selected?: boolean;
  /** The size limit of the outline that the caller is shown. */
  maxChars: number;
}

export function callerAsModel({ data, selected = false }: CallerAnswer): AnswerSource {
  return {
    async ask<T>({ prompt, check }: Question<T>): Promise<T> {
      if (data === undefined)
        throw new EngramExtractionError('not_remembered', 'no way to read this is known yet', {
          remedy: 'Read it from the page, and pass it as data.',
          facts: { toRead: prompt },
        });
      const verdict = await check({ data, selected });
      if ('value' in verdict) return verdict.value;
      throw new EngramExtractionError('invalid_data', 'the data was not accepted', {
        seen: [verdict.feedback],
        remedy: 'Mend the data or the schema.',
      });
    },
  };
}
