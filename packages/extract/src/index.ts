export { type Extraction, type ExtractionOptions, extract } from './extract.js';
export type { CallerAnswer } from './model/caller-answer.js';
export { recipeInWords } from './recipe/describe.js';
export { EXTRACTIONS, type Extractions } from './recipe/stored.js';
export { type Infer, type Schema, shapeOf } from './schema/shape.js';
