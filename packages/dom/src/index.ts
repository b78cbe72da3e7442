export { type Action, type Owner, type Step, stepInWords, type Target, targetInWords } from '@engram/protocol';
export { stepSchema, targetSchema } from '@engram/protocol/stored';
export { isOwnSite } from './driver/own-site.js';
export {
  type ActionEffects,
  DETACHED,
  type Detached,
  type DialogAnswer,
  type DialogAnswerer,
  type DialogAnswers,
  type DialogReport,
  type Download,
  type Driver,
  type DriverRecording,
  type Frame,
  type Input,
  type InputTarget,
  type ListenerDistance,
  type NetworkRequest,
  type PageArgs,
  type PageEvent,
  type PageMethod,
  type PageResult,
  type ResponseCopy,
  type ScriptAuthor,
  type SettleOptions,
  type Write,
  type WriteHold,
  type WriteJudge,
} from './driver/port.js';
export { mostWritten, WriteLedger } from './driver/write-ledger.js';
export { isIncidental, isWrite, MESSAGE } from './driver/writes.js';
export { blockedError, mayHaveMissed, missError, noEffect } from './errors.js';
export { StepExecutor } from './execute/executor.js';
export type { StepObserver } from './execute/observer.js';
export {
  type ElementRef,
  elementRef,
  openValues,
  type Prefetch,
  type SetField,
  type StepPlan,
  type StepResult,
  type StepTraits,
  type StepValues,
} from './execute/plan.js';
export { describe, describeFramePath, type FramePath, hintsForHeal, inFrames } from './find/describe.js';
export { type ElementSource, findElement, type NoMatch, type Sought } from './find/find-element.js';
export { enter, enterAll, type FrameScope, scopesOf } from './find/frames.js';
export { intentFor, type Located, locate, type Missed, NOT_FOUND } from './find/locate.js';
export { locatePhrase } from './find/phrases.js';
export { type DataOutline, dataOutline } from './outline/data-outline.js';
export { type Outline, Outliner, type Referent, Refs } from './outline/outliner.js';
export { type ReadOptions, readSnapshot } from './snapshot/read.js';
export { type ResolvedRef, type View, Viewer, type ViewOptions } from './view/viewer.js';
export { flush } from './wait/flush.js';
export { asksForRecord, awaitFreshList } from './wait/fresh-content.js';
export { poll, waitUntil, yieldToPage } from './wait/poll.js';
export { WorkTracker } from './wait/work-tracker.js';
export { checkWrites } from './writes/failures.js';
export { fieldsOf, type WriteField } from './writes/fields.js';
export { contentOfWrite, reportOfWrite } from './writes/report.js';
