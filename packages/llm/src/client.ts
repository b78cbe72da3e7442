import { setTimeout as sleep } from 'node:timers/promises';
import type { Call } from '@engram/base';
import type { Budget } from './budget.js';
import type { ModelEndpoint } from './endpoint.js';
import { requestError } from './errors.js';
import type { FailureKind, RequestFailure } from './failure.js';
import { type ChatMessage, type ChatRequest, type ModelReply, type RequestResult, send } from './request.js';
import type { WireSchema } from './schema.js';

/** What a request can omit. A provider that rejects a loose schema may still accept a strict one. */
type Feature = 'strict schema' | 'loose schema' | 'temperature';

const TRANSIENT: readonly FailureKind[] = ['rate_limit', 'server', 'unreachable'];
/** The waits before the second and third try, unless the provider names its own. */
const BACKOFF_MS: readonly number[] = [400, 1600];

/** Gets one reply from a model. It retries transient failures, and remembers the features that the model rejects. */
export class ModelClient {
  readonly #endpoint: ModelEndpoint;
  readonly #budget: Budget;
  readonly #temperature: number;
  readonly #unsupported = new Set<Feature>();

  constructor(endpoint: ModelEndpoint, budget: Budget, temperature: number) {
    this.#endpoint = endpoint;
    this.#budget = budget;
    this.#temperature = temperature;
  }

  async reply(system: string, messages: ChatMessage[], schema: WireSchema, call: Call): Promise<ModelReply> {
    const schemaMode: Feature = schema.strict ? 'strict schema' : 'loose schema';
    const format = { schema: schema.strict ?? schema.plain, strict: schema.strict !== undefined };
    const without = new Set(this.#unsupported);

    for (;;) {
      const temperature = without.has('temperature') ? undefined : this.#temperature;
      const request = without.has(schemaMode)
        ? { system: `${system}\n\n${schemaInWords(schema)}`, messages, temperature }
        : { system, messages, temperature, format };
      const result = await this.#sendWithRetries(request, call);
      if (!('failure' in result)) {
        if (result.schemaDropped) without.add(schemaMode);
        // Only a success proves that the omitted features caused the failure.
        this.#remember(without, call);
        return result;
      }
      const suspect = suspectsOf(result.failure, schemaMode).find((feature) => !without.has(feature));
      if (!suspect) throw requestError(result.failure, this.#endpoint);
      without.add(suspect);
    }
  }

  async #sendWithRetries(request: ChatRequest, call: Call): Promise<RequestResult> {
    this.#budget.check();
    const model = await call.race(this.#endpoint.load());
    const sendOnce = (): Promise<RequestResult> => send(model, request, this.#endpoint.key(), call);

    for (let tries = 0; ; tries++) {
      const result = await this.#budget.spend(sendOnce, call);
      if (!('failure' in result)) return result;
      const { kind, status, retryAfterMs } = result.failure;
      call.log.debug('a model request failed', { model: this.#endpoint.name, reason: kind, status });

      const backoffMs = BACKOFF_MS[tries];
      if (backoffMs === undefined || !TRANSIENT.includes(kind)) return result;
      // Jitter stops workers that were rate-limited together from retrying together.
      const waitMs = retryAfterMs ?? backoffMs * (0.5 + Math.random() / 2);
      // Fails now with the real cause, which is more useful than a timeout.
      if (waitMs >= call.remainingMs) return result;
      await call.race(sleep(waitMs, undefined, { signal: call.signal }));
    }
  }

  #remember(features: Set<Feature>, call: Call): void {
    for (const feature of features) {
      if (this.#unsupported.has(feature)) continue;
      this.#unsupported.add(feature);
      call.log.info(`the model takes no ${feature}, so requests go without`, { model: this.#endpoint.name });
    }
  }
}

export function schemaInWords(schema: WireSchema): string {
  return `Answer with one JSON object, and nothing else, that fits this JSON Schema:\n${JSON.stringify(schema.plain)}`;
}

/** What to try leaving out, likeliest first. Many servers reject a request without saying why. */
function suspectsOf({ kind }: RequestFailure, schemaMode: Feature): Feature[] {
  if (kind === 'temperature') return ['temperature', schemaMode];
  return kind === 'schema' || kind === 'rejected' ? [schemaMode, 'temperature'] : [];
}
