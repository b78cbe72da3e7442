export { BufferedStore } from './buffered-store.js';
export { DAY_MS } from './days.js';
export {
  type AppliedChange,
  type EntryStore,
  type HealMark,
  type RevisionCause,
  validatedChange,
} from './entry-store.js';
export { FileStore } from './files/file-store.js';
export { MemoryStore } from './memory-store.js';
export { checkFormat } from './record.js';
export { type RedisClient, RedisStore } from './redis/redis-store.js';
export type { Lease } from './shared/leases.js';
export { SharedStore, type SharedStoreOptions } from './shared/shared-store.js';
export { SingleFlight } from './single-flight.js';
export { SqliteStore } from './sqlite/sqlite-store.js';
export type { Entry, HitCount, Key, Store, Tally, Write } from './store.js';
