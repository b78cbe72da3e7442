// How a schema's keys, an intent and a page's labels are compared.
import { fold } from '@engram/protocol/text';

/** Words that say nothing of which data is meant. */
const EMPTY_WORDS = new Set(
  `a an the of for to in on at by from with and or this that these those it its their his her our my your is are be as all
  every each everyone everything everybody any get give me extract read return find show shown listed displayed visible please what page
  list table row column item entry record data detail info information panel section card box grid view screen here full current
  value text number field directory overview summary`
    .split(/\s+/)
    .map(stem),
);
/** Keys and labels that mean the same. The first of each line stands for the rest. */
const SYNONYMS = [
  'name title',
  'price cost',
  'quantity qty',
  'url link href',
  'image img picture photo thumbnail',
  'description desc',
  'phone tel telephone',
  'email mail',
];
const USUAL = new Map(
  SYNONYMS.flatMap((line) => line.split(' ').map((word, _, [usual]) => [word, usual as string] as const)),
);

/** A mark with one of these names a neighbour of the value: the old price, or the price of shipping. */
export const QUALIFIERS: ReadonlySet<string> = new Set(
  stems(
    'old was former original regular list compare rrp msrp sale discount saving shipping tax unit total min max sub seller vendor brand author category label previous',
  ),
);

function stem(word: string): string {
  return word.length > 3 ? word.replace(/ies$/, 'y').replace(/(?<=ss|x|ch|sh|us)es$|(?<![su])s$/, '') : word;
}

/** The words of a text, a key or a class, in the singular. */
export function stems(text: string): string[] {
  const spaced = text
    .replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2')
    .toLowerCase()
    .replace(/['’]s\b/g, '')
    .replace(/\be-?mail(?: address(?:es)?\b)?/g, 'email');
  return (spaced.match(/[\p{L}\p{M}]+|\p{N}+/gu) ?? []).map(stem);
}

export function telling(text: string): string[] {
  return stems(text).filter((word) => !EMPTY_WORDS.has(word));
}

/** From 0, with no word in common, to 1, with the same words. A synonym counts for a little less. */
export function kinship(first: string, second: string): number {
  if (first !== '' && stems(first).join('') === stems(second).join('')) return 1;
  const [a, b] = [new Set(telling(first)), new Set(telling(second))];
  const usual = new Set([...b].map((word) => USUAL.get(word) ?? word));
  const shared = [...a].reduce(
    (sum, word) => sum + (b.has(word) ? 1 : usual.has(USUAL.get(word) ?? word) ? 0.7 : 0),
    0,
  );
  return shared && (shared / Math.max(a.size, b.size)) * 0.95;
}

/** Whether `phrase` stands in `text` as whole words, in the singular or the plural. */
export function says(text: string, phrase: string): boolean {
  const wanted = stems(phrase).join(' ');
  if (/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/u.test(phrase)) return text.includes(phrase);
  return wanted !== '' && ` ${stems(text).join(' ')} `.includes(` ${wanted} `);
}

const CURRENCY = String.raw`\p{Sc}|\b(?:USD|EUR|GBP|JPY|CHF|CAD|AUD|CNY|INR|SEK|NOK|DKK|PLN|BRL|kr|zł)(?!\p{L})`;

/** The currencies and scales that a header or a heading gives for the numbers under it. */
export function unitsIn(text: string): string {
  return [...new Set(text.match(new RegExp(String.raw`${CURRENCY}|%|\b(?:thousands|millions|billions|cents)\b`, 'gu')))]
    .sort()
    .join(' ');
}

/** A label less what changes by itself: a count in brackets, a colon, a star. */
export function plainLabel(text: string): string {
  return text.replace(/\s*\(\d[\d,.]*(?: \p{L}+)?\)\s*(?=[:：*]*$)/u, '').replace(/\s*[:：*]+$/, '');
}

/** Equal but for case and punctuation. `Price ($)` is not `Price (€)`. */
export function sameLabel(first: string, second: string): boolean {
  if (first === second) return true;
  return fold(plainLabel(first)) === fold(plainLabel(second)) && unitsIn(first) === unitsIn(second);
}

export const FORMS = ['text', 'number', 'money', 'percent', 'amount', 'date', 'email', 'url', 'version'] as const;
export type Form = (typeof FORMS)[number];

const MONTH = String.raw`(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)\p{L}*\.?`;
const FORM_TESTS: readonly (readonly [Form, RegExp])[] = [
  [
    'date',
    new RegExp(
      String.raw`^(?:\d{4}-\d\d-\d\d|\d\d?[-/.]\d\d?[-/.]\d{4}|\d\d?/\d\d?/\d\d\b|\d\d?\.? ${MONTH},? \d{4}|${MONTH} \d\d?,? \d{4})(?:[ ,T].{0,20})?$`,
      'iu',
    ),
  ],
  ['version', /^(?!\d{1,3}(?:\.\d{3})+$)(?:v\d+(?:\.\d+){0,2}|\d+\.\d+\.\d+)(?:[-+][\w.+-]+)?$/],
  ['number', /^[-−+(]?\d[\d.,' ]*\)?$/],
  ['percent', /^[-−+]?[\d.,]+ ?%$/],
  [
    'money',
    new RegExp(
      String.raw`^[-−+(]?(?:[A-Z]{0,2}(?:${CURRENCY}) ?[-−]?\d[\d.,' ]*[kM]?|\d[\d.,' ]* ?(?:${CURRENCY}))\)?(?: ?/ ?\p{L}+)?$`,
      'u',
    ),
  ],
  ['amount', /^[-−+(]?\d[\d.,]* ?\p{L}+\)?$/u],
];

/** What sort of thing a text is, whatever its value. */
export function formOf(text: string): Form {
  if (/^[^\s@]+@[^\s@]+\.\p{L}+$/u.test(text)) return 'email';
  if (/^https?:\/\/\S+$/.test(text)) return 'url';
  return (text.length < 48 && /\d/.test(text) && FORM_TESTS.find(([, test]) => test.test(text))?.[0]) || 'text';
}

export function isBlank(text: string): boolean {
  return /^(?:[-–—−]*|n\/?a|none)$/i.test(text);
}

const NOTHING_HERE =
  /^(?:sorry\W+)?(?:(?:there (?:are|is)|you have|we found) )?(?:no|0|nothing|none)\b(?!\.)[^.]{0,50}\b(?:found|yet|available|here|results?|match\w*|items?|data|records?|entries|rows|show|display)\b|^no \p{L}+s\W*$|\bis empty\b|^empty\W*$/iu;

/** Whether the text is a list's way of saying that it has no records. */
export function saysNone(text: string): boolean {
  return text.length < 120 && NOTHING_HERE.test(text);
}

/** Whether the text holds a value's place, as "TBD" does. */
export function isStandIn(text: string): boolean {
  return isBlank(text) || /^(?:tb[adc]|unknown|unassigned|never|pending|(?:no|not) [\p{L} ]{2,20}|\?)$/iu.test(text);
}
