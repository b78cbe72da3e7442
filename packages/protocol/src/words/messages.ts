// What a page says about its own state: loading, empty, done or failed.
import type { MessageTone } from '../messages/status.js';

/** This text stands in for content that is on its way. */
export const LOADING_TEXT: RegExp =
  /^(?:(?:loading|fetching|retrieving|searching|processing)\b[\p{L} ]{0,30}(?:…|\.{3})|loading(?: (?:data|results|more))?|please wait\W*|(?:lädt|laden|wird geladen|chargement|cargando|carregando|caricamento|загрузка|読み込み中|加载中)(?:…|\.{3})?)$/iu;

/** An element with this class stands in for content that is on its way. */
export const LOADING_CLASS: RegExp =
  /(?:^|[\s_-])(?:skeleton|spinner|shimmer|loader)(?:$|[\s_-])|(?:^|\s)(?:is-)?loading(?:$|\s)/i;

/** So does one with this class, if it shows no text. */
export const PULSING_CLASS: RegExp = /(?:^|\s)(?:animate-pulse|placeholder-(?:glow|wave))(?:$|\s)/;

/** A list's way of saying that it has no records. */
export const EMPTY_LIST_TEXT: RegExp =
  /* @__PURE__ */ /^(?:sorry\W+)?(?:(?:there (?:are|is)|you have|we found) )?(?:no|0|nothing|none)\b(?!\.)[^.]{0,50}\b(?:found|yet|available|here|results?|match\w*|items?|data|records?|entries|rows|show|display)\b|^no [\p{L}]+s\W*$|\bis empty\b|^empty\W*$/iu;

/** A count that is a sentence of its own, and does not change what a page offers. */
export const TALLY_TEXT: RegExp =
  /(?<=^|[.·•|] )(?:[\d,]+ \p{L}+s(?: left| remaining| found| in total)?|showing [\d,]+(?:[-–]| to )[\d,]+ of [\d,]+(?: \p{L}+s)?)(?=$|\.| [·•|])/giu;

/** An alert with these words says that the page's data did not load. */
export const LOAD_FAILURE_TEXT: RegExp =
  /\b(?:failed|error|went wrong|unable to|could(?:n['’]t| not)|can(?:not|['’]t) (?:load|be loaded)|unavailable|timed out)\b/i;

/** Where a page says that its data did not load. */
export const ALERT_SELECTOR = '[role=alert],.alert,.error,.alert-danger';

/** Where a page reports the result of an action. */
export const NOTICE_SELECTOR =
  '[role=alert],[role=status],[aria-live],output,[class*=error i],[id*=error i],[class*=invalid],form [class*=danger],form [class*=text-red],[class*=alert],[class*=toast],[class*=flash],[class*=snackbar i],[id*=message i],[id*=msg i],[id*=status i],.warning,#warning';

/** A message with such a class or id has this tone, whatever it says. The first that fits decides. */
export const TONE_CLASSES: readonly [MessageTone, RegExp][] = [
  [
    'error',
    /(?<!no-?|without-)error|invalid-(?:feedback|tooltip|message)|(?:^|[-_])(?:danger|destructive|negative|critical|fail(?:ed|ure)?)$|^(?:text|bg)-red/i,
  ],
  ['warning', /warn/i],
  ['success', /success|(?:^|[-_])positive$|^(?:text|bg)-green/i],
  ['neutral', /(?:^|[-_]|[a-z](?=[A-Z]))(?:[Ii]nfo|notice)$/],
];

/** A message has such a class only while it comes or goes. */
export const PASSING_CLASS: RegExp = /show|visible|active|open|fad(?:e|ing)|enter|leav|exit|anim|transition|^in$/i;

/** A message with a word that starts so says that an action worked. English, German, French, Spanish and Portuguese. */
export const SUCCESS_TEXT: RegExp =
  /(?<![\p{L}\p{N}])(?:success|saved|thank|welcome|hello|done|sent|submitted|created|added|updated|deleted|removed|confirmed|complete|placed|signed in|logged in|erfolgreich|gespeichert|gesendet|gelöscht|succès|enregistrée?s?(?!\p{L})|envoyé|supprimé|éxito|guardad[oa]|enviad[oa]|sucesso)/iu;

/** A message with a word that starts so says that an action failed. */
export const FAILURE_TEXT: RegExp =
  /(?<![\p{L}\p{N}])(?:wrong|invalid|incorrect|fail|error|denied|declined|rejected|could not|unable|couldn['’]t|fehler|fehlgeschlagen|ungültig|erreur|échec|échoué|inválid|erro(?![\p{L}])|falha)[\p{L}]*/giu;

/** So does one with these words, unless it has just said that it worked: "Saved. This cannot be undone." */
export const OBSTACLE_TEXT: RegExp = /\b(?:try again|not found|required|cannot|expired|already|can['’]t)\b/gi;

/** This counts failures or chores, and finds none: "0 errors", "Failed: 0", "no further action required". */
export const NONE_FAILED_TEXT: RegExp =
  /(?<![\p{L}\p{N}.,])(?:0|no|none|zero|without|keine?|ohne|aucune?|sans|sin|sem) (?:[\p{L}]+ ){0,2}?(?:error|fail|invalid|rejected|required|fehler|erreur|erro)[\p{L}]*|(?:error|fail|invalid|rejected|fehler|erreur)[\p{L}]*(?: [\p{L}]+)? ?[:=] ?(?:0|none)(?![.,]?\d)/giu;

/** This word turns a message around: "Not deleted". */
export const NEGATION: RegExp =
  /^(?:not|never|nicht|pas|non|não|niet|nie|ikke|inte|ej|ei|nem|не|δεν|tidak|không|لم|לא|नहीं)$|n['’]t$/;

/** So does this one, but only at the start or just before a word of success: "Saved, no action needed" denies nothing. */
export const LEADING_NEGATION: RegExp = /^(?:no|none|nothing|keine?|nichts|aucune?|rien|ningún|ninguna|nenhuma?|nada)$/;

/** The source of a pattern for what negates the words after it, such as "could not be ". */
export const DENIAL =
  '(?:[Nn](?:ot|icht)|N(?:OT|ICHT)|\\bnever|Never|\\b[Pp]as|n[\\x27’]t)(?: (?:yet|be|been|get|\\w+ly|encore|été))* ';
