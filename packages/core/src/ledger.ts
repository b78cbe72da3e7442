// What calls have saved and cost, kept by day in the store for `engram stats`.
import type { Driver } from '@engram/dom';
import { templateOf } from '@engram/resolve';

/**
 * The names of the stored tallies. A name keeps its meaning in every release.
 * `replayMs` is the time of the hits and heals. `lessons` are the calls that a model or an agent did, and `lessonMs` their time.
 */
export type Measure = 'hits' | 'heals' | 'misses' | 'tokensSaved' | 'replayMs' | 'lessons' | 'lessonMs';

/** A call, as far as its like can be told from others. */
export interface Subject {
  kind: string;
  /** The page's address when it began. */
  address: string;
  /** A task's name, or an instruction's template. */
  name: string;
}

/** An agent's run of a whole task, whose time each replay then saves. */
export interface Lesson {
  subject: Subject;
  began: number;
}

export interface LedgerRow {
  day: string;
  site: string;
  /** The same for calls of one instruction or task. */
  subject: string;
  name: Measure;
  amount: number;
}

/** Calls with no words, or with words that cannot be read, count as one instruction. */
export function subjectOf(kind: string, { main }: Driver, words: unknown): Subject {
  const subject = { kind, address: main.url || 'about:blank', name: typeof words === 'string' ? words : '' };
  try {
    return kind === 'task' || !subject.name ? subject : { ...subject, name: templateOf(subject.name) };
  } catch {
    return { ...subject, name: '' };
  }
}

export function amountsFor(source: string, tokensSaved: number, ms: number): Partial<Record<Measure, number>> {
  if (source === 'memory') return { hits: 1, tokensSaved, replayMs: ms };
  if (source === 'healed') return { heals: 1, tokensSaved, replayMs: ms };
  return source === 'model' ? { misses: 1, lessons: 1, lessonMs: ms } : { misses: 1 };
}
