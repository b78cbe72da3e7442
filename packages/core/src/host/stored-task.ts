// What a remembered task needs, for a caller that has only its name and more values than it may take.
import { secret } from '@engram/base';
import { requirementsOf, type TaskRequirements, type TaskVariables } from '@engram/replay';
import { isSecretColumn } from '../batch/identity.js';
import { memoryOf } from '../memory/memory.js';
import type { Host } from './host.js';

export class StoredTask {
  /** Absent if the task is not remembered. */
  readonly #value: unknown;
  /** The origin to start on, where that is an alias of the one that it was recorded on. */
  readonly #origin: string | undefined;

  private constructor(value?: unknown, origin?: string) {
    this.#value = value;
    this.#origin = origin;
  }

  /** Of several sites that have the task, the one of the URL `near`. */
  static async find(host: Host, name: string, near: string | undefined): Promise<StoredTask> {
    if (!host.store) return new StoredTask();
    const memory = memoryOf(host);
    const found = await memory.list({ kind: 'task', instruction: name });
    const url = near !== undefined && /^https?:/.test(near) && URL.canParse(near) ? new URL(near) : undefined;
    const own = url && found.find(({ site }) => site === host.settings.siteOf(url.href));
    const entry = found.length === 1 ? found[0] : own;
    return new StoredTask(entry && (await memory.get(entry.id))?.value, own && url.origin);
  }

  get isRemembered(): boolean {
    return this.#value !== undefined;
  }

  /** `undefined` if it is not remembered. */
  requirements(variables: TaskVariables = {}): TaskRequirements | undefined {
    return this.isRemembered ? requirementsOf(this.#value, variables) : undefined;
  }

  /** Of the `offered` values, a task that is remembered takes only those that it was recorded with. It takes all that are `given`. */
  inputFor(
    offered: TaskVariables,
    given: TaskVariables = {},
    url?: string,
  ): { variables: TaskVariables; url?: string } {
    const stored = this.requirements({ ...given, ...offered });
    const isSecret = (name: string): boolean =>
      stored?.required.some((each) => each.name === name && each.secret) ?? isSecretColumn(name);
    const taken = Object.entries(offered)
      .filter(([name]) => stored?.declared.includes(name) ?? true)
      .map(([name, value]) => [name, typeof value === 'string' && value && isSecret(name) ? secret(value) : value]);
    const start = this.#origin ? stored?.url?.replace(/^https?:\/\/[^/]+/, () => this.#origin ?? '') : stored?.url;
    return { variables: { ...given, ...Object.fromEntries(taken) }, url: url ?? start };
  }
}
