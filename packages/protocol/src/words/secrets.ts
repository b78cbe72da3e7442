// Names that suggest a secret. There are three grades, since a false positive costs each caller something different.

/** The `autocomplete` of a field whose value is secret. */
export const SECRET_AUTOCOMPLETE: RegExp = /password|one-time-code|cc-(?:number|csc|exp)/i;

const CERTAIN =
  /\b(?:pass(?:word|wd|code|phrase)|pwd?|pin|t?otp|2fa|mfa|cvv|cvc|csc|secret|api key|(?:credit |debit )?card ?(?:number|num|no)|cc ?(?:number|num)|(?:one time|verification|security|authentication) code)\b/i;
const LIKELY =
  /pass(?:word|wd|code|phrase|wort)|(?<![a-z])(?:pass|pwd?|pin|t?otp|cvv|cvc|ssn)(?![a-z])|secret|token|api.?key|card.?n|cc-?num|one.?time|(?:security|verification).?code/i;
const POSSIBLE = /pass|pw|pin|code|otp|key|card|cvc|cvv/i;

/** For a field in a page. Its value is masked wherever the page shows it, so only whole words count: not "Token name". */
export function isSecretName(name: string): boolean {
  return CERTAIN.test(name);
}

/** For a field in an imported flow, where no input type is known and a miss would store a password. */
export function isLikelySecretName(name: string): boolean {
  return isSecretName(name) || LIKELY.test(name);
}

/** For breaking a tie, where a false positive costs nothing. */
export function isPossibleSecretName(name: string): boolean {
  return isLikelySecretName(name) || POSSIBLE.test(name);
}

/** A query parameter that is left out of a screen's digest. Any change would stop stored screens from matching. */
export const SECRET_PARAMETER: RegExp = /pass|pw|secret|token|session|sid|key|code|auth/i;
