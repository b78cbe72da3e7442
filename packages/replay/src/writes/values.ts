// Whether a field carries a value. A page may dress a value up as it sends it, but may not change it.
import { amountIn, squash } from '@engram/protocol/text';

const NOT_ASCII = /\P{ASCII}/u;

function folded(text: string): string {
  return text.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase();
}

export function tokensOf(text: string): string[] {
  return folded(text).match(/\p{L}+|\p{N}+/gu) ?? [];
}

/** Whether two fields are unlikely to have it by chance. */
export function isDistinctive(value: string): boolean {
  return /\p{L}/u.test(value) ? value.length >= 4 && !/^(?:true|false|null|none)$/i.test(value) : value.length >= 5;
}

/** Equal but for spacing, case, separators, and how a number is written. */
export function isSame(sent: string, value: string): boolean {
  if (squash(sent) === squash(value)) return true;
  const [first, second] = [amountIn(sent, '.'), amountIn(value, '.')];
  if (first && second && !/\p{L}/u.test(first.unit + second.unit))
    return [second, amountIn(value, ',')].some((each) => each?.number === first.number);
  const letters = tokensOf(value).join('');
  return letters !== '' && tokensOf(sent).join('') === letters;
}

/** Whether the value's words stand in the field in their order, as in markup, a slug or a sentence. */
export function contains(sent: string, value: string): boolean {
  // An ASCII field may hold other words escaped or transliterated, and some scripts put no space between words.
  const words = value.normalize('NFC').match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  const wanted = words.filter((word) => !NOT_ASCII.test(word)).flatMap(tokensOf);
  const others = NOT_ASCII.test(sent) ? words.filter((word) => NOT_ASCII.test(word)).map(folded) : [];
  let found = 0;
  for (const word of tokensOf(sent)) if (word === wanted[found]) found++;
  return found === wanted.length && others.every((word) => folded(sent).includes(word));
}

/** Whether the value itself stands in the field, as whole words. A recording takes no less as a value's source. */
export function quotes(sent: string, value: string): boolean {
  const words = tokensOf(value);
  return words.join('').length >= 3 && contains(sent, value) && words.every((word) => folded(sent).includes(word));
}

/** Whether the field was made from the value, as a slug that drops or cuts some of its words is. */
export function derivesFrom(sent: string, value: string): boolean {
  const [words, own] = [tokensOf(sent), tokensOf(value)];
  const shared = words.filter((word) => own.includes(word) && /\p{L}/u.test(word));
  // "Logbook June.txt" is not made of "Logbook May.txt", though a word may be cut short or transliterated.
  const inPlace = words.filter((word, at) => own[at]?.startsWith(word)).length;
  const isSibling =
    words.length === own.length && inPlace < words.length && inPlace >= words.length / 2 && !NOT_ASCII.test(value);
  return quotes(sent, value) || (shared.length > words.length / 2 && !isSibling);
}

/** How many words are left once each id is taken out, or `undefined` if one is missing. */
export function wordsBesides(sent: string[], ids: string[]): number | undefined {
  let rest = ` ${sent.flatMap(tokensOf).join(' ')} `;
  for (const id of ids.toSorted((a, b) => b.length - a.length)) {
    const words = ` ${tokensOf(id).join(' ')} `;
    if (!rest.includes(words)) return undefined;
    rest = rest.replace(words, ' ');
  }
  return tokensOf(rest).length;
}
