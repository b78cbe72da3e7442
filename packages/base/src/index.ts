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
export { escapeRegExp, isSecret, MASK, Redactor, reveal, type Secret, secret } from './secrets.js';
export {
  existingFile,
  fill,
  fillForTyping,
  literal,
  placeholder,
  placeholdersIn,
  plainText,
  type Variable,
  type Variables,
} from './templates.js';
