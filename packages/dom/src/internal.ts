// What Engram's other packages need. Nothing here is promised: it may change in any release.

export { type DataOutline, dataOutline } from './content/outline.js';
export { CHOSEN, type Content, eachPart, type PageContent, type Part, type Table } from './content/part.js';
export { type ReadOptions, readContent } from './content/read.js';
export { isLoading, isTool, textOf } from './content/text.js';
export {
  type Aftermath,
  type Aimed,
  type DialogAnswers,
  type Exchange,
  type Frame,
  type Input,
  LOST,
  type Lost,
  type News,
  type PageMethod,
  type PageResult,
  type Recording,
  type Settling,
} from './driver.js';
export { credited } from './driving/authors.js';
export { parseChord } from './driving/chords.js';
export { type Answerer, answerFor } from './driving/dialogs.js';
export { claim, downloadFailed, safeName } from './driving/downloads.js';
export { ENTER, type Key, keyTyping } from './driving/layout.js';
export { Lookout, type WatchedDriver } from './driving/lookout.js';
export { navigationFailed, shownAddress } from './driving/navigation.js';
export { runtimeFailed } from './driving/runtime-failure.js';
export { Signal } from './driving/signal.js';
export type { Traffic } from './driving/traffic.js';
export type { Watcher } from './driving/watcher.js';
export type { Ending, Gesture, Heard, Layer, Report, Sign } from './gestures.js';
export type { Description, FileBytes, Handle, Hints, Intent, Phrase, Pinpointed, Point, Within } from './messages.js';
export type { Referent } from './outline/outliner.js';
export type { Fate, Mark } from './page/act/mark.js';
export type { PageApi } from './page/api.js';
export type * from './page/observe/types.js';
export type { Trail, TrailName, TrailScope, TrailSelector } from './page/trail/types.js';
export type { Ahead, Subject } from './run/attempt.js';
export { awaitEffects } from './run/effects.js';
export type { Findings, Job, Values } from './run/job.js';
export {
  describe,
  describeWay,
  enter,
  enterAll,
  inFrames,
  NOTHING,
  type Scope,
  scopesOf,
  type Way,
} from './run/locate.js';
export { isNoise } from './run/noise.js';
export { locatePhrase, type NamedIn } from './run/phrases.js';
export { blockedError, mayHaveMissed, missError } from './run/refusals.js';
export { Runner, type Witness, type Witnessed } from './run/runner.js';
export { Uncover } from './run/uncover.js';
export { Wait } from './run/wait.js';
export { pageScripts, recordingHooks } from './runtime.js';
export { countsElements, partOf, type Selectors, selectorsInWords, wordsIn } from './target/foreign.js';
export { generalise, templated } from './target/generalise.js';
export { instantiate, namingParams } from './target/instantiate.js';
export { fitsParts, LATIN_OR_DIGIT, LETTER_OR_DIGIT, occurrences, splitAtValues } from './target/occurrences.js';
export { screenSchema } from './target/schema.js';
export { addressOf, likeness } from './target/screen.js';
export { ACTIONS, type Heal, isRecordKind, type Screen, TEST_ID_ATTRIBUTES, type TwinTrait } from './target/target.js';
export {
  digest,
  digestOfWord,
  fold,
  LONGEST_PATTERN,
  mentions,
  quote,
  shortDigest,
  spelledAlike,
  squash,
  timeless,
  words,
} from './target/text.js';
export { holdsTyped } from './target/typed.js';
export { DENIAL, saysFailed, WORD_EDGE } from './target/verdicts.js';
export { nounFor, ordinalInWords } from './target/wording.js';
export { Refs } from './view/refs.js';
export { type Pointed, type View, Viewer, type ViewOptions } from './view/viewer.js';
export * as z from './zod.js';
