// The writes of one run of a task, in all its tabs.
import type { Redactor, WriteReport, Wrote } from '@engram/base';
import { contentOfWrite, type Driver, reportOfWrite, type Write, WriteLedger } from '@engram/dom';

export class WriteLog {
  /** The task's tabs and popups, the first one first. */
  readonly tabs: Driver[] = [];
  readonly #redactor: Redactor;
  readonly #ledger = new WriteLedger();
  /** Of the writes that have been shown in full. One may stand for a message that was never made. */
  readonly #contents = new Map<Write, Partial<WriteReport>>();
  readonly #stops: (() => void)[] = [];

  constructor(redactor: Redactor) {
    this.#redactor = redactor;
  }

  get writes(): Write[] {
    return [...new Set([...this.#ledger.writes, ...this.#contents.keys()])];
  }

  get sent(): Wrote {
    return this.#ledger.sent;
  }

  /** Follows a tab, and the popups that it opens. */
  follow(page: Driver): void {
    this.tabs.push(page);
    this.#ledger.follow(page);
    this.#stops.push(page.listen((event) => event.kind === 'popup' && this.follow(event.page)));
  }

  report(write: Write): WriteReport {
    return { ...reportOfWrite(write, this.#redactor), ...(write.fate !== 'sent' && this.#contents.get(write)) };
  }

  /** From now on, the write is reported with its fields, unless it has left. */
  async reportInFull(write: Write): Promise<WriteReport> {
    this.#contents.set(write, await contentOfWrite(write, this.#redactor));
    return this.report(write);
  }

  forget(write: Write): void {
    this.#contents.delete(write);
  }

  end(): void {
    this.#ledger.end();
    for (const stop of this.#stops.splice(0)) stop();
  }
}
