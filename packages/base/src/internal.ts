// What Engram's other packages need. Nothing here is promised: it may change in any release.

export { fillAddress } from './address-template.js';
export { encodingOf, isRecord, lineOfJsonError } from './data.js';
export { DEFAULT_MODEL } from './default-model.js';
export { asEngramError, summaryOf, wroteBefore } from './errors.js';
export { lazily } from './lazily.js';
export { memoised } from './memoised.js';
export { escapeRegExp, isSecret, MASK, reveal } from './secrets.js';
export { existingFile, isLonePlaceholder, placeholder, plainText } from './templates.js';
