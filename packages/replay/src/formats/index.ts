// Other tools' formats. `docs/exchange.md` describes them.
export { CdpLog } from './cdp-log.js';
export { taskToPlaywright } from './playwright/script.js';
export { taskToRecorder } from './recorder/export.js';
export { isRecorderFlow, taskFromRecorder } from './recorder/import.js';
export { type StepWarning, warningInWords } from './warnings.js';
