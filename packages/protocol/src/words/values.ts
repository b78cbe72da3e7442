// Words in and around the values that a page shows. Those that are parsed, such as numerals, are with their parsers.

/** An age changes by itself, so it is no part of a name. */
export const AGE_TEXT: RegExp =
  /\b(?:\d+|an?|a few)\s?(?:s|m|h|d|secs?|seconds?|mins?|minutes?|hours?|days?|weeks?|months?|years?) ago\b|\b(?:just now|yesterday)\b/gi;

/** This text is an amount, so it is never a record's title. */
export const AMOUNT_TEXT: RegExp = /^[^\p{L}]*(?:usd|eur|gbp|kr|chf|kg|[kmg]b|ms|items?)?[^\p{L}]*$/iu;

/** A mask that adds or drops this suffix has changed the number. */
export const MAGNITUDE: RegExp = /^(?:[kKMB]|[mb]n|M(?:io|rd)\.?)$/;

/** The source of a pattern for the codes that make a number money. */
export const CURRENCY_CODES =
  'USD|EUR|GBP|JPY|CNY|CHF|CAD|AUD|NZD|SEK|NOK|DKK|PLN|CZK|HUF|RON|RUB|UAH|TRY|INR|BRL|MXN|ZAR|KRW|SGD|HKD';

/** The same for a header or a label. Recipes store what it matches, so it cannot grow without relearning them. */
export const HEADER_CURRENCY = '\\p{Sc}|\\b(?:USD|EUR|GBP|JPY|CHF|CAD|AUD|CNY|INR|SEK|NOK|DKK|PLN|BRL|kr|zł)(?!\\p{L})';

/** A unit that a table may name without changing what its numbers mean. */
export const UNIT: RegExp =
  /^(?:[kmcµ]?[gml]|lbs?|oz|mi|ft|in|[KMGT]i?B|kB|m?s|min|h|°[CF]?|k?Wh?|[kMG]?Hz|px|pcs|m²|km\/h|mph|x|×)$/;

/** A word with this stem may multiply the number before it. */
export const SCALE_STEM: RegExp = /illi|illó|ilh|dozen|hundred|thous/;

/** This text may make the number beside it negative. */
export const NEGATIVE_TEXT: RegExp = /[▼▾↓⬇↘]|\{n\} ?-$|\b(?:DR|CR|down)\b/;

/** So may this class. */
export const NEGATIVE_CLASS: RegExp = /(?:^|[_-])(?:down|negative|neg|decrease|minus|loss)(?:$|[_-])/i;

/** An icon with this class gives the sign of the number beside it. */
export const TREND_CLASS: RegExp = /^(?:arrow|caret|trend)[-_](?:up|down)$/;

/** Two digits with this class are the cents of the price before them. */
export const CENTS_CLASS: RegExp = /cent|frac|decimal/i;

/** A price with this word beside it has replaced the usual one. */
export const REDUCED_PRICE: RegExp = /\b(?:sale|special|offer|deal|now|reduced|discounted|final|member)\b/;

/** This text may be learned as a way to write null. */
export const NULL_TEXT: RegExp =
  /* @__PURE__ */ /^(?:[^\p{L}]*|na|none|null|nil|unknown|unassigned|unspecified|untitled|empty|never|tb[adc]|(?:no|not) .+|\(.+\)|k\. ?a\.)$/u;

/** This text is no value. */
export const BLANK_TEXT: RegExp = /^(?:[-–—−]*|n\/?a|none)$/i;

/** These words introduce a value, and are never part of one. */
export const VALUE_PREFIX: RegExp =
  /^(?:by|on|at|in|from|to|for|v|ver|version|no|nr|id|ref|sku|von|par|por|mailto|tel|https?|www)$/;

/** Words for true and for false. The first pair means the same in any field; the others say something of their own. */
export const BOOLEAN_WORDS: readonly (readonly [string, string])[] = [
  [
    'yes,y,true,1,✓,✔,✅,☑,checked,ja,oui,sí,si,sì,sim,tak,да,はい,是',
    'no,n,false,0,✗,✘,✕,✖,×,❌,☐,unchecked,nein,nee,nej,non,não,nie,нет,いいえ,否',
  ],
  ['in stock,available,auf lager,en stock', 'out of stock,sold out,unavailable,ausverkauft,épuisé,agotado'],
  ['active,enabled,on', 'inactive,disabled,off'],
  ['online', 'offline'],
  ['open', 'closed'],
  ['public', 'private'],
  ['visible', 'hidden'],
  ['valid', 'invalid'],
  ['complete,completed,done', 'incomplete'],
  ['pass,passed,passing,success', 'fail,failed,failing,failure'],
  ['required', 'optional'],
  ['published', 'draft'],
];

/** A word for true with one of these before it is a word for false. */
export const BOOLEAN_NEGATIONS: readonly string[] = ['not ', 'un', 'non ', 'no '];

/** This text only holds the place of a value. Stored recipes have no digest of such a text, so it must not count as new. */
export const STAND_IN_TEXT: RegExp = /^(?:tb[adc]|unknown|unassigned|never|pending|(?:no|not) [\p{L} ]{2,20}|\?)$/iu;

/** In a heading, such a word is part of a date. */
export const CALENDAR_WORD: RegExp =
  /^(?:today|tomorrow|(?:mon|tues|wednes|thurs|fri|satur|sun)day|jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|(?:nov|dec)(?:ember)?)$/;
