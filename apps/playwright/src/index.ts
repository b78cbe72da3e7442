export { askPerson, EngramError, secret, totp } from '@engram/core';
export type { WrapOptions } from './embedded.js';
export { wrap } from './wrap.js';
export type { LocateOptions, WrappedAgent, WrappedAgentContext, WrappedPage } from './wrapped.js';
