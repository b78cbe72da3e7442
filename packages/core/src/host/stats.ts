// Counts what calls have saved and cost: in the process for `engram.stats()`, and by day in the store for `engram stats`.
import { EngramError, type ErrorCode } from '@engram/base';
import { templateOf } from '@engram/resolve';

/** Counts for the life of one instance. Tokens are what the provider reported, and are never estimated. */
export interface Stats {
  /** Calls of `act`, `extract`, `observe` and `task` done from memory as it was. */
  hits: number;
  /** Those done from memory after a heal that needed no model. */
  heals: number;
  /** Those that memory could not do. */
  misses: number;
  modelCalls: number;
  tokens: number;
  /** What the hits and heals cost when they were learned. */
  tokensSaved: number;
}

/**
 * The names of the stored tallies. A name keeps its meaning in every release. `replayMs` is the time of the hits and heals.
 * `lessons` counts the calls that a model or an agent did, and `lessonMs` is their time.
 */
export type Measure = 'hits' | 'heals' | 'misses' | 'tokensSaved' | 'replayMs' | 'lessons' | 'lessonMs';

type Amounts = Partial<Record<Measure, number>>;

/** Calls with the same kind, site and name are tallied together. */
export interface CountedCall {
  kind: string;
  /** The page's URL when the call began. */
  url: string;
  /** A task's name, or an instruction's template. */
  name: string;
}

export interface CountedResult {
  source: string;
  tokensSaved: number;
}

/** Failures that mean that memory had no answer. */
const MISSES: ReadonlySet<ErrorCode> = new Set([
  'unreadable',
  'not_found',
  'owner_missing',
  'ambiguous',
  'not_remembered',
  'not_understood',
  'low_confidence',
  'bad_model_answer',
  'budget_exceeded',
  'diverged',
] as const);

/** An instruction that is absent or not valid has the empty name. */
export function nameOf(instruction: unknown): string {
  try {
    return typeof instruction === 'string' && instruction !== '' ? templateOf(instruction) : '';
  } catch {
    return '';
  }
}

export class StatsCounter {
  readonly totals = { hits: 0, heals: 0, misses: 0, tokensSaved: 0 };
  readonly #tally: (call: CountedCall, amounts: Amounts) => void;

  constructor(tally: (call: CountedCall, amounts: Amounts) => void) {
    this.#tally = tally;
  }

  countResult(call: CountedCall, { source, tokensSaved }: CountedResult, ms: number): void {
    this.totals.tokensSaved += tokensSaved;
    const measure = source === 'memory' ? 'hits' : source === 'healed' ? 'heals' : 'misses';
    this.totals[measure]++;
    this.#tally(call, { [measure]: 1, ...(measure !== 'misses' && { tokensSaved, replayMs: ms }) });
    if (source === 'model') this.countLearning(call, ms);
  }

  countFailure(call: CountedCall, error: unknown): void {
    if (error instanceof EngramError && MISSES.has(error.code))
      this.countResult(call, { source: 'none', tokensSaved: 0 }, 0);
  }

  /** A model or an agent did the whole call in `ms`, which is the time that each later hit is compared with. */
  countLearning(call: CountedCall, ms: number): void {
    this.#tally(call, { lessons: 1, lessonMs: ms });
  }
}
