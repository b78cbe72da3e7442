// Reads and writes tasks in a store. The key is scope, site and the task's name.
import type { Call } from '@engram/base';
import type { EntryStore, Key, RevisionCause } from '@engram/cache';
import { SingleFlight, validatedChange } from '@engram/cache';
import { readDismissals, readTask } from './schema.js';
import { summarise, type TaskSummary } from './summary.js';
import { type Dismissal, type Dismissals, FORMAT, type StoredTask, type Trace } from './trace.js';
import { sha } from './values.js';

const MOST_TRACES = 8;
const MOST_DISMISSALS = 20;
const MOST_KNOWN = 100;
/** How long a worker waits for another worker's agent. */
const OTHER_AGENT_TIMEOUT_MS = 600_000;

export class TaskStore {
  readonly #store: EntryStore;
  readonly #scope: string;
  /** Validating a task costs more than reading it, so each revision is validated once. */
  readonly #known = new Map<string, StoredTask | undefined>();

  constructor(store: EntryStore, scope: string) {
    this.#store = store;
    this.#scope = scope;
  }

  async traces(call: Call, site: string, name: string): Promise<Trace[]> {
    const entry = await call.race(this.#store.get(this.keyOf(site, name)));
    if (!entry) return [];
    const id = [site, entry.key.id, entry.revision, entry.writtenAt].join(' ');
    if (this.#known.size > MOST_KNOWN) this.#known.clear();
    if (!this.#known.has(id)) this.#known.set(id, readTask(entry.value));
    const task = this.#known.get(id);
    if (!task) call.log.warn('a stored task is not valid, and was not run', { id: entry.key.id });
    return task?.traces ?? [];
  }

  /** Counts a use, which also keeps the task and its site's dismissals from being pruned. */
  hit(site: string, name: string): void {
    this.#store.hit(this.keyOf(site, name));
    this.#store.hit(this.#popupsKey(site));
  }

  newTurn(): SingleFlight {
    return new SingleFlight(this.#store);
  }

  /** Call before an agent is run. True means that the task must be looked for again first. */
  awaitTurn(call: Call, turn: SingleFlight, site: string, name: string, values: unknown): Promise<boolean> {
    const key = this.keyOf(site, name);
    return turn.wait(call, key, { ...key, id: `${key.id}-${sha(values)}` }, OTHER_AGENT_TIMEOUT_MS);
  }

  /** The task under this name on each site that has one. */
  async everywhere(call: Call, name: string): Promise<{ site: string; task: StoredTask }[]> {
    const found: { site: string; task: StoredTask }[] = [];
    for await (const { key, value } of this.#store.list({ scope: this.#scope, kind: 'task', id: sha(name) })) {
      call.check();
      const task = readTask(value);
      if (task) found.push({ site: key.site, task });
    }
    return found;
  }

  /** The tasks of one site. */
  async summaries(call: Call, site: string): Promise<TaskSummary[]> {
    const found: TaskSummary[] = [];
    for await (const { value } of this.#store.list({ scope: this.#scope, kind: 'task', site })) {
      call.check();
      found.push(...summarise(value));
    }
    return found;
  }

  /** Writes a revision with `change` applied to the task's traces. `shownName` is the name without secrets. */
  revise(
    call: Call,
    { site, name, shownName }: { site: string; name: string; shownName: string },
    cause: RevisionCause,
    change: (traces: Trace[]) => Trace[],
  ): Promise<void> {
    return this.#update(
      call,
      this.keyOf(site, name),
      cause,
      readTask,
      (task): StoredTask => ({
        format: FORMAT,
        task: shownName,
        traces: change(task?.traces ?? []).slice(0, MOST_TRACES),
      }),
    );
  }

  async dismissals(call: Call, site: string): Promise<Dismissal[]> {
    const entry = await call.race(this.#store.get(this.#popupsKey(site)));
    return (entry && readDismissals(entry.value)?.dismissals) ?? [];
  }

  async addDismissals(call: Call, site: string, added: Dismissal[]): Promise<void> {
    const idOf = ({ target, layer }: Dismissal): string => JSON.stringify([target.role, target.name, layer]);
    await this.#update(
      call,
      this.#popupsKey(site),
      { reason: 'a task dismissed a popup' },
      readDismissals,
      (old): Dismissals => {
        const known = old?.dismissals ?? [];
        const fresh = added.filter((each) => !known.some((other) => idOf(other) === idOf(each)));
        return { format: FORMAT, dismissals: [...fresh, ...known].slice(0, MOST_DISMISSALS) };
      },
    );
  }

  keyOf(site: string, name: string): Key {
    return { scope: this.#scope, site, kind: 'task', id: sha(name) };
  }

  #popupsKey(site: string): Key {
    return { scope: this.#scope, site, kind: 'popups', id: 'all' };
  }

  async #update<T>(
    call: Call,
    key: Key,
    { reason, heal }: RevisionCause,
    read: (value: unknown) => T | undefined,
    change: (old: T | undefined) => T,
  ): Promise<void> {
    await call.race(this.#store.revise(key, reason, validatedChange(read, change, heal)));
  }
}
