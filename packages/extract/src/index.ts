export { type Extraction, type ExtractionOptions, extract } from './extract.js';
export type { CallerAnswer } from './model/caller-answer.js';
export { extractPages } from './pages.js';
export { recipeInWords } from './recipe/describe.js';
export { EXTRACTIONS, type Extractions } from './recipe/stored.js';
export { compileSchema, type Infer, type Schema } from './schema/compile.js';
