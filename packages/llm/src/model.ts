import { type Call, checkOptions, EngramError, EngramResolutionError, type ErrorCode } from '@engram/base';
import { Budget, type Usage } from './budget.js';
import { ModelClient, schemaInWords } from './client.js';
import { endpointFor } from './endpoint.js';
import { findJson, type JsonProblem } from './find-json.js';
import type { JsonSchema } from './json-schema.js';
import { DEFAULT_MAX_RETRIES, MODEL_OPTIONS, type ModelOptions } from './options.js';
import type { ChatMessage } from './request.js';
import { toWire } from './schema.js';

/**
 * What `check` makes of an answer. `feedback` goes back to the model. When the retries run out, the last feedback is
 * thrown under its `code`, which is `bad_model_answer` by default.
 */
export type CheckResult<T> = { value: T } | { feedback: string; code?: ErrorCode };

export interface Question<T> {
  system: string;
  prompt: string;
  /** Guides the model. It is not enforced here: `check` alone decides, so it may be lenient. */
  schema: JsonSchema;
  check(answer: unknown): CheckResult<T> | Promise<CheckResult<T>>;
  /** Gets the usage of each single reply, bad ones too. */
  onUsage?(usage: Usage): void;
}

/** How much of a bad reply the model is shown again. One that ran to the output limit could fill the context. */
const MAX_ECHO = 4000;

const FEEDBACK: Record<JsonProblem, string> = {
  cut_off: 'The reply was cut off before its JSON was complete. Keep it shorter.',
  malformed: 'The reply was not valid JSON.',
  absent: 'The reply held no JSON.',
};

/** A language model that answers questions in JSON. It loads nothing, and needs no key, until the first question. */
export class Model {
  /** `provider/name`. */
  readonly name: string;

  readonly #budget: Budget;
  readonly #client: ModelClient;
  readonly #maxRetries: number;

  constructor(options: ModelOptions) {
    checkOptions({ ...options }, MODEL_OPTIONS);
    const endpoint = endpointFor({ ...options });
    this.name = endpoint.name;
    this.#budget = new Budget(options.maxCalls ?? Number.POSITIVE_INFINITY);
    this.#client = new ModelClient(endpoint, this.#budget, options.temperature ?? 0);
    this.#maxRetries = options.maxRetries ?? DEFAULT_MAX_RETRIES;
  }

  /** What this instance has used so far, as a snapshot. */
  get usage(): Usage {
    return this.#budget.spent;
  }

  /** Asks until `check` accepts an answer, or the retries, the budget or the call run out. */
  async ask<T>(question: Question<T>, call: Call): Promise<T> {
    call.check();
    const schema = toWire(question.schema);
    const messages: ChatMessage[] = [{ role: 'user', content: question.prompt }];

    for (let attempts = 1; ; attempts++) {
      const { text, ending, usage } = await this.#client.reply(question.system, messages, schema, call);
      call.log.debug('the model replied', { model: this.name, ending, ...usage });
      question.onUsage?.(usage);
      if (ending === 'refused') throw this.#refusal();

      const found = ending === 'cut_off' ? { problem: ending } : findJson(text);
      const checked: CheckResult<T> =
        'json' in found
          ? await call.race(Promise.resolve(question.check(schema.restore(found.json))))
          : { feedback: FEEDBACK[found.problem] };
      if ('value' in checked) return checked.value;
      if (attempts > this.#maxRetries) throw this.#retriesExhausted(checked.feedback, checked.code, attempts);

      // A reply in prose shows that the server took the schema and ignored it.
      const ignoredSchema = 'problem' in found && found.problem === 'absent';
      const request = ignoredSchema ? schemaInWords(schema) : 'Answer again in full, with JSON only.';
      messages.push(
        // Providers reject a message that is empty.
        { role: 'assistant', content: shortened(text.trim()) || '(nothing)' },
        { role: 'user', content: `${checked.feedback}\n${request}` },
      );
    }
  }

  #refusal(): EngramError {
    return new EngramError('model_rejected', `${this.name} declined to answer, or its content filter stopped it`, {
      remedy: 'Reword the instruction, or choose another model.',
      facts: { model: this.name, reason: 'refused' },
    });
  }

  #retriesExhausted(feedback: string, code: ErrorCode | undefined, attempts: number): EngramError {
    const summary = `${this.name} gave no usable answer in ${attempts} ${attempts === 1 ? 'try' : 'tries'}`;
    return new EngramResolutionError(code ?? 'bad_model_answer', summary, {
      seen: [`Its last answer drew this feedback: ${feedback}`],
      remedy: 'Make the instruction more exact, raise maxRetries, or choose a stronger model.',
      facts: { model: this.name, attempts, feedback },
    });
  }
}

function shortened(text: string): string {
  // Half of a surrogate pair is not valid in a request.
  return text.length > MAX_ECHO ? `${text.slice(0, MAX_ECHO).replace(/\p{Surrogate}$/u, '')} …` : text;
}
