export {
  askPerson,
  type CallOptions,
  EngramBrowserError,
  EngramBudgetError,
  EngramConfigError,
  EngramError,
  EngramExtractionError,
  EngramReplayError,
  EngramResolutionError,
  EngramStoreError,
  type ErrorCode,
  type Secret,
  type StepReport,
  secret,
  type Variables,
  type WriteReport,
} from '@engram/base';
export type { Store } from '@engram/cache';
export type { HttpCredentials, StorageState } from '@engram/cdp';
export type { DialogAnswer, DialogReport, Download } from '@engram/dom';
export type { Approver, OpenDoubt, Pauser, TaskVariables } from '@engram/replay';
export type { ObservedAction } from '@engram/resolve';
export type { BatchOptions, Row, RowResult } from './batch/options.js';
export type { ContextOptions, EngramOptions } from './config/options.js';
export type { EngramContext } from './context.js';
export { Engram } from './engram.js';
export type { Stats } from './host/stats.js';
export type { ImportResult } from './memory/dump.js';
export type { MemoryEntry } from './memory/entries.js';
export type { MemoryFilter } from './memory/filter.js';
export type { EngramLedger, LedgerEntry } from './memory/ledger.js';
export type { EngramMemory, EntryDetails, ExportOptions, OpenMemory } from './memory/memory.js';
export type { ActResult, Agent, AgentContext, EngramPage, StartedTask, TaskResult } from './page.js';
export type { ActObservedOptions, ActOptions, ExistsOptions, ExtractOptions, ObserveOptions } from './page-options.js';
export type { SignInOptions } from './sign-in/options.js';
export { totp } from './sign-in/totp.js';
export type { TaskOptions } from './task.js';
