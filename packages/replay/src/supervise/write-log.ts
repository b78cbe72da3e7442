// The writes of one run of a task, in all its tabs.
import type { Redactor, WriteReport } from '@engram/base';
import { contentOfWrite, type Driver, isWrite, reportOfWrite, type Write } from '@engram/dom';

export class WriteLog {
  /** The task's tabs and popups, the first one first. */
  readonly tabs: Driver[] = [];
  readonly #redactor: Redactor;
  /** With the content of those that have been shown in full. */
  readonly #writes = new Map<Write, Partial<WriteReport> | undefined>();
  readonly #stops: (() => void)[] = [];

  constructor(redactor: Redactor) {
    this.#redactor = redactor;
  }

  get writes(): Write[] {
    return [...this.#writes.keys()].filter(({ background }) => !background);
  }

  /** Follows a tab, and the popups that it opens. */
  follow(page: Driver): void {
    this.tabs.push(page);
    const stop = page.listen((event) => {
      if (event.kind === 'popup') this.follow(event.page);
      else if (event.kind === 'request' && isWrite(event.request))
        this.#writes.set(event.request, this.#writes.get(event.request));
    });
    this.#stops.push(stop);
  }

  report(write: Write): WriteReport {
    return { ...reportOfWrite(write, this.#redactor), ...(write.fate !== 'sent' && this.#writes.get(write)) };
  }

  /** From now on, the write is reported with its fields, unless it has left. */
  async reportInFull(write: Write): Promise<WriteReport> {
    this.#writes.set(write, await contentOfWrite(write, this.#redactor));
    return this.report(write);
  }

  forget(write: Write): void {
    this.#writes.delete(write);
  }

  end(): void {
    for (const stop of this.#stops.splice(0)) stop();
  }
}
