// Pages repeat what was typed, in greetings, headings and addresses. It is kept out of what is stored.
import { mentions } from '@engram/protocol/text';

const MOST_KEPT = 50;
const SHORTEST_KEPT = 3;
/** A shorter text stands inside other words by chance. */
const SHORTEST_INSIDE_WORDS = 6;

/** The latest texts that were typed into one page. */
export class TypedTexts {
  #texts: string[] = [];

  note(text: string): void {
    if (text.length >= SHORTEST_KEPT && !this.#texts.includes(text))
      this.#texts = [text, ...this.#texts].slice(0, MOST_KEPT);
  }

  /** Whether the text repeats one of them. */
  areIn(text: string): boolean {
    const has = (form: string): boolean => text.toLowerCase().includes(form.toLowerCase());
    return this.#texts.some(
      (typed) =>
        mentions(text, typed) ||
        (typed.length >= SHORTEST_INSIDE_WORDS && (has(typed) || has(encodeURIComponent(typed.toWellFormed())))),
    );
  }
}
