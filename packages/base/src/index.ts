export { Call, type CallOptions, type Log, type LogFields } from './call.js';
export {
  EngramBrowserError,
  EngramBudgetError,
  EngramConfigError,
  EngramError,
  EngramExtractionError,
  EngramReplayError,
  EngramResolutionError,
  EngramStoreError,
  type ErrorCode,
  type StepReport,
  type Wrote,
} from './errors.js';
export { Redactor } from './redactor.js';
export { type Secret, secret } from './secrets.js';
export { fill, fillForTyping, literal, placeholdersIn, type Variable, type Variables } from './templates.js';
