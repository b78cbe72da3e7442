// The counts of a batch, and on a terminal a bar with the time that is left.
import type { RowResult } from '@engram/core';
import { duration, paint, showStatus } from '../terminal.js';

const REDRAW_MS = 250;
const BAR_WIDTH = 24;
/** The time that is left goes by the pace of so many of the latest rows. */
const PACE_ROWS = 50;

type Counts = Record<RowResult['status'], number>;

export class Progress {
  readonly counts: Counts = { done: 0, skipped: 0, failed: 0, unknown: 0, rehearsed: 0 };
  readonly #total: number;
  readonly #finishedAt: number[] = [];
  readonly #timer: NodeJS.Timeout | undefined;

  constructor(total: number, isDrawn: boolean) {
    this.#total = total;
    this.#timer = isDrawn ? setInterval(() => showStatus(this.#line()), REDRAW_MS).unref() : undefined;
  }

  get pending(): number {
    return Object.values(this.counts).reduce((left, count) => left - count, this.#total);
  }

  /** Such as `12 done, 1 failed`. */
  get inWords(): string {
    const parts = Object.entries(this.counts).flatMap(([status, count]) =>
      count > 0 ? `${count.toLocaleString('en')} ${status}` : [],
    );
    return parts.join(', ');
  }

  add(status: RowResult['status']): void {
    this.counts[status]++;
    if (status !== 'skipped' && this.#finishedAt.push(performance.now()) > PACE_ROWS) this.#finishedAt.shift();
  }

  end(): void {
    clearInterval(this.#timer);
    if (this.#timer) showStatus('');
  }

  #line(): string {
    const [finished, [first = 0, ...later]] = [this.#total - this.pending, this.#finishedAt];
    const left =
      later.length > 1 &&
      `${duration(Math.max(1000, (this.pending * (performance.now() - first)) / later.length))} left`;
    const words = [`${finished}/${this.#total}`, this.inWords, left].filter(Boolean).join('  ');
    // A line that wraps could not be drawn over.
    const columns = (process.stderr.columns || 80) - 2;
    const width = Math.max(0, Math.min(BAR_WIDTH, columns - words.length));
    const full = Math.floor((width * finished) / this.#total);
    return `${paint('green', '█'.repeat(full), process.stderr)}${paint('dim', '░'.repeat(width - full), process.stderr)} ${words.slice(0, columns)}`;
  }
}
