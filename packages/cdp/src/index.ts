export { type BrowserOptions, CdpBrowser } from './driver/browser.js';
export { type BrowserPolicy, originBlocked, type PendingDialog } from './driver/browser-policy.js';
export type { CdpContext, RelayedTab } from './driver/context.js';
export type { ContextOptions, HttpCredentials, StorageState } from './driver/context-options.js';
export { findBrowser } from './launch/find.js';
export { type LaunchedBrowser, type LaunchOptions, launch } from './launch/launch.js';
export { connect } from './protocol/connect.js';
export type { Connection } from './protocol/connection.js';
export type { Session } from './protocol/session.js';
