// Words in URLs, and in the names of what is sent in them.

/** A query parameter that is no part of a screen's identity. */
export const SEARCH_PARAMETER: RegExp =
  /^(?:q|s|k|query|search|term|keywords?|filter|sort|order|lang|locale|ref|source|utm_.*)$/i;

/** A query parameter that by convention chooses a screen. */
export const SCREEN_PARAMETER: RegExp =
  /^(?:view|tab|page|screen|mode|step|section|action|panel|route|module|do|op|p)$/i;

/** A link to this URL does the opposite once its label changes, so the URL is no evidence for a heal. */
export const TOGGLE_URL: RegExp = /toggle/i;

/** A variable with this name holds an id, so even a short value is looked for in URLs and names. */
export const ID_VARIABLE: RegExp = /(?:^|[\s_-])(?:id|no|num|number|day|page)$|[a-z](?:Id|No|Number)$/;

/** A hidden field with this name says which record its form is about. */
export const ID_FIELD: RegExp = /(?:^|[_[-])id\]?$|[a-z]Id$/;

/** In the path or the query of a page that signs people in. */
export const SIGN_IN_URL: RegExp =
  /(?:log|sign)[-_]?[io]n(?![a-z])|\b(?:auth(?:orize)?|sso|sessions?\/new)\/?(?:$|\?)/i;
