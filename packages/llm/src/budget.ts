import { type Call, EngramBudgetError } from '@engram/base';

/** Tokens are what the provider reported, and 0 where it reported none. They are never estimated. */
export interface Usage {
  /** Requests that the model answered, well or badly. */
  calls: number;
  inputTokens: number;
  outputTokens: number;
}

/** Counts a model's replies, and keeps them within a limit however many requests are in flight. */
export class Budget {
  readonly #maxCalls: number;
  readonly #spent: Usage = { calls: 0, inputTokens: 0, outputTokens: 0 };
  readonly #inFlight = new Set<Promise<unknown>>();

  constructor(maxCalls: number) {
    this.#maxCalls = maxCalls;
  }

  get spent(): Usage {
    return { ...this.#spent };
  }

  /** Throws if nothing is left. */
  check(): void {
    const maxCalls = this.#maxCalls;
    if (this.#spent.calls < maxCalls) return;
    const summary = `the budget of ${maxCalls} model call${maxCalls === 1 ? '' : 's'} is spent`;
    const remedy = 'Raise maxModelCalls (maxCalls on a Model). The budget covers the life of the instance.';
    throw new EngramBudgetError('budget_exceeded', summary, { remedy, facts: { maxCalls, ...this.#spent } });
  }

  /** Runs `request` once the budget has room, and counts its usage. A request that reports none costs nothing. */
  async spend<R extends { usage?: Usage }>(request: () => Promise<R>, call: Call): Promise<R> {
    // A request in flight reserves a call, but may yet fail and free it.
    while (this.#spent.calls + this.#inFlight.size >= this.#maxCalls) {
      this.check();
      await call.race(Promise.race([...this.#inFlight].map((other) => Promise.allSettled([other]))));
    }
    call.check();

    // Usage is counted when the request settles, so that a reply after the call's deadline counts too.
    const counted: Promise<R> = request()
      .then((result) => {
        if (result.usage) addUsage(this.#spent, result.usage);
        return result;
      })
      .finally(() => this.#inFlight.delete(counted));
    this.#inFlight.add(counted);
    return call.race(counted);
  }
}

export function addUsage(total: Usage, more: Usage): void {
  for (const key of ['calls', 'inputTokens', 'outputTokens'] as const) total[key] += more[key];
}
