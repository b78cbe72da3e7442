export { type Amount, amountIn, type DecimalMark, isSameAmount } from './amounts.js';
export { fitsParts, LATIN_OR_DIGIT, LETTER_OR_DIGIT, occurrences, splitAtValues } from './occurrences.js';
export * from './text.js';
export { affirms, denialsIn, saysFailed, saysWorked, WORD_EDGE } from './verdicts.js';
