import { unavailable } from '../errors.js';

/** Long enough for the sentinels to announce a new primary. */
const DISTRUST_MS = 10_000;

/** Decides how many replicas must have a write before it is acknowledged: all, since any may be the next primary. */
export class Replicas {
  readonly #server: string;
  readonly #hasSentinels: boolean;
  #known: { primary: string | undefined; count: number; shortSince?: number } | undefined;

  constructor(server: string, hasSentinels: boolean) {
    this.#server = server;
    this.#hasSentinels = hasSentinels;
  }

  /**
   * `info` is the reply to INFO REPLICATION. In a planned failover the sentinels promote a replica first, and the old
   * primary goes on taking writes that it will then discard. So this throws for a while after a replica has left.
   */
  needed(info: string): number {
    const count = info.match(/^slave\d+:.*state=online/gm)?.length ?? 0;
    if (!this.#hasSentinels) return count;

    const primary = /^master_replid:(\w+)/m.exec(info)?.[1];
    const known = this.#known;
    if (known && known.primary === primary && count < known.count) {
      known.shortSince ??= performance.now();
      if (performance.now() - known.shortSince < DISTRUST_MS) {
        const remedy = `Writes resume on the new primary, or on this one within ${DISTRUST_MS / 1000} s.`;
        throw unavailable(`${this.#server} has just lost a replica, so a failover may be under way`, remedy);
      }
    }
    this.#known = { primary, count };
    return count;
  }
}
