// Whether a page's message says that something worked, or that it did not.
import { around, occurrences } from './occurrences.js';
import { words } from './text.js';

const starting = (...stems: string[]): RegExp => new RegExp(`(?<![\\p{L}\\p{N}])(?:${stems.join('|')})`, 'iu');

const WORKED = starting(
  'success|saved|thank|welcome|hello|done|sent|submitted|created|added|updated|deleted|removed|confirmed|complete',
  'placed|signed in|logged in',
  // German, French, Spanish and Portuguese
  'erfolgreich|gespeichert|gesendet|gelöscht|succès|enregistrée?s?(?!\\p{L})|envoyé|supprimé|éxito|guardad[oa]|enviad[oa]|sucesso',
);
const FAILED = starting(
  'wrong|invalid|incorrect|fail|error|denied|declined|rejected|try again|not found|required|could not|cannot|unable',
  "expired|already|can['’]t|couldn['’]t",
  'fehler|fehlgeschlagen|ungültig|erreur|échec|échoué|inválid|erro(?!\\p{L})|falha',
);
const DENIES = /^(?:not|never|nicht|pas)$|n['’]t$/;
/** Only at a message's start: "Saved, no action needed" denies nothing. */
const NONE = /^(?:no|none|nothing|keine?|nichts|aucune?|rien|ningún|ninguna|nenhuma?|nada)$/;

export function saysWorked(text: string): boolean {
  return WORKED.test(text);
}

export function saysFailed(text: string): boolean {
  return FAILED.test(text);
}

/** The words that turn a message around: "Not deleted" has every word of "Deleted". */
export function denialsIn(text: string): string[] {
  return words(text).filter((word, at) => DENIES.test(word) || saysFailed(word) || (at === 0 && NONE.test(word)));
}

/** What turns around the words that follow it on its line, such as "could not be ". */
export const DENIAL = String.raw`(?:[Nn](?:ot|icht)|N(?:OT|ICHT)|\bnever|Never|\b[Pp]as|n[\x27’]t)(?: (?:yet|be|been|get|\w+ly|encore|été))* `;
export const WORD_EDGE = String.raw`[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}\p{N}]`;

const AFTER_DENIAL = new RegExp(`(?<=${DENIAL})`, 'uy');
const AFTER_DENIAL_IN_ANY_CASE = new RegExp(AFTER_DENIAL, 'iuy');
const IN_WORD = new RegExp(WORD_EDGE, 'u');

/**
 * Whether `shown` has the text as whole words that are not denied, so that `paid` is in neither `Unpaid` nor `Not paid`.
 * Case counts if the text has a capital, but a style may raise it all.
 */
export function affirms(shown: string, text: string): boolean {
  const ignoreCase = text === text.toLowerCase();
  const denial = ignoreCase ? AFTER_DENIAL_IN_ANY_CASE : AFTER_DENIAL;
  const isDenied = (at: number): boolean => {
    denial.lastIndex = at;
    return denial.test(shown);
  };
  const splitsWord = (at: number): boolean => around(shown, at).every((character) => IN_WORD.test(character));
  const flowing = shown.replace(/\s/g, ' ');
  return (
    text === '' ||
    [text, text.toUpperCase()].some((form) =>
      occurrences(flowing, form, { ignoreCase }).some(
        (at) => !splitsWord(at) && !splitsWord(at + form.length) && !isDenied(at),
      ),
    )
  );
}
