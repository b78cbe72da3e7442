export type { Mode, Settings, Source } from './act/context.js';
export type { Extraction } from './extract/extract.js';
export type { Infer, Schema } from './extract/schema/index.js';
export { templateOf } from './instruction.js';
export { Memory } from './memory/memory.js';
export type { ObservedAction } from './observe/observed.js';
export { type Resolution, Resolver } from './resolver.js';
