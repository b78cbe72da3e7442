export { MASK, maskUrlPasswords } from '@engram/protocol/masking';
export { fill, isLonePlaceholder, literal, placeholder, placeholdersIn } from '@engram/protocol/templates';
export { Call, type CallOptions, type Log, type LogFields } from './call.js';
export { decodeText, isRecord, lineOfJsonError, parseJson } from './data.js';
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
  invalidArgument,
  type StepReport,
  type Wrote,
  wroteBefore,
} from './errors.js';
export { lazily } from './lazily.js';
export { memoised } from './memoised.js';
export { badOption, checkOptions, closestName, type OptionKind } from './options.js';
export { Redactor } from './redactor.js';
export { isSecret, reveal, type Secret, secret } from './secrets.js';
export { isLoopback, siteOf } from './site.js';
export { fillUrl } from './url-template.js';
export { existingFile, fillForTyping, isVariableName, plainText, type Variable, type Variables } from './variables.js';
export { withTimeout } from './with-timeout.js';
