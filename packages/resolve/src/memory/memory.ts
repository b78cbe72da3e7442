// Reads and writes engrams in a store. The key is scope, site and instruction template, and nothing of the page.
import { createHash } from 'node:crypto';
import { type Call, EngramError, memoised, plainText } from '@engram/base';
import type { Entry, EntryStore, Key } from '@engram/cache';
import { type AppliedChange, SingleFlight, validatedChange } from '@engram/cache';
import type { Instruction } from '../instruction.js';
import { type Engram, FORMAT, readEngram, today, type Variant } from './engram.js';

export interface MemoryKey {
  site: string;
  kind: 'act' | 'exists';
  instruction: Instruction;
}

/** A stored format other than an engram's. Its entries lie under its own `kind`. */
export interface Format<T> {
  kind: string;
  /** `undefined` for a value that is not valid. */
  read(value: unknown): T | undefined;
}

/** Where an entry of such a format lies. The values of all the instruction's plain parameters are part of the key. */
export interface Slot<T> {
  site: string;
  format: Format<T>;
  instruction: Instruction;
}

export interface Recalled {
  variant: Variant;
  /** The parameters whose values are part of its key. */
  keyedBy: string[];
}

export interface Lesson {
  /** The template, without any value that it types. */
  shown: string;
  variant?: Variant;
  keyedBy: string[];
  reason: string;
  /** Which of the variants already there give way to it. */
  replaces?: (old: Variant) => boolean;
  journal?: Journal;
}

/** What a task has learned so far, by key: the value from before, and the revision that it last wrote. */
export type Journal = Map<string, AppliedChange>;

const MOST_VARIANTS = 24;
const MOST_KNOWN = 500;
/** Of a call's time, so much may go in waiting for another worker. The rest is kept for doing the job itself. */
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
  async recall(call: Call, address: MemoryKey): Promise<Recalled[] | undefined> {
    const key = this.#key(address, []);
    const readAll = (sets: string[][] = []) =>
      Promise.all(sets.map((keyedBy) => this.#read(call, this.#key(address, keyedBy), readEngram)));
    // The keys that it led to last time are read along with it, so that a store across a network is waited for once.
    const expected = this.#keyedBy.get(key.id);
    const [general, early] = await Promise.all([this.#read(call, key, readEngram), readAll(expected)]);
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
  hit(where: MemoryKey | Slot<unknown>, keyedBy: readonly string[] = []): void {
    if ('format' in where) this.#store.hit(this.#keyOfSlot(where));
    else for (const names of keyedBy.length > 0 ? [[], keyedBy] : [[]]) this.#store.hit(this.#key(where, names));
  }

  newTurn(): SingleFlight {
    return new SingleFlight(this.#store);
  }

  /** Call before the model is asked. True means that memory must be read again first. */
  awaitTurn(call: Call, turn: SingleFlight, where: MemoryKey | Slot<unknown>): Promise<boolean> {
    const address = 'format' in where ? { ...where, kind: where.format.kind } : where;
    const particular = this.#key(address, Object.keys(where.instruction.params));
    return turn.wait(call, this.#key(address, []), particular, call.remainingMs * SHARE_TO_WAIT);
  }

  /** The step has been done by now, so a store that cannot be written costs a warning and not the call. */
  async learn(
    call: Call,
    address: MemoryKey,
    { shown, variant, keyedBy, reason, replaces, journal }: Lesson,
  ): Promise<void> {
    const sorted = keyedBy.toSorted();
    const same = (old: Variant): boolean =>
      JSON.stringify([old.steps, old.screen.route]) === JSON.stringify([variant?.steps, variant?.screen.route]) &&
      JSON.stringify(old.screen) === JSON.stringify(variant?.screen);
    const blank: Engram = { format: FORMAT, instruction: shown, variants: [] };
    try {
      await this.#update(call, this.#key(address, sorted), readEngram, reason, journal, (engram = blank) => ({
        ...engram,
        variants: [
          ...(variant ? [variant] : []),
          ...engram.variants.filter((old) => !same(old) && !replaces?.(old)),
        ].slice(0, MOST_VARIANTS),
      }));
      if (sorted.length === 0) return;
      await this.#update(call, this.#key(address, []), readEngram, reason, journal, (engram = blank) => {
        const sets = engram.keyedBy ?? [];
        return sets.some((set) => set.join() === sorted.join()) ? engram : { ...engram, keyedBy: [...sets, sorted] };
      });
    } catch (error) {
      this.#warnOnce(call, 'the step was done, but could not be remembered', error);
    }
  }

  get<T>(call: Call, slot: Slot<T>): Promise<T | undefined> {
    return this.#read(call, this.#keyOfSlot(slot), slot.format.read);
  }

  /** As with `learn`, a store that cannot be written costs only a warning. */
  async revise<T>(
    call: Call,
    slot: Slot<T>,
    { reason, journal }: Pick<Lesson, 'reason' | 'journal'>,
    change: (old: T | undefined) => T,
  ): Promise<void> {
    try {
      await this.#update(call, this.#keyOfSlot(slot), slot.format.read, reason, journal, change);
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

  #keyOfSlot({ site, format, instruction }: Slot<unknown>): Key {
    return this.#key({ site, kind: format.kind, instruction }, Object.keys(instruction.params));
  }

  #key({ site, kind, instruction }: Omit<MemoryKey, 'kind'> & { kind: string }, keyedBy: readonly string[]): Key {
    const id = [sha(instruction.template).slice(0, 24), digestOfValues(instruction, keyedBy)].filter(Boolean).join('-');
    return { scope: this.#scope, site, kind, id };
  }

  async #read<T>(call: Call, key: Key, read: Format<T>['read']): Promise<T | undefined> {
    const entry = await call.race(this.#store.get(key));
    const value = entry && this.#checked(entry, read);
    if (entry && !value) call.log.warn('a stored entry is not valid, and was not run', { id: key.id });
    return value;
  }

  #checked<T>({ key, revision, writtenAt, value }: Entry, read: Format<T>['read']): T | undefined {
    const id = [key.site, key.kind, key.id, revision, writtenAt].join(' ');
    if (this.#known.size > MOST_KNOWN) this.#known.clear();
    if (!this.#known.has(id)) this.#known.set(id, read(value));
    return this.#known.get(id) as T | undefined;
  }

  async #update<T>(
    call: Call,
    key: Key,
    read: Format<T>['read'],
    reason: string,
    journal: Journal | undefined,
    change: (old: T | undefined) => T,
  ): Promise<void> {
    const written = await call.race(this.#store.revise(key, reason, validatedChange(read, change)));
    if (!written) return;
    const earlier = journal?.get(JSON.stringify(key));
    const follows = earlier?.revision === written.revision - 1;
    journal?.set(JSON.stringify(key), follows ? { ...written, before: earlier.before } : written);
  }
}
