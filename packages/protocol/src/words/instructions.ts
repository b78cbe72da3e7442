// Words in what a user asks of `act` and `observe`. The grammar of commands is in `@engram/resolve`.
import { wordSet } from './word-set.js';

/** These name nothing on a page. */
export const INSTRUCTION_FILLER: ReadonlySet<string> = /* @__PURE__ */ wordSet(
  `a an the of for to in on at by from with and or then that this it its is as my me please now click press tap open
   choose select pick type fill enter check uncheck hover go button link field box checkbox row card item entry section
   dialog form page list table user one`,
);

/** An instruction with this word chooses by content, so its answer holds only while the page's text does. */
export const COMPARING_WORD: RegExp =
  /\b(?:most|least|best|worst|(?:cheap|dear|high|low|larg|small|bigg|long|short|new|old|lat|earli|near|clos|fast|slow|soon|young)est|today|tomorrow|yesterday|overdue|(?:next|this|last) (?:week|month|year|\w+day))\b/i;

/** An intent with this word leaves some elements out, by a negation, a bound or a place. */
const EXCLUDING_WORD: RegExp =
  /\b(?:not|no|except|excluding|without|but|than|first|second|third|last|(?:under|over|below|above|before|after|between)(?= \W?\d))\b|\b\w+n['’]t\b/i;

/** The words of an intent that ask for a comparison or an exclusion. */
export function conditionsIn(intent: string): string[] {
  return [COMPARING_WORD, EXCLUDING_WORD].flatMap((pattern) => pattern.exec(intent)?.[0] ?? []);
}

/** The answer to an intent with this word holds only for today. */
export const RELATIVE_TO_TODAY: RegExp = /day|week|month|year|tomorrow|due\b|expir|upcoming|recent|\bages?\b|\bnow\b/i;

/** A text with this may be a date, or a day in a calendar. */
export const DATE_LIKE: RegExp = /\d[-/.年月]\d\d?[-/.月日]|^\d\d?$|\b\d\d?\b.{1,14}\b20\d\d\b/;

/** "The first …" with this noun may mean a page's only list of links, whatever that list is called. */
export const RESULT_NOUN: RegExp = /^(?:result|item|entry|hit|match)$/;

/** The role that each noun for a part of the page means. */
export const LANDMARK_ROLES: Record<string, string> = {
  header: 'banner',
  footer: 'contentinfo',
  sidebar: 'complementary',
  navigation: 'navigation',
  nav: 'navigation',
};

/** Ways to say one thing. They become one word, so that "sign in" has nothing in common with "sign out". */
export const PHRASE_SYNONYMS: readonly (readonly [RegExp, string])[] = [
  [/\b(?:sign|log)(?:g?ing)?[ -]?(?:in|on)(?:to)?\b/gi, 'signin'],
  [/\b(?:sign|log)(?:g?ing)?[ -]?(?:out|off)\b/gi, 'signout'],
  [/\b(?:sign(?:ing)?[ -]?up|register|registration|create (?:an |a new |your )?account)\b/gi, 'signup'],
  [/\bcheck(?:ing)?[ -]out\b/gi, 'checkout'],
  [/\be-mail\b/gi, 'email'],
  [/\b(?:remove|removing|trash)\b/gi, 'delete'],
  [/\b(?:basket|shopping bag)\b/gi, 'cart'],
  [/\bpreferences\b/gi, 'settings'],
];

/** These words of a question to `observe` name nothing. */
export const QUESTION_FILLER: ReadonlySet<string> = /* @__PURE__ */ wordSet(
  `way ways how what which where can could do does i we you want need find list all any every each available possible
   there here are be action actions control controls element elements thing things something anything everything
   options used use let lets about related into interactive clickable rows cards items`,
);

/** Nouns for kinds of control, with the role families that each may mean. */
export const CONTROL_NOUNS: readonly (readonly [RegExp, readonly string[]])[] = [
  [/^buttons?$/, ['button']],
  [/^links?$/, ['link']],
  [/^(?:fields?|inputs?)$/, ['textbox', 'combobox', 'checkbox', 'radio', 'slider', 'file']],
  [/^(?:checkbox(?:es)?|toggles|switches)$/, ['checkbox']],
  [/^radios?$/, ['radio']],
  [/^dropdowns?$/, ['combobox']],
  [/^tabs?$/, ['tab']],
];

/** Nouns for parts of a page, which name a thing where they stand before another noun: "the table lamp". */
export const PAGE_PART_MODIFIER: RegExp = /\b(table|list|page|form|field|box|entry) (?=(\p{L}+))/giu;
