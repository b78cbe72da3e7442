// What a program that hosts Engram builds on: the command, the MCP server and the Playwright plugin. See `docs/host.md`.
export type { BrowserHost } from '../browser-host.js';
export { configure, parseOptions } from '../config/config.js';
export { boolean } from '../config/kinds.js';
export { loadReport } from '../failure/load.js';
export { listWithHistory, memoryOf, reviseEntry } from '../memory/memory.js';
export { pageOf } from '../page.js';
export { variables } from '../page-options.js';
export { type ObstacleOptions, obstacleHandler } from '../sign-in/obstacles.js';
export { Host } from './host.js';
export { hostOf } from './host-of.js';
export { PageHost } from './page-host.js';
export { PageTask, type PageTaskOptions, signInOn } from './page-task.js';
export type { Measure } from './stats.js';
