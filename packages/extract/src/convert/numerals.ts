// The digits of a number, and which of "." and "," is its decimal mark.

import { memoised } from '@engram/base';
import type { DecimalMark } from '@engram/protocol/text';
import { distinct, localeOf, only } from './words.js';

export const MARKS: readonly DecimalMark[] = ['.', ','];

export interface Numeral {
  /** All its digits as one integer. */
  digits: number;
  places: number;
  group: string;
  /** As "1,299" does, it would be another number under the other mark. */
  ambiguous: boolean;
}

/** Reads strictly: groups are of three, or of two as in India. It runs for every cell. */
export function readNumeral(text: string, decimal: DecimalMark): Numeral | undefined {
  let digits = 0;
  let run = 0;
  let lead = 0;
  let groups = 0;
  let width = 0;
  let group = '';
  let point = false;
  for (let at = 0; at < text.length; at++) {
    const digit = text.charCodeAt(at) - 48;
    if (digit >= 0 && digit <= 9) {
      digits = digits * 10 + digit;
      run++;
      continue;
    }
    if (point) return undefined;
    const sign = text[at] as string;
    if (groups === 0) lead = run;
    if (sign === decimal) {
      if (groups > 0 && run !== 3) return undefined;
      point = true;
    } else if (groups === 0) {
      if (run < 1 || run > 3 || text[0] === '0' || !".,' ".includes(sign)) return undefined;
      group = sign;
      groups++;
    } else {
      if (sign !== group || (run !== 3 && (run !== 2 || sign !== ',' || lead > 2))) return undefined;
      if (width !== 0 && run !== width) return undefined;
      width = run;
      groups++;
    }
    run = 0;
  }
  if (run === 0 || (!point && groups > 0 && run !== 3)) return undefined;
  const twofold = point
    ? groups === 0 && run === 3 && lead >= 1 && lead <= 3 && text[0] !== '0'
    : groups === 1 && (group === '.' || group === ',');
  return { digits, places: point ? run : 0, group, ambiguous: twofold };
}

/** Dividing one exact integer by another rounds once, so 19.99 in cents is 1999 and not 1998.9999999999998. */
export function scaled({ digits, places }: Numeral, factor: number): number {
  if (digits === 0) return 0;
  const size = Math.abs(factor);
  const power = (size === 1 ? 0 : Math.round(Math.log10(size))) - places;
  return Math.sign(factor) * (power < 0 ? digits / tenTo(-power) : digits * tenTo(power));
}

const POWERS: readonly number[] = Array.from({ length: 23 }, (_, power) => Number(`1e${power}`));

function tenTo(power: number): number {
  return POWERS[power] ?? Number(`1e${power}`);
}

/** The marks that these numerals prove, each by being a number under no other. Two mean a mixed column. */
export function marksShown(numerals: string[]): DecimalMark[] {
  return distinct(numerals.flatMap((numeral) => only(MARKS.filter((mark) => readNumeral(numeral, mark))) ?? []));
}

/** How the language writes one half. Empty for Spanish, whose decimal mark depends on the country. */
const halfIn = memoised((lang): string => {
  const locale = localeOf(lang);
  return locale && locale !== 'es' ? new Intl.NumberFormat(locale, { numberingSystem: 'latn' }).format(0.5) : '';
});

export function decimalMarkOf(lang = ''): DecimalMark | undefined {
  return MARKS.find((mark) => halfIn(lang).includes(mark));
}
