// Reads and writes tasks in a store. The key is the scope, the site and the task's name.
import type { Call } from '@engram/base';
import { type EntryStore, type Key, type RevisionCause, ValidatedStore } from '@engram/cache';
import { readDismissals, readTask } from './schema.js';
import { DISMISSALS_FORMAT, type Dismissal, FORMAT, normalName, type StoredTask, type Trace } from './trace.js';
import { sha } from './values.js';

const MOST_TRACES = 8;
const MOST_DISMISSALS = 20;

export type TracesChange = (old: Trace[]) => Trace[];

export class TaskStore {
  readonly entries: EntryStore;
  readonly #store: ValidatedStore;
  readonly #scope: string;

  constructor(entries: EntryStore, scope: string) {
    this.entries = entries;
    this.#store = new ValidatedStore(entries);
    this.#scope = scope;
  }

  keyOf(site: string, name: string): Key {
    return { scope: this.#scope, site, kind: 'task', id: sha(name) };
  }

  async traces(call: Call, key: Key): Promise<Trace[]> {
    return (await this.#store.get(call, key, readTask))?.traces ?? [];
  }

  /** The valid tasks of one site, or those of one name on every site. */
  async list(call: Call, which: { site: string } | { name: string }): Promise<{ site: string; task: StoredTask }[]> {
    const filter = 'name' in which ? { id: sha(normalName(which.name)) } : which;
    const found: { site: string; task: StoredTask }[] = [];
    for await (const { key, value } of this.entries.list({ scope: this.#scope, kind: 'task', ...filter })) {
      call.check();
      const task = readTask(value);
      if (task) found.push({ site: key.site, task });
    }
    return found;
  }

  /** Counts a use, which also keeps the task and its site's dismissals from being pruned. */
  hit(key: Key): void {
    this.entries.hit(key);
    this.entries.hit(this.#popupsKey(key.site));
  }

  /** `task` is the name as it may be shown, without secrets. */
  async revise(call: Call, key: Key, task: string, cause: RevisionCause, change: TracesChange): Promise<void> {
    await this.#store.revise(call, key, readTask, cause, (old): StoredTask => {
      return { format: FORMAT, task, traces: change(old?.traces ?? []).slice(0, MOST_TRACES) };
    });
  }

  async dismissals(call: Call, site: string): Promise<Dismissal[]> {
    return (await this.#store.get(call, this.#popupsKey(site), readDismissals))?.dismissals ?? [];
  }

  async addDismissals(call: Call, site: string, added: Dismissal[]): Promise<void> {
    const idOf = ({ target, layer }: Dismissal): string => JSON.stringify([target.role, target.name, layer]);
    const cause = { reason: 'a task dismissed a popup' };
    await this.#store.revise(call, this.#popupsKey(site), readDismissals, cause, (old) => {
      const known = old?.dismissals ?? [];
      const fresh = added.filter((each) => !known.some((other) => idOf(other) === idOf(each)));
      return { format: DISMISSALS_FORMAT, dismissals: [...fresh, ...known].slice(0, MOST_DISMISSALS) } as const;
    });
  }

  #popupsKey(site: string): Key {
    return { scope: this.#scope, site, kind: 'popups', id: 'all' };
  }
}
