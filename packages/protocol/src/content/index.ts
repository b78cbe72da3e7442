export { CHOSEN, type Content, eachPart, type PageContent, type Part, type Table, type Window } from './part.js';
export { isLoading, isTool, textOf } from './text.js';
