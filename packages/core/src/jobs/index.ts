// What a host builds batches of its own kinds of job on. It is apart from `host`, since it loads the code of tasks.
export { batchAborted, type Runner, runBatch } from '../batch/batch.js';
export { FailureStreak } from '../batch/failure-streak.js';
export { differenceFrom, digestsOf, isSecretColumn, keyOfRow } from '../batch/identity.js';
export { type RowJob, type RowOutcome, type RowRun, RowRunner } from '../batch/row-runner.js';
export type { Throttle } from '../batch/throttle.js';
export { StoredTask } from '../host/stored-task.js';
