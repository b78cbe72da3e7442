// Reads and writes what is remembered for instructions. The key is the scope, the site and the instruction's template.
import { createHash } from 'node:crypto';
import { type Call, EngramError, memoised, plainText } from '@engram/base';
import {
  type AppliedChange,
  type EntryStore,
  type Key,
  type RevisionCause,
  SingleFlight,
  ValidatedStore,
} from '@engram/cache';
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
  readonly #store: ValidatedStore;
  readonly #scope: string;
  readonly #keyedBy = new Map<string, string[][]>();
  #warned = false;

  constructor(store: EntryStore, scope: string) {
    this.#store = new ValidatedStore(store);
    this.#scope = scope;
  }

  /** The variants that may apply, those for exactly these values first. `undefined` if the instruction is unknown. */
  async recall(call: Call, memoryKey: MemoryKey): Promise<Recalled[] | undefined> {
    const key = this.#key(memoryKey, []);
    const readAll = (sets: string[][] = []) =>
      Promise.all(sets.map((keyedBy) => this.#store.get(call, this.#key(memoryKey, keyedBy), readStoredInstruction)));
    // The value-specific keys from last time are read in parallel with the general one, which saves a round trip to the store.
    const expected = this.#keyedBy.get(key.id);
    const [general, early] = await Promise.all([this.#store.get(call, key, readStoredInstruction), readAll(expected)]);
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
    if ('format' in where) this.#store.entries.hit(this.#keyIn(where));
    else
      for (const names of keyedBy.length > 0 ? [[], keyedBy] : [[]]) this.#store.entries.hit(this.#key(where, names));
  }

  newTurn(): SingleFlight {
    return new SingleFlight(this.#store.entries);
  }

  /** Call before the model is asked. True means that memory must be read again first. */
  awaitTurn(call: Call, turn: SingleFlight, where: MemoryKey | FormatKey<unknown>): Promise<boolean> {
    const memoryKey = 'format' in where ? { ...where, kind: where.format.kind } : where;
    const particular = this.#key(memoryKey, Object.keys(where.instruction.params));
    return turn.wait(call, this.#key(memoryKey, []), particular, call.remainingMs * SHARE_TO_WAIT);
  }

  async learn(call: Call, memoryKey: MemoryKey, update: VariantUpdate): Promise<void> {
    const { shown, variant, keyedBy, replaces, ...options } = update;
    const sorted = keyedBy.toSorted();
    const same = (old: Variant): boolean =>
      JSON.stringify([old.steps, old.screen]) === JSON.stringify([variant?.steps, variant?.screen]);
    const blank: StoredInstruction = { format: FORMAT, instruction: shown, variants: [] };
    const write = (names: string[], change: (stored: StoredInstruction) => StoredInstruction): Promise<boolean> =>
      this.#write(call, this.#key(memoryKey, names), readStoredInstruction, options, (stored = blank) =>
        change(stored),
      );
    const isWritten = await write(sorted, (stored) => {
      const others = stored.variants.filter((old) => !same(old) && !replaces?.(old));
      return { ...stored, variants: [...(variant ? [variant] : []), ...others].slice(0, MOST_VARIANTS) };
    });
    if (!isWritten || sorted.length === 0) return;
    await write([], (stored) => {
      const sets = stored.keyedBy ?? [];
      return sets.some((set) => set.join() === sorted.join()) ? stored : { ...stored, keyedBy: [...sets, sorted] };
    });
  }

  get<T>(call: Call, formatKey: FormatKey<T>): Promise<T | undefined> {
    return this.#store.get(call, this.#keyIn(formatKey), formatKey.format.read);
  }

  async revise<T>(call: Call, key: FormatKey<T>, options: WriteOptions, change: (old?: T) => T): Promise<void> {
    await this.#write(call, this.#keyIn(key), key.format.read, options, change);
  }

  /** Takes back what was learned inside a task that then failed. What another run has since written stays. */
  async rollBack(call: Call, journal: Journal): Promise<void> {
    for (const revised of journal.values())
      await call.race(this.#store.entries.revert(revised, 'rolled back, since its task failed'));
    journal.clear();
  }

  #keyIn({ site, format, instruction }: FormatKey<unknown>): Key {
    return this.#key({ site, kind: format.kind, instruction }, Object.keys(instruction.params));
  }

  #key({ site, kind, instruction }: Omit<MemoryKey, 'kind'> & { kind: string }, keyedBy: readonly string[]): Key {
    const id = [sha(instruction.template).slice(0, 24), digestOfValues(instruction, keyedBy)].filter(Boolean).join('-');
    return { scope: this.#scope, site, kind, id };
  }

  /** The call's work has been done by now, so a failed write is one warning and not an error. Returns whether it succeeded. */
  async #write<T>(
    call: Call,
    key: Key,
    read: StoredFormat<T>['read'],
    { journal, ...cause }: WriteOptions,
    change: (old: T | undefined) => T,
  ): Promise<boolean> {
    try {
      const written = await this.#store.revise(call, key, read, cause, change);
      const earlier = journal?.get(JSON.stringify(key));
      const follows = written && earlier?.revision === written.revision - 1;
      if (written) journal?.set(JSON.stringify(key), follows ? { ...written, before: earlier.before } : written);
      return true;
    } catch (error) {
      const what = read === readStoredInstruction ? 'the step was done, but' : 'the answer';
      const why = error instanceof EngramError ? error.message : String(error);
      if (!this.#warned) call.log.warn(`${what} could not be remembered`, { error: why });
      this.#warned = true;
      return false;
    }
  }
}
