export { type Conversion, conversionSchema, type FieldSpec, type Sample, type Scalar } from './conversion.js';
export { convert, withBlanks } from './convert.js';
export { couldGive, guessConversion, learnConversion } from './learn.js';
export { MAX_WORD_LENGTH, unlessEmpty } from './words.js';
