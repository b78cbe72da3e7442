// Reads a field's text as an amount, however it is grouped.
import { MAGNITUDE } from '../words/values.js';

export type DecimalMark = '.' | ',';

export interface Amount {
  /** Digits with a sign and a point, and no needless zero. It is text, since a float would round a long number. */
  number: string;
  unit: string;
}

const DRESSED =
  /^([-−+]?)(?:(\p{Sc}|[A-Z]{0,2}\$|[A-Z]{3}|kr\.?) ?)?([-−]?)([\d.,'’ ]*\d[.,]?)(?: ?(\p{Sc}|%|\p{L}{1,3}\.?))?$/u;
/** In threes, or in twos before the last three, as in India. */
const WHOLE = /^(?:\d*|[1-9]\d{0,2}([.,'’ ])(?:\d{2,3}\1)*\d{3})$/;
const LONGEST = 100;

function numberWith(figures: string, mark: DecimalMark): string | undefined {
  const [whole = '', fraction = '', extra] = figures.split(mark);
  if (extra !== undefined || !WHOLE.test(whole) || /\D/.test(fraction)) return undefined;
  return `${whole.replace(/^0+|\D/g, '')}.${fraction.replace(/0+$/, '')}`;
}

/** `usual` decides only what the text leaves open, as `1.500` does. */
export function amountIn(text: string, usual: DecimalMark): Amount | undefined {
  if (text.length > LONGEST) return undefined;
  const plain = text.replace(/\s/g, ' ').trim().replaceAll('٫', '.').replaceAll('٬', ',');
  // Accountants write a debt in brackets, or with its sign after it.
  const signed = plain.replace(/^\((.*)\)$|^([^-]*[.,]\d+)-$/, '-$1$2');
  const [, sign = '', before = '', innerSign = '', figures, after = ''] = DRESSED.exec(signed) ?? [];
  const number = figures && (numberWith(figures, usual) ?? numberWith(figures, usual === '.' ? ',' : '.'));
  if (!number) return undefined;
  return { number: /[-−]/.test(sign + innerSign) && number !== '.' ? `-${number}` : number, unit: before || after };
}

export function isZero(amount: Amount | undefined): boolean {
  return amount?.number === '.';
}

/** A mask may add a unit or drop one, but not exchange it, and `1.5M` is not `1.5`. */
export function isSameAmount(a: Amount, b: Amount): boolean {
  const units = [a.unit, b.unit].filter(Boolean);
  if (a.number !== b.number) return false;
  return units.length === 2
    ? a.unit.toLowerCase() === b.unit.toLowerCase()
    : !units.some((unit) => MAGNITUDE.test(unit));
}
