// Every list of words, class names or URL parts that decides behaviour. The page's bundle drops those that it
// does not use, so each is a literal or a call marked as pure. A `\p{…}` outside brackets defeats that.
export * from './adverts.js';
export * from './columns.js';
export * from './controls.js';
export * from './icons.js';
export * from './instructions.js';
export * from './intents.js';
export * from './labels.js';
export * from './markup.js';
export * from './messages.js';
export * from './overlays.js';
export * from './secrets.js';
export * from './urls.js';
export * from './values.js';
export { wordSet } from './word-set.js';
