// Finds secrets in text. No regular expression is built from one, since a secret may be of any length.
import { type Range, Spelling } from './spellings.js';

/** Below this length a secret is found only where it stands alone, so that the PIN `12` leaves `2012` whole. */
const SHORTEST_INSIDE_WORDS = 5;
/** Pages and messages cut long text short, so any run of this many characters of a secret counts as the secret. */
const FRAGMENT = 24;
const IS_CODE = /^(?=.*\d)[a-z\d][a-z\d -]{5,60}$/i;
const WORD_CHARACTER = /[\p{L}\p{N}\p{M}]/u;

function fold(text: string): string {
  return new Spelling(text).folded().text;
}

export function occurrences(text: string, needle: string): Range[] {
  const ranges: Range[] = [];
  for (let at = text.indexOf(needle); at >= 0; at = text.indexOf(needle, at + 1)) ranges.push([at, at + needle.length]);
  return ranges;
}

/** Base64 spells a value in three ways, by how many bytes come before it. Those that mix with a neighbour's are left out. */
function inBase64(value: string): string[] {
  const bytes = Buffer.from(value);
  const aligned = [0, 1, 2].map((skipped) => bytes.subarray(skipped, bytes.length - ((bytes.length - skipped) % 3)));
  const forms = [bytes, ...aligned.filter(({ length }) => length >= 6)];
  return forms.flatMap((form) => [form.toString('base64').replace(/=+$/, ''), form.toString('base64url')]);
}

/** Takes in the group of four at each end, which spells up to two bytes of the value beside its neighbour's. */
function withMixedEnds(text: string, [start, end]: Range): Range {
  const before = /[\w+/-]*$/.exec(text.slice(Math.max(0, start - 4), start))?.[0] ?? '';
  const after = /^[\w+/=-]*/.exec(text.slice(end, end + 4))?.[0] ?? '';
  return [start - before.length, end + after.length];
}

/** What to look for, for one secret. */
export class SecretSearch {
  readonly #whole = new Set<string>();
  readonly #encoded = new Set<string>();
  readonly #fragments = new Set<string>();
  readonly #standsAlone: boolean;
  readonly #code: string | undefined;

  constructor(value: string) {
    this.#standsAlone = value.length < SHORTEST_INSIDE_WORDS;
    this.#code = IS_CODE.test(value) ? new Spelling(value).folded().ungrouped().text : undefined;
    // A field of one line drops the line breaks of what is put into it.
    const plain = new Set([value, ...(this.#standsAlone ? [] : [value.replace(/[\r\n]/g, '')])].map(fold));
    for (const form of new Set([...plain, ...(this.#standsAlone ? [] : inBase64(value).map(fold))])) {
      if (value.length <= FRAGMENT || form.length <= FRAGMENT)
        (plain.has(form) ? this.#whole : this.#encoded).add(form);
      else for (let at = 0; at + FRAGMENT <= form.length; at++) this.#fragments.add(form.slice(at, at + FRAGMENT));
    }
  }

  /** Where the original of a folded spelling holds the secret. */
  in(spelling: Spelling): Range[] {
    const { text } = spelling;
    const isAlone = ([start, end]: Range): boolean => !WORD_CHARACTER.test(text.charAt(start - 1) + text.charAt(end));
    const whole = [
      ...[...this.#whole].flatMap((needle) => occurrences(text, needle)),
      ...[...this.#encoded].flatMap((needle) => occurrences(text, needle).map((range) => withMixedEnds(text, range))),
    ];
    const found = spelling.inOriginal(
      this.#standsAlone ? whole.filter(isAlone) : whole.concat(this.#fragmentsIn(text)),
    );
    if (this.#code === undefined) return found;
    const ungrouped = spelling.ungrouped();
    return found.concat(ungrouped.inOriginal(occurrences(ungrouped.text, this.#code)));
  }

  #fragmentsIn(text: string): Range[] {
    const ranges: Range[] = [];
    for (let at = 0; this.#fragments.size > 0 && at + FRAGMENT <= text.length; at++) {
      if (!this.#fragments.has(text.slice(at, at + FRAGMENT))) continue;
      const last = ranges.at(-1);
      if (last && last[1] > at) last[1] = at + FRAGMENT;
      else ranges.push([at, at + FRAGMENT]);
    }
    return ranges;
  }
}
