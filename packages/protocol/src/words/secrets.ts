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

const CREDENTIAL = /authorization|credential|signature|sess(?:ion)?.?id|(?<![a-z])(?:jwt|csrf|xsrf)(?![a-z])/i;
const CREDENTIAL_IN_URL = /(?<![a-z])(?:auth|code|key|session|sid|sig)(?![a-z])/i;

const spaced = (name: string): string => name.replace(/(?<=[a-z])(?=[A-Z])/g, ' ');

/** For a field of a write that a person is shown. They must still be able to read a `postcode` or an `author`. */
export function isSecretField(name: string): boolean {
  return isLikelySecretName(spaced(name)) || CREDENTIAL.test(spaced(name));
}

/** The same for a parameter of a write's URL, where short words such as `key` and `code` name credentials too. */
export function isSecretInUrl(name: string): boolean {
  return isSecretField(name) || CREDENTIAL_IN_URL.test(spaced(name));
}

/** A query parameter that is left out of a screen's digest. Any change would stop stored screens from matching. */
export const SECRET_PARAMETER: RegExp = /pass|pw|secret|token|session|sid|key|code|auth/i;
