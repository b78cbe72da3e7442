// The tabs in which a batch's rows run. Each is used again, unless its row failed.

import type { Driver } from '@engram/dom';
import { type EngramPage, pageHostOf, pageOf } from '../page.js';

/** A page that leaks, or its history, would otherwise grow for as long as the batch runs. */
const ROWS_PER_TAB = 200;

/** A context, whose tabs share a login. */
export interface TabSource {
  newPage(): Promise<EngramPage>;
}

export class TabPool {
  readonly #context: TabSource;
  readonly #idle: { tab: EngramPage; rows: number }[] = [];

  constructor(context: TabSource) {
    this.#context = context;
  }

  /** The other tabs that `work` opens are closed after it. */
  async use<T extends { pages?: EngramPage[] }>(work: (tab: EngramPage) => Promise<T>): Promise<T> {
    const { tab, rows } = this.#idle.pop() ?? { tab: await this.#context.newPage(), rows: 0 };
    const page = pageHostOf(tab);
    const others = new Set<EngramPage>();
    const follow = (driver: Driver): (() => void) =>
      driver.listen((event) => {
        if (event.kind !== 'popup') return;
        others.add(pageOf(page.sibling(event.page)));
        follow(event.page);
      });
    const stop = follow(page.driver);
    let isFit = false;
    try {
      const result = await work(tab);
      for (const other of result.pages?.splice(0) ?? []) others.add(other);
      isFit = rows + 1 < ROWS_PER_TAB && !page.driver.closed;
      return result;
    } finally {
      stop();
      await closeAll(isFit ? [...others] : [...others, tab]);
      if (isFit) this.#idle.push({ tab, rows: rows + 1 });
    }
  }

  close(): Promise<void> {
    return closeAll(this.#idle.splice(0).map(({ tab }) => tab));
  }
}

async function closeAll(tabs: EngramPage[]): Promise<void> {
  await Promise.allSettled(tabs.map((tab) => tab.close()));
}
