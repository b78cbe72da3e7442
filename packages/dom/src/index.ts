export { type Action, type Owner, type Step, stepInWords, type Target, targetInWords } from '@engram/protocol';
export { stepSchema, targetSchema } from '@engram/protocol/stored';
export { type DataOutline, dataOutline } from './content/outline.js';
export { type ReadOptions, readContent } from './content/read.js';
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
export { type Outline, Outliner, type Referent } from './outline/outliner.js';
export type { Ahead, Subject } from './run/attempt.js';
export { awaitEffects } from './run/effects.js';
export type { Findings, Job, Values } from './run/job.js';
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
} from './run/locate.js';
export { locatePhrase } from './run/phrases.js';
export { blockedError, mayHaveMissed, missError } from './run/refusals.js';
export { Runner, type StepObserver } from './run/runner.js';
export { Uncover } from './run/uncover.js';
export { Wait } from './run/wait.js';
export { Refs } from './view/refs.js';
export { type Pointed, type View, Viewer, type ViewOptions } from './view/viewer.js';
