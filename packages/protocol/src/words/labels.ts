// Words that decide whether two labels mean the same control.
import { wordSet } from './word-set.js';

/** Words that say what a control does. A name that swaps one for another is another control. */
export const DECISIVE_WORDS: ReadonlySet<string> = /* @__PURE__ */ wordSet(
  `no not never don't without all everything only other on off in out up down next previous prev back older newer first last more less
   add remove delete archive restore enable disable start stop pause resume accept reject decline approve deny allow block
   show hide open close edit view cancel confirm save discard buy sell pay refund send new old current from to login logout
   min max minimum maximum deposit withdrawal withdraw ship bill shipping billing delivery sender recipient end begin arrival departure
   allowed blocked denied banned allowlist blocklist denylist whitelist blacklist include exclude included excluded invite ban
   net gross debit credit public private income expense source destination
   ms milliseconds sec secs seconds mins minute minutes hr hrs hour hours day days week weeks month months quarter year years
   hourly daily nightly weekly fortnightly monthly quarterly yearly annual annually
   mg kg lb lbs g oz grams kilograms pounds ounces tonnes cm mm m km mi miles inches ft feet metres meters ml litres liters gallons
   bytes kb mb gb tb celsius fahrenheit percent percentage cents dollars euros usd eur gbp jpy chf cad aud inr cny btc eth`,
);

/** A name that only gains or loses one of these is another control too. */
export const LIMITING_WORD: RegExp =
  /^(?:no|not|never|don't|without|all|everything|confirm|next|previous|prev|back|older|newer|first|last)$/;

/** A word that gains or loses this prefix is its own opposite. */
export const NEGATING_PREFIX: RegExp = /^(?:un|dis|de|non|in)-?/;

/** A label gains and loses these without asking for anything else. */
export const PADDING_WORD: RegExp =
  /^(?:please|enter|type|choose|select|an?|the|of|for|or|and|here|required|optional)$/;

/** An instruction may leave these out at either end of a field's label. */
export const LABEL_PADDING: RegExp =
  /^(?:please )?(?:(?:enter|type|choose|select) )?(?:(?:your|an?|the) )?|(?: (?:address|number|here|required|optional))+$/g;

/** These qualify a label only against a fuller one: "Card number" is no "Card holder". */
export const SLIGHT_QUALIFIER: RegExp = /^(?:your|my|address|number)$/;

/** A toggle whose label has this word does the opposite of what the rest of it says. */
export const REVERSING_WORD: RegExp =
  /^(?:hide|disable|stop|block|mute|skip|exclude|ignore|remove|delete|pause|prevent|off|out|only|un\p{L}+)$/u;

/** A keyboard shortcut at the end of a label: `[p]`, `[alt-shift-p]`, `(Ctrl+S)`. */
export const SHORTCUT: RegExp = /\s*(?:\[(?:\w+[-+])*\S\]|[[(](?:(?:ctrl|alt|shift|cmd)[-+ ]|[⌘⌥⇧])[^)\]]*[)\]])$/i;

/** The words that turn a toggle on, and those that turn it off. */
export const TOGGLE_WORDS = { on: /^(?:true|yes|on|checked|1)$/i, off: /^(?:false|no|off|unchecked|0)$/i } as const;
