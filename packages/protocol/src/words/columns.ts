// Column headers and row labels that say what the values are.

/** This column holds a record's title. */
export const NAME_COLUMN: RegExp = /^(?:(?:full |user ?|file ?)?name|title|subject)$/i;

/** This column never holds a record's title. */
export const STATUS_COLUMN: RegExp =
  /^(?:status|state|type|role|priority|category|date|time|created|updated|actions?|notes?|remarks?|comments?)$/i;

/** This column names some other record, so it never holds a record's title. */
export const RELATION_COLUMN: RegExp =
  /\b(?:by|to)$|manager|mentor|boss|supervisor|owner|assignee|parent|refer|replaces|related|depends/i;

/** This column names another record of the same list, so a name in it never means its own row. */
export const PEER_COLUMN: RegExp = /manager|mentor|boss|supervisor|reports to|parent|refer|replaces|invited/i;

/** A row with this label is a summary, and no record. */
export const TOTAL_LABEL: RegExp =
  /^(?:(?:grand |sub-? ?|order |net )?totals?|sum|summe|gesamt\w*|totale|合計|合计|итого)(?: \(.*\)| due| amount)?:?$/i;

/** A row with this word in its label is a summary if its figures add up. */
export const SUM_WORD: RegExp = /\b(?:sub-? ?)?totals?\b|summe|итого|[合小][計计]/i;

/** A row with this label is a summary if its figures are averages. */
export const AVERAGE_LABEL: RegExp = /^(?:average|avg\.?|mean|durchschnitt|moyenne):?$/i;
