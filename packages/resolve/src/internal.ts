// What Engram's other packages need. Nothing here is promised: it may change in any release.

export type { Find } from './act/find.js';
export { shapeOf } from './extract/schema/index.js';
export type { Extractions } from './extract/stored.js';
export type { Told } from './extract/told.js';
export { recipeInWords } from './extract/wording.js';
export type { Engram } from './memory/engram.js';
export { READERS } from './memory/formats.js';
export type { Journal } from './memory/memory.js';
export type { Observations } from './observe/stored.js';
export { commandsIn } from './rules/commands.js';
