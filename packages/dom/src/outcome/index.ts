export { firstFailed, isUnanswered } from '../writes/failures.js';
export { errorKeyIn, isObject, isPayload, isRecord } from './answers.js';
export { isComplaint, MessageLog, messageOfAlert, readStatus, warningsAmong } from './messages.js';
export { mayHaveLostLogin, type Obstacle, obstacleOn, wasTurnedAway } from './obstacles.js';
export {
  isCertain,
  type Rejection,
  rejectionInWords,
  rejectionsOf,
  type StepOutcome,
  valuesSentBy,
} from './rejections.js';
export { checkServedForm } from './served-form.js';
