// How the page's language writes a fraction.
import type { DecimalMark } from '@engram/protocol/text';
import { closest } from '../tree.js';

export function decimalMarkFor(field: Element): DecimalMark {
  // Whatever it shows, its value has a point.
  const language = field.matches('[type=number]') ? undefined : closest(field, '[lang]')?.getAttribute('lang');
  try {
    return language && (0.5).toLocaleString(language).includes(',') ? ',' : '.';
  } catch {
    return '.';
  }
}
