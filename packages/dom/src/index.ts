export {
  type Aftermath,
  type DialogAnswer,
  type DialogReport,
  type Download,
  type Driver,
  type Frame,
  type Input,
  LOST,
  type Lost,
  type PageMethod,
  type PageResult,
} from './driver.js';
export type { Description, FileBytes, Handle, Hints, Intent, Phrase, Point, Within } from './messages.js';
export { type Outline, Outliner, type Referent } from './outline/outliner.js';
export type { PageApi } from './page/api.js';
export type { Subject } from './run/attempt.js';
export { awaitEffects } from './run/effects.js';
export { describe, type Located, locate, type Missed } from './run/locate.js';
export { locatePhrase, type NamedIn } from './run/phrases.js';
export { blockedError, missError } from './run/refusals.js';
export { type Findings, type Job, Runner, type Values } from './run/runner.js';
export { Uncover } from './run/uncover.js';
export { Wait } from './run/wait.js';
export { pageScripts } from './runtime.js';
export { screenSchema, stepSchema } from './target/schema.js';
export { addressOf, likeness } from './target/screen.js';
export {
  ACTIONS,
  type Action,
  isRecordKind,
  type Owner,
  type Screen,
  type Step,
  type Target,
} from './target/target.js';
export { mentions, quote, spelledAlike, squash, words } from './target/text.js';
export { nounFor, ordinalInWords, stepInWords, targetInWords } from './target/wording.js';
