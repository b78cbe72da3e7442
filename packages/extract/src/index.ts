export { type Extraction, type ExtractOptions, extract } from './extract.js';
export { type Infer, type Schema, shapeOf } from './schema/index.js';
export { EXTRACTIONS, type Extractions } from './stored.js';
export type { Told } from './told.js';
export { recipeInWords } from './wording.js';
