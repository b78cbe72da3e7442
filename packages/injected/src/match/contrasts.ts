// Whether a new label means something else than the old one, and is not just other words for it.
import { fold, isUnspaced, words } from '@engram/protocol/text';

/** Words that say what a control does. A name that swaps one for another, or gains one, is another control. */
const DECISIVE = new Set(
  `no not never don't without all everything only other on off in out up down next previous prev back older newer first last more less
   add remove delete archive restore enable disable start stop pause resume accept reject decline approve deny allow block
   show hide open close edit view cancel confirm save discard buy sell pay refund send new old current from to login logout
   min max minimum maximum deposit withdrawal withdraw ship bill shipping billing delivery sender recipient end begin arrival departure
   allowed blocked denied banned allowlist blocklist denylist whitelist blacklist include exclude included excluded invite ban
   net gross debit credit public private income expense source destination
   ms milliseconds sec secs seconds mins minute minutes hr hrs hour hours day days week weeks month months quarter year years
   hourly daily nightly weekly fortnightly monthly quarterly yearly annual annually
   mg kg lb lbs g oz grams kilograms pounds ounces tonnes cm mm m km mi miles inches ft feet metres meters ml litres liters gallons
   bytes kb mb gb tb celsius fahrenheit percent percentage cents dollars euros usd eur gbp jpy chf cad aud inr cny btc eth`.split(
    /\s+/,
  ),
);

/** Words that a label gains and loses without asking for anything else. */
const PADDING = /^(?:please|enter|type|choose|select|an?|the|of|for|or|and|here|required|optional)$/;
/** Words that qualify a label only against a fuller one: "Card number" is no "Card holder". */
const SLIGHT = /^(?:your|my|address|number)$/;
/** Endings that unrelated words share. */
const SUFFIX = /^(?:a?tions?|ments?|ings|ness)$/;
const SHORTEST_ABBREVIATION = 3;
const SHORTEST_STEM = 4;
const SHORTEST_UNSPACED_STEM = 2;

function numbersIn(text: string): string {
  return (text.match(/\d[\d,.]*\d|\d/g) ?? []).join(' ');
}

export function currenciesIn(text: string): string {
  return (text.match(/\p{Sc}/gu) ?? []).join('');
}

/** By what the words are known to mean: an opposite, a limit, a unit or a number. */
export function saysOtherwise(before: string, now: string): boolean {
  const [a, b] = [words(before), words(now)];
  const changed = [...a.filter((word) => !b.includes(word)), ...b.filter((word) => !a.includes(word))];
  const negates = (word: string): boolean =>
    changed.includes(word.replace(/^(?:un|dis|de|non|in)-?/, '\0').slice(1)) && /^(?:un|dis|de|non|in)/.test(word);
  const decisive = changed.filter((word) => DECISIVE.has(word));
  const swapped = decisive.some((word) => a.includes(word)) && decisive.some((word) => b.includes(word));
  const limits = decisive.some((word) =>
    /^(?:no|not|never|don't|without|all|everything|confirm|confirmation|next|previous|prev|back|older|newer|first|last)$/.test(
      word,
    ),
  );
  return swapped || limits || changed.some(negates) || numbersIn(before) !== numbersIn(now);
}

/** The same word, its plural or its abbreviation. */
function isSameWord(a: string, b: string): boolean {
  const [short, long] = a.length < b.length ? [a, b] : [b, a];
  return short === long || (short.length >= SHORTEST_ABBREVIATION && long.startsWith(short));
}

function termsOf(label: string): string[] {
  return words(label.replace(/[([（/]/g, ' '))
    .filter((word) => !PADDING.test(word))
    .map(fold);
}

/** Its signs, and what stands in its brackets. */
function unitsOf(label: string): string[] {
  const bracketed = label.match(/(?<=[([（])[^)\]）]+/g) ?? [];
  return [...(label.match(/[%‰°\p{Sc}]/gu) ?? []), ...bracketed.flatMap(termsOf)];
}

export function sharesTerm(before: string, now: string): boolean {
  return onlyIn(termsOf(before), termsOf(now)).length < termsOf(before).length;
}

function onlyIn(terms: string[], others: string[]): string[] {
  return terms.filter((term) => !others.some((other) => isSameWord(term, other)));
}

export function swapsUnit(before: string, now: string): boolean {
  const [a, b] = [unitsOf(before), unitsOf(now)];
  return onlyIn(a, b).length > 0 && onlyIn(b, a).length > 0;
}

function commonStart(a: string[], b: string[]): string {
  const end = a.findIndex((letter, index) => letter !== b[index]);
  return a.slice(0, end < 0 ? undefined : end).join('');
}

/** "Bruttogewicht" and "Nettogewicht", or words of a script that has no spaces. */
function areCompounds(a: string, b: string): boolean {
  if (a.endsWith(b) || b.endsWith(a)) return false;
  const end = [...commonStart([...a].reverse(), [...b].reverse())].reverse().join('');
  return [commonStart([...a], [...b]), end].some(
    (stem) => !SUFFIX.test(stem) && stem.length >= (isUnspaced(stem) ? SHORTEST_UNSPACED_STEM : SHORTEST_STEM),
  );
}

/**
 * By the labels' shape, in any language. A field that is reworded gains words, loses some or changes them all.
 * One that keeps a stem and swaps its qualifier or its unit asks for something else.
 */
export function asksOtherwise(before: string, now: string): boolean {
  if (swapsUnit(before, now)) return true;
  const [a, b] = [termsOf(before), termsOf(now)];
  const [lost, gained] = [onlyIn(a, b), onlyIn(b, a)];
  if (lost.length === 0 || gained.length === 0 || [...lost, ...gained].every((term) => SLIGHT.test(term))) return false;
  // "User name" is "Username".
  if (lost.join('') === gained.join('')) return false;
  const keepsStem = a.some(
    (term) => !lost.includes(term) && !unitsOf(before).includes(term) && !/^(?:your|my)$/.test(term),
  );
  return keepsStem || lost.some((term) => gained.some((other) => areCompounds(term, other)));
}
