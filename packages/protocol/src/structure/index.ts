export * from './header-lines.js';
export * from './headings.js';
export * from './labels.js';
export * from './resemblance.js';
export type * from './tree.js';
