// Words and classes that say what kind of control an element is, or what state it is in.

/** In a class or id: the element is a dropdown that has no ARIA. */
export const DROPDOWN_CLASS: RegExp =
  /(?:^|[\s_-])(?:select|selectbox|combo|combobox|picker|chosen|dropdown|dd)(?:$|[\s_-])/i;

/** In a class around a text field: the field offers suggestions. */
export const AUTOCOMPLETE_CLASS: RegExp = /auto-?complete|typeahead|suggest|select|combo|dropdown/i;

/** A clickable element with this text is a closed dropdown. */
export const DROPDOWN_PROMPT: RegExp = /^(?:select|choose|pick)(?:\.{3}|…| an? | one)|[▾▼⌄]$/i;

/** A first option with this label is a prompt, and no value. */
export const PROMPT_OPTION: RegExp = /^\W|^(?:select|choose|pick)|(?:…|\.{3})$/i;

/** A switch with this text shows its state, and is named by the text beside it. */
export const SWITCH_STATE: RegExp = /^(?:on|off|yes|no|enabled|disabled)$/i;

/** A number with this class is a counter, and no part of its control's name. */
export const COUNTER_CLASS: RegExp = /badge|count|pill|label|bubble|unread|notif/i;

/** With a `not-allowed` cursor, this class disables a control. Alone, it may only say that a setting is off. */
export const DISABLED_CLASS: RegExp = /disabled|unavailable|sold.?out|out.?of.?stock|not-allowed/i;

/** Links have no disabled state of their own, so pagers and menus mark them with a class. */
export const DISABLED_LINK_SELECTOR = '.disabled,li.disabled > *';

/** An option in such an element has been chosen. */
export const CHOSEN_OPTION_SELECTOR = '[aria-selected=true],.selected,.active';

/** A tab or an item with this class is the current one. */
export const CHOSEN_CLASS: RegExp = /^(?:is-|Mui-)?(?:active|selected|current)$|--(?:active|selected|current)$/;

/** An element with this text is a status badge, even with a `CHOSEN_CLASS`. Stored recipes do not have it as chosen. */
export const CHOSEN_TEXT: RegExp = /^\s*(?:active|selected|current)\s*$/i;

/** A calendar's day with this class belongs to the month before or after. */
export const OTHER_MONTH_CLASS: RegExp =
  /outside|(?:other|prev(?:ious)?|next|adjacent|neighbou?ring|sibling)[_-]?month|^(?:old|new|off)$/i;

/** A control with this label pages through a list. */
export const PAGER_LABEL: RegExp = /^\W*(?:go to )?(?:next|previous|prev)\b/i;

/** A control with this label leads to a list's next page, or to a calendar's next or previous month. */
export const LATER_LABEL: RegExp =
  /^\W*(?:go to )?(?:next|older|(?:load|show) more)\b|^[→›»>]+$|^(?:arrow|chevron|angle|caret)\b.*\bright$/i;
export const EARLIER_LABEL: RegExp =
  /^\W*(?:go to )?(?:previous|prev)\b|^[←‹«<]+$|^(?:arrow|chevron|angle|caret)\b.*\bleft$/i;

/** Such a calendar's button turns it by more than a month. */
export const YEAR_STEP: RegExp = /\b(?:year|super|double|decade)\b|^(?:«|»|<<|>>)$/i;

/** This text is an action on a record, so it is never the record's title. */
export const ACTION_LABEL: RegExp =
  /^(?:edit|delete|remove|view|open|show|details?|more|select|cancel|copy|share|download|pay|buy|reply|approve|reject|archive|manage|read more)$/i;

/** A link with this text after a value is no part of the value. */
export const TRAILING_ACTION_LABEL: RegExp =
  /^[[(]?(?:Edit|Change|Update|Remove|Delete|Rename|Copy|Manage|View|Details)[\])]?$|^[[(](?:edit|change)[\])]$/;

/** After these words a link is part of the sentence: "To fix it, click Edit". */
export const LEADS_TO_LINK: RegExp =
  /\b(?:click|tap|press|choose|select|see|open|use|the|to|on|in|under|and|or|then)$/i;

/** In a name that starts so, a bracketed number that the instruction gave is an amount, and no counter. */
export const WRITE_VERB: RegExp = /^(?:delete|remove|pay|send|buy|order|approve|archive|refund|cancel|transfer)\b/i;

/** A field with such a label narrows a list, and is no part of a record. */
export const SEARCH_LABEL: RegExp = /search|filter|find/i;

/** A field with such a label is certainly for searching, which "Research topic" and "How did you find us?" are not. */
export const SEARCH_BOX_LABEL: RegExp = /\bsearch\b|^\W*(?:filter|find)\b/i;

/** Such a button leaves a form, and keeps nothing of it. */
export const CANCEL_LABEL: RegExp = /^cancel$/i;

export const SIGN_IN_LABEL: RegExp = /^(?:log|sign)[ -]?[io]n\b/i;
