// Reads and writes what is remembered for instructions. The key is the scope, the site and the instruction's template.
import { createHash } from 'node:crypto';
import { type Call, EngramError, memoised, plainText } from '@engram/base';
import type { Entry, EntryStore, Key } from '@engram/cache';
import { type AppliedChange, type RevisionCause, SingleFlight, validatedChange } from '@engram/cache';
import type { Instruction } from '../instruction.js';
import { FORMAT, readStoredInstruction, type StoredInstruction, today, type Variant } from './stored.js';

export interface MemoryKey {
  site: string;
  kind: 'act' | 'exists';
  instruction: Instruction;
}

/** The format of another kind of entry, such as `extract`'s. */
export interface StoredFormat<T> {
  kind: string;
  /** `undefined` for a value that is not valid. */
  read(value: unknown): T | undefined;
}

/** The key of an entry in such a format. It includes the values of all the instruction's plain parameters. */
export interface FormatKey<T> {
  site: string;
  format: StoredFormat<T>;
  instruction: Instruction;
}

export interface Recalled {
  variant: Variant;
  /** The parameters whose values are part of its key. */
  keyedBy: string[];
}

/** Why an entry is written, and the journal of the task that it is written in, if any. */
interface WriteOptions extends RevisionCause {
  journal?: Journal;
}

export interface VariantUpdate extends WriteOptions {
  /** The template, without any value that it types. */
  shown: string;
  variant?: Variant;
  keyedBy: string[];
  /** Selects the stored variants that it replaces. */
  replaces?: (old: Variant) => boolean;
}

/** What a task has learned so far, by key: the value from before, and the revision that it last wrote. */
export type Journal = Map<string, AppliedChange>;

const MOST_VARIANTS = 24;
const MOST_KNOWN = 500;
/** The share of a call's time that may be spent waiting for another worker, so that enough is left to do the job. */
const SHARE_TO_WAIT = 0.6;

const shaOfText = memoised((text) => createHash('sha256').update(text).digest('hex'));

function sha(parts: unknown): string {
  return shaOfText(JSON.stringify(parts));
}

export function digestOfValues({ params }: Instruction, names: readonly string[]): string | undefined {
  return names.length > 0
    ? sha(names.toSorted().map((name) => [name, plainText(params[name])])).slice(0, 16)
    : undefined;
}

export class Memory {
  readonly #store: EntryStore;
  readonly #scope: string;
  /** Checking an entry costs more than reading it, so each revision is checked once. */
  readonly #known = new Map<string, unknown>();
  readonly #keyedBy = new Map<string, string[][]>();
  #warned = false;

  constructor(store: EntryStore, scope: string) {
    this.#store = store;
    this.#scope = scope;
  }

