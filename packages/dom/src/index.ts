export { type Action, type Owner, type Step, stepInWords, type Target, targetInWords } from '@engram/protocol';
export { stepSchema, targetSchema } from '@engram/protocol/stored';
export {
  type ActionEffects,
  DETACHED,
  type Detached,
  type DialogAnswer,
  type DialogAnswers,
  type DialogReport,
  type Download,
  type Driver,
  type Frame,
  type Input,
  type InputTarget,
  type NetworkRequest,
  type PageEvent,
  type PageMethod,
  type PageResult,
  type Recording,
} from './driver/port.js';
export { blockedError, mayHaveMissed, missError } from './errors.js';
export type { Ahead, Subject } from './execute/attempt.js';
export { awaitEffects } from './execute/effects.js';
export { Runner, type StepObserver } from './execute/executor.js';
export type { Findings, Job, Values } from './execute/plan.js';
export {
  describe,
  describeFramePath,
  enter,
  enterAll,
  type FramePath,
  type FrameScope,
  inFrames,
  type Located,
  locate,
  type Missed,
  NOT_FOUND,
  scopesOf,
} from './find/locate.js';
export { locatePhrase } from './find/phrases.js';
export { Uncover } from './find/reveal.js';
export { type DataOutline, dataOutline } from './outline/data-outline.js';
export { type Outline, Outliner, type Referent } from './outline/outliner.js';
export { type ReadOptions, readSnapshot } from './snapshot/read.js';
export { Refs } from './view/refs.js';
export { type Pointed, type View, Viewer, type ViewOptions } from './view/viewer.js';
export { Wait } from './wait/work-tracker.js';
