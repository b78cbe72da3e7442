// Whether a field holds what was typed. A mask may dress a value up, but may not change it.
import type { GestureResult } from '../messages/messages.js';
import { amountIn, isSameAmount, isZero } from '../text/amounts.js';
import { digest, squash } from '../text/text.js';

/** Without the separators that masks add and remove. Points, commas and signs stay, since they make an amount. */
export function bareValue(value: string): string {
  return value.replace(/[\s()/_]|(?<=[\p{L}\p{N}\s)])-/gu, '').toLowerCase();
}

function linesOf(text: string): string[] {
  return text.split('\n').map(squash).filter(Boolean);
}

export function holdsTyped(
  typed: string,
  { value, exact, bare, decimal = '.' }: NonNullable<GestureResult['text']>,
): boolean {
  const lines = typed.replace(/\r\n?/g, '\n');
  const asShown = linesOf(lines).join('\n');
  if (exact === digest(lines) || exact === digest(asShown)) return true;
  // Of a secret, only a number may be regrouped.
  if (value === undefined) return /^[\d /-]+$/.test(typed) && bare === digest(bareValue(typed));
  const amount = amountIn(value, decimal);
  if (typed === '') return !/[\p{L}\p{N}]/u.test(value.replace(/^\+\d{1,3}/, '')) || isZero(amount);
  if (amount && (/[.,٫]/.test(value) || amount.number.startsWith('-'))) {
    // The caller may have written the number as a program does, or as the page does. Both must come to the same.
    const meant = [amountIn(typed, '.'), amountIn(typed, decimal)];
    return meant.every((each) => each !== undefined && isSameAmount(each, amount));
  }
  // A filter that drops the stroke from 1/2 has left another number. Longer figures are dates and codes.
  if (amount && /^\d{1,2}[/-]\d$|^\d[/-]\d\d$|^\d+ \d\/\d$/.test(typed)) return false;
  // A line break is no separator: without it, "10" and "20" are "1020".
  const [wanted, held] = [linesOf(lines).map(bareValue), linesOf(value).map(bareValue)];
  if (wanted.join('\n') === held.join('\n')) return true;
  if (wanted.length > 1) return false;
  // Digits may gain points between their groups, as in a date, or a country code before them.
  const digits = /^\d{6,}$/.test(bareValue(typed)) ? bareValue(typed) : undefined;
  const shown = value.replace(/\D/g, '');
  return (
    digits !== undefined &&
    !/\p{L}/u.test(value) &&
    (shown === digits || (value.startsWith('+') && shown.endsWith(digits) && shown.length - digits.length <= 3))
  );
}
