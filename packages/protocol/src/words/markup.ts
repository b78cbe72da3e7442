// Class names and ids that say what part of a page an element is.

/** A class or id that a build tool or a framework made up, and that may differ on the next load. */
export const GENERATED_TOKEN: RegExp =
  /\d{2}|\d[a-z]|[a-z]\d+$|^(?:css|sc|jss|svelte|ng|ember)-|^[:_«]|__\w{5}$|[A-Z]{2}[a-z]+[A-Z]/;

/** A class that comes and goes with state or position, so it identifies nothing. */
export const TRANSIENT_CLASS: RegExp =
  /active|select|focus|hover|open|show|odd|even|first|last|current|checked|disabled|complete|done|highlight|^(?:is|has)-/;

/** An element with this class may be a record, though nothing repeats it. */
export const RECORD_CLASS: RegExp =
  /(?:^|[\s_-])(?:card|item|tile|entry|result|record|product|post|comment|message)(?:$|\s)/i;

/** An element with this class heads what follows it. */
export const HEADER_CLASS: RegExp = /(?:^|[\s_-])(?:header|heading|head|title|titlebar)(?:$|[\s_])/i;

/** A row with this class holds the column headers of a table that has no table markup. */
export const TABLE_HEAD_CLASS: RegExp = /head|(?:^|[_-])(?:th|hdr)$/i;

/** A fixed layer with this class or id is a dialog. */
export const DIALOG_CLASS: RegExp = /(?:^|[\s_-])(?:modal|dialog|overlay)(?:$|\s)/i;

/** Text with this class is a status or an ornament, so it is never a record's title. */
export const STATUS_CLASS: RegExp = /badge|status|\btag\b|pill|chip|avatar|initial|icon|sr-only|visually-hidden/i;

/** An element with this class is no part of the value that it stands beside. */
export const BADGE_CLASS: RegExp = /badge|\btag\b|pill|chip|icon|avatar|initials|tooltip/i;

/** An element with this class labels the value after it. */
export const LABEL_CLASS: RegExp = /(?:^|[_-])(?:label|key|term)$/i;

/** Beside a `LABEL_CLASS`, this makes the element a badge or a chip, which labels nothing. */
export const BADGE_LABEL_CLASS: RegExp = /^label-|chip|badge/i;

/** Such an element beside a field is its label. */
export const LABEL_SELECTOR = 'dt,th,[class*=label i]';

/** A picture with this class marks the text after it as a person's name. */
export const AVATAR_CLASS: RegExp = /avatar/i;

/** Text with this class is left out of a column's header. */
export const SCREEN_READER_CLASS: RegExp = /sr-only|visually-hidden/;

/** A search's highlight, which does not split the word that it is in. */
export const HIGHLIGHT_SELECTOR = 'mark,[class*=highlight i]';

/** The same, for extracted text. */
export const HIGHLIGHT_CLASS: RegExp = /highlight|match/;

/** The value of such an attribute names the field that an element shows. */
export const FIELD_ATTRIBUTE: RegExp = /^(?:itemprop|data-(?:field|name|column|col|prop|property|role|slot))$/;

/** Text with this class or id changes by itself, so no choice by content rests on it. */
export const CLOCK_CLASS: RegExp = /(?:^|[\s_-])(?:clock|timer|now|timestamp)(?:$|[\s_-])/i;

/** Text with this class comes and goes beside a field, and does not change what a page offers. */
export const HINT_CLASS: RegExp = /(?:^|[\s_-])(?:error|invalid|hint|help(?:er)?|feedback|counter)(?:$|[\s_-])/i;

/** The class of the item in a pager whose page is showing. */
export const CURRENT_CLASS: RegExp = /(?:^|[\s_-])(?:active|current|selected)\b/i;

/** A line with this class only says more about the one above it. */
export const ASIDE_CLASS: RegExp = /(?:^|[-_])(?:muted|secondary|sub(?:title|text|line)?|hint|meta|small|caption)$/i;
