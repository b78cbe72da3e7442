// What a task's replay and recording are given of the instance around them.
import { Call, type CallOptions, type Log } from '@engram/base';
import type { Driver } from '@engram/dom';
import { addUsage, type Usage } from '@engram/llm';
import type { TaskEnvironment } from '@engram/replay';
import type { Resolver } from '@engram/resolve';
import { loadExtract } from '../extract.js';
import type { Instance } from '../instance.js';
import type { TaskBrowser } from './browser.js';
import { libraryOf } from './library.js';

/** What a task needs of its page. */
export interface TaskHost {
  driver: Driver;
  instance: Instance;
  browser: TaskBrowser;
  resolverFor(driver: Driver): Resolver;
  /** Checks an address, and gives it whole. */
  address(url: string): string;
}

/** The options bound each step. The model's calls are added to `usage`. */
export function settingFor(
  host: TaskHost,
  { signal, timeoutMs }: CallOptions,
  usage: Usage,
  log: Log,
): TaskEnvironment {
  const { instance, browser, resolverFor } = host;
  const { heal, redactor, siteOf, onHeal } = instance.settings;
  return {
    ...{ heal, redactor, siteOf, onHeal, tasks: libraryOf(instance) },
    healer: (call, page, lost) => resolverFor(page).heal(call, lost, usage),
    extract: async (call, page, { intent, schema, allowPartial, way }, variables) => {
      const { extract } = await loadExtract();
      const extraction = await extract(call, resolverFor(page), intent, schema, { variables, allowPartial, way });
      addUsage(usage, extraction.usage);
      return extraction.value;
    },
    openTab: (call) => browser.newPage(call),
    async inTime(work) {
      const call = new Call('a step of the task', { signal, timeoutMs }, () => log);
      try {
        return await work(call);
      } finally {
        call.end();
      }
    },
  };
}
