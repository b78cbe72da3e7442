// Cookie banners and other layers that a page shows on some visits only.

/** A modal dialog with these words asks for consent, which no step may give by accident. */
export const CONSENT_TEXT: RegExp = /cookie|consent|privacy|tracking/i;

/** A layer with these words is no part of a task, so the step that answers it is optional. */
export const INTERSTITIAL_TEXT: RegExp =
  /cookie|consent|privacy|tracking|newsletter|subscribe|notifications|survey|feedback|what.s new|tour/i;

/** A button with this name only closes its layer. */
export const DISMISS_LABEL: RegExp =
  /^(?:[×✕✖x]|close\b.*|dismiss\b.*|no,? thanks.*|not now|(?:maybe |remind me )?later|skip\b.*|got it|hide)\W*$/i;

/** A button with this name, or beside a question with these words, may confirm the step before it. */
export const CONFIRMING_TEXT: RegExp = /\b(?:confirm|sure|really)\b|^yes\W+\w/i;

/** A button with this name only answers an interstitial. */
export const ACKNOWLEDGE_LABEL: RegExp =
  /^(?:ok(?:ay)?|(?:i )?(?:accept|agree|allow|reject|decline|deny|understand)\b.*|continue|only (?:necessary|essential).*)\W*$/i;

/** A button with this name only closes a plain notice, even if the page then sends a request. */
export const OK_LABEL: RegExp = /^ok|understand/i;
