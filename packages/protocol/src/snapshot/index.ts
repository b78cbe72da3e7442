export type * from './part.js';
export { CHOSEN, eachPart } from './part.js';
export { isLoading, isTool, textOf, withoutSortArrows } from './text.js';
