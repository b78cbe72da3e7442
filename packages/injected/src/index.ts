export type { Fate, Mark } from './actions/mark.js';
export type { PageApi } from './api.js';
export { pageScripts, recordingHooks } from './scripts.js';
