export type { ElementMark, MarkStatus } from './actions/mark.js';
export type { PageApi } from './api.js';
export { pageScripts, recordingHooks } from './scripts.js';