  /** The variants that may apply, those for exactly these values first. `undefined` if the instruction is unknown. */
  async recall(call: Call, memoryKey: MemoryKey): Promise<Recalled[] | undefined> {
    const key = this.#key(memoryKey, []);
    const readAll = (sets: string[][] = []) =>
      Promise.all(sets.map((keyedBy) => this.#read(call, this.#key(memoryKey, keyedBy), readStoredInstruction)));
    // The value-specific keys from last time are read in parallel with the general one, which saves a round trip to the store.
    const expected = this.#keyedBy.get(key.id);
    const [general, early] = await Promise.all([this.#read(call, key, readStoredInstruction), readAll(expected)]);
    if (!general) return undefined;
    const sets = general.keyedBy ?? [];
    if (this.#keyedBy.size > MOST_KNOWN) this.#keyedBy.clear();
    if (sets.length > 0) this.#keyedBy.set(key.id, sets);
    const keyed = JSON.stringify(sets) === JSON.stringify(expected) ? early : await readAll(sets);
    const recalled: Recalled[] = sets.flatMap((keyedBy, index) =>
      (keyed[index]?.variants ?? []).map((variant) => ({ variant, keyedBy })),
    );
    recalled.push(...general.variants.map((variant) => ({ variant, keyedBy: [] })));
    return recalled.filter(({ variant }) => variant.day === undefined || variant.day === today());
  }

  /** Counts a use, which also keeps the entry from being pruned. */
  hit(where: MemoryKey | FormatKey<unknown>, keyedBy: readonly string[] = []): void {
    if ('format' in where) this.#store.hit(this.#keyIn(where));
    else for (const names of keyedBy.length > 0 ? [[], keyedBy] : [[]]) this.#store.hit(this.#key(where, names));
  }

  newTurn(): SingleFlight {
    return new SingleFlight(this.#store);
  }

  /** Call before the model is asked. True means that memory must be read again first. */
  awaitTurn(call: Call, turn: SingleFlight, where: MemoryKey | FormatKey<unknown>): Promise<boolean> {
    const memoryKey = 'format' in where ? { ...where, kind: where.format.kind } : where;
    const particular = this.#key(memoryKey, Object.keys(where.instruction.params));
    return turn.wait(call, this.#key(memoryKey, []), particular, call.remainingMs * SHARE_TO_WAIT);
  }

  /** The step has been done by now, so a store that cannot be written costs a warning and not the call. */
  async learn(
    call: Call,
    memoryKey: MemoryKey,
    { shown, variant, keyedBy, replaces, ...options }: VariantUpdate,
  ): Promise<void> {
    const sorted = keyedBy.toSorted();
    const same = (old: Variant): boolean =>
      JSON.stringify([old.steps, old.screen]) === JSON.stringify([variant?.steps, variant?.screen]);
    const blank: StoredInstruction = { format: FORMAT, instruction: shown, variants: [] };
    try {
      await this.#update(call, this.#key(memoryKey, sorted), readStoredInstruction, options, (stored = blank) => ({
        ...stored,
        variants: [
          ...(variant ? [variant] : []),
          ...stored.variants.filter((old) => !same(old) && !replaces?.(old)),
        ].slice(0, MOST_VARIANTS),
      }));
      if (sorted.length === 0) return;
      await this.#update(call, this.#key(memoryKey, []), readStoredInstruction, options, (stored = blank) => {
        const sets = stored.keyedBy ?? [];
        return sets.some((set) => set.join() === sorted.join()) ? stored : { ...stored, keyedBy: [...sets, sorted] };
      });
    } catch (error) {
      this.#warnOnce(call, 'the step was done, but could not be remembered', error);
    }
  }

  get<T>(call: Call, formatKey: FormatKey<T>): Promise<T | undefined> {
    return this.#read(call, this.#keyIn(formatKey), formatKey.format.read);
  }

  /** As with `learn`, a store that cannot be written costs only a warning. */
  async revise<T>(
    call: Call,
    formatKey: FormatKey<T>,
    options: WriteOptions,
    change: (old: T | undefined) => T,
  ): Promise<void> {
    try {
      await this.#update(call, this.#keyIn(formatKey), formatKey.format.read, options, change);
    } catch (error) {
      this.#warnOnce(call, 'the answer could not be remembered', error);
    }
  }

  /** Takes back what was learned inside a task that then failed. What another run has since written stays. */
  async rollBack(call: Call, journal: Journal): Promise<void> {
    for (const revised of journal.values())
      await call.race(this.#store.revert(revised, 'rolled back, since its task failed'));
    journal.clear();
  }

  #warnOnce(call: Call, message: string, error: unknown): void {
    if (!this.#warned) call.log.warn(message, { error: error instanceof EngramError ? error.message : String(error) });
    this.#warned = true;
  }

  #keyIn({ site, format, instruction }: FormatKey<unknown>): Key {
    return this.#key({ site, kind: format.kind, instruction }, Object.keys(instruction.params));
  }

  #key({ site, kind, instruction }: Omit<MemoryKey, 'kind'> & { kind: string }, keyedBy: readonly string[]): Key {
    const id = [sha(instruction.template).slice(0, 24), digestOfValues(instruction, keyedBy)].filter(Boolean).join('-');
    return { scope: this.#scope, site, kind, id };
  }

  async #read<T>(call: Call, key: Key, read: StoredFormat<T>['read']): Promise<T | undefined> {
    const entry = await call.race(this.#store.get(key));
    const value = entry && this.#validatedChange(entry, read);
    if (entry && !value) call.log.warn('a stored entry is not valid, and was not run', { id: key.id });
    return value;
  }

  #validatedChange<T>({ key, revision, writtenAt, value }: Entry, read: StoredFormat<T>['read']): T | undefined {
    const id = [key.site, key.kind, key.id, revision, writtenAt].join(' ');
    if (this.#known.size > MOST_KNOWN) this.#known.clear();
    if (!this.#known.has(id)) this.#known.set(id, read(value));
    return this.#known.get(id) as T | undefined;
  }

  async #update<T>(
    call: Call,
    key: Key,
    read: StoredFormat<T>['read'],
    { reason, heal, journal }: WriteOptions,
    change: (old: T | undefined) => T,
  ): Promise<void> {
    const written = await call.race(this.#store.revise(key, reason, validatedChange(read, change, heal)));
    if (!written) return;
    const earlier = journal?.get(JSON.stringify(key));
    const follows = earlier?.revision === written.revision - 1;
    journal?.set(JSON.stringify(key), follows ? { ...written, before: earlier.before } : written);
  }
}
