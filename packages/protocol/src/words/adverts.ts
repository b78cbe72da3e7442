// Adverts, which come and go between runs.

/** In a class, id or label: the element is an advert, so it heads no section and is not counted in a list. */
export const ADVERT_CLASS: RegExp = /(?:^|[\s_-])(?:ads?|advert\w*|promo\w*|banner|sponsor\w*)(?:$|[\s_-])/i;

/** A record with such a class is left out of extracted data. Narrower than `ADVERT_CLASS`, since `ad-card` may be data. */
export const ADVERT_RECORD_CLASS: RegExp = /(?:^|[_-])(?:ads?|advert\w*|promo|sponsored)$/i;

/** A record that shows this text is not counted in "the first result". */
export const ADVERT_TAG: RegExp = /^(?:ad|advert(?:isement)?|sponsored|promoted)$/i;
