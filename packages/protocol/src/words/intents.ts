// Words in what a user asks of `extract`, and in the keys of the schema.

/** These say nothing of which data is meant. */
export const INTENT_FILLER = `a an the of for to in on at by from with and or this that these those it its their his her our my your is are be as all
  every each everyone everything everybody any get give me extract read return find show shown listed displayed visible please what page
  list table row column item entry record data detail info information panel section card box grid view screen here full current
  value text number field directory overview summary`;

/** Nouns for a record, and verbs that join it to a field. They leave no record out. */
export const RECORD_NOUNS =
  'products orders users people persons members customers results records things ones lines articles posts goods content cost costs costing priced has have having who which whose where there me us can you i need want fetch collect scrape include including along plus also both per named called';

/** An intent with this word chooses, orders, counts or judges records. It is matched against stems. */
export const SELECTING_WORD: RegExp =
  / (?:\d+|two|three|four|five|six|seven|eight|nine|ten|only|except|excluding|without|not|no|non|unless|but|than|under|below|over|above|between|before|after|since|until|within|whose|(?:that|which|who) (?:are|is|was|were|has|have|cost|contain|match|start|end)|where|containing|matching|starting|ending|top|bottom|first|second|third|last|next|previous|most|least|best|worst|(?:cheap|dear|high|low|larg|small|bigg|long|short|new|old|lat|earli|near|clos|fast|slow|soon|young|heavi|prici)est|max|min|maximum|minimum|sort|sorted|ranked|ordered|alphabetical\w*|ascending|descending|unique|distinct|recent|upcoming|overdue|expired|today|tomorrow|yesterday|few|some|cheap|expensive|(?:in|out of) stock|on sale|unread|unpaid|(?:in)?active|(?:un)?available|(?:un)?checked|(?:in)?completed?|selected) /;

/** Keys and labels that mean the same. The first of each row stands for the rest. */
export const KEY_SYNONYMS: readonly string[] = [
  'name title',
  'price cost',
  'quantity qty',
  'url link href',
  'image img picture photo thumbnail',
  'description desc',
  'phone tel telephone',
  'email mail',
];

/** A class with one of these names a neighbour of the value: the old price, or the price of shipping. */
export const QUALIFYING_WORDS =
  'old was former original regular list compare rrp msrp sale discount saving shipping tax unit total min max sub seller vendor brand author category label previous';

/** Keys that ask for a link's or an image's URL. */
export const URL_KEYS: { href: RegExp; src: RegExp } = {
  href: /^(?:url|link|href|website)$/,
  src: /^(?:image|img|picture|photo|thumbnail|avatar|logo|src)$/,
};

/** The model may have computed the value of such a key, so an equal number on the page is no source. */
export const COMPUTED_KEY: RegExp =
  /\b(?:total|sum|average|avg|mean|count|number of|num|how many|difference|ratio|duration|age|index|rank|position)\b/;

/** A number with this label is not the source of a `COMPUTED_KEY`. */
export const UNIT_PRICE_LABEL: RegExp = /price|unit|each/i;

/** A boolean with this key may be read from an `OUT_OF_STOCK` text. */
export const STOCK_KEY: RegExp = /stock|available/i;

/** This text answers a `STOCK_KEY`. */
export const OUT_OF_STOCK: RegExp = /sold out|unavailable/;

/** For this key, "4 out of 5" is 4. */
export const RATING_KEY: RegExp = /^(?:ratings?|rated|scores?|stars?|grade)$/;

/** This key asks for an amount in a currency's minor unit. */
export const CENTS_KEY: RegExp = /^(?:cents?|pence|pennies|minor)$/;

/** For this key, "50%" may be 0.5, so the rules leave it to the model. */
export const FRACTION_KEY: RegExp = /^(?:ratio|fraction|probability)$/;

/** This key names its own unit, which the page must show too. */
export const SCALED_KEY: RegExp =
  /^(?:thousands|millions|billions|bytes|[kmg]b|grams|kg|km|meters|miles|ms|seconds|minutes|hours)$/;
