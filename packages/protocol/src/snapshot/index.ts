export type * from './part.js';
export { CHOSEN, eachPart, TITLE_LEVEL } from './part.js';
export { isLoading, isTool, textOf, withoutSortArrows } from './text.js';
