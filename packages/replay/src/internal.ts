// What Engram's other packages need. Nothing here is promised: it may change in any release.

export { awaitExpected } from './expectation.js';
export { taskToPlaywright } from './formats/playwright/script.js';
export { taskToRecorder } from './formats/recorder/export.js';
export { isRecorderFlow, taskFromRecorder } from './formats/recorder/import.js';
export { type Remark, remarkInWords } from './formats/remarks.js';
export { WireLog } from './formats/wire-log.js';
export { inTermsOf } from './record/intents.js';
export type { Take } from './record/take.js';
export { typedValues } from './record/typed-values.js';
export { type Outset, openAfresh, outsetOf } from './replay/start.js';
export type { Request as TaskRequest, Setting } from './setting.js';
export { type Handover, type Recorded, type Replayed, Task } from './task.js';
export { BLANK } from './trace/addresses.js';
export { Library } from './trace/library.js';
export { answerInWords, refusedAmong } from './trace/requests.js';
export { READERS } from './trace/schema.js';
export { summarise, type TaskSummary } from './trace/summary.js';
export { asLastFound, type Dismissals, type Expectation, normalName } from './trace/trace.js';
export { inOrder, type ListedStep, listingOf, stepsAsLastSeen } from './trace/wording.js';
