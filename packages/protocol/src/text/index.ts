export { type Amount, amountIn, type DecimalMark, isSameAmount } from './amounts.js';
export { fitsParts, LATIN_OR_DIGIT, LETTER_OR_DIGIT, occurrences, splitAtValues } from './occurrences.js';
export * from './text.js';
export { formsOf, withoutValues } from './value-forms.js';
export { affirms, doubtsIn, saysWorked, WORD_EDGE } from './verdicts.js';
