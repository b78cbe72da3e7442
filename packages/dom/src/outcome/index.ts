export { firstFailed, isUnanswered } from '../writes/failures.js';
export { errorKeyIn, isObject, isPayload, isRecord } from './answers.js';
export { isComplaint, MessageLog, messageOfAlert, readStatus } from './messages.js';
export { type Rejection, rejectionInWords, rejectionsOf, type StepOutcome, valuesSentBy } from './rejections.js';
