export { Call, type CallOptions, type Log, type LogFields } from './call.js';
export { encodingOf, isRecord, lineOfJsonError } from './data.js';
export { DEFAULT_MODEL } from './default-model.js';
export {
  asEngramError,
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
  wroteBefore,
} from './errors.js';
export { lazily } from './lazily.js';
export { memoised } from './memoised.js';
export { Redactor } from './redactor.js';
export { escapeRegExp, isSecret, MASK, reveal, type Secret, secret } from './secrets.js';
export {
  existingFile,
  fill,
  fillForTyping,
  isLonePlaceholder,
  literal,
  placeholder,
  placeholdersIn,
  plainText,
  type Variable,
  type Variables,
} from './templates.js';
export { fillUrl } from './url-template.js';
