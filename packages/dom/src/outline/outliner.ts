// The outline that a model acts on, and the way back from its refs to elements.
import type { Call, Redactor } from '@engram/base';
import type { Handle } from '@engram/protocol';
import { mentions, significantWords } from '@engram/protocol/text';
import type { Driver } from '../driver/port.js';
import type { FrameScope } from '../find/frames.js';
import { readInteractive } from '../snapshot/read.js';
import { buildOutline } from './build.js';
import { type FoldOptions, fold } from './fold.js';
import { flatten, type NestedLine } from './line.js';

/** The element behind a ref. */
export interface Referent {
  scope: FrameScope;
  handle: Handle;
  role: string;
  name: string;
  /** Some records of its list were left out, so it cannot have been compared with them all. */
  amongFolded: boolean;
  /** A digest of its frame's text when the outline was made. */
  judged: string;
}

export interface Outline {
  title: string;
  text: string;
  /** `undefined` for a ref that this outline does not show. */
  lookUp(ref: string): Referent | undefined;
  /** Whether the page shows these words anywhere, folded parts included. */
  shows(text: string): boolean;
  /** Whether a toggle has one of these words in its name. */
  hasStateFor(text: string): boolean;
}

export type OutlineOptions = Pick<FoldOptions, 'maxChars' | 'focus'> & { redactor: Redactor };

/** Issues refs. A reader's tabs share one, so that a ref from one tab never means anything in another. */
export class Refs {
  #count = 0;

  next(): string {
    return `e${++this.#count}`;
  }
}

/** Beyond this many refs, those of elements that are hidden or gone are forgotten. */
const MOST_REFS = 50_000;

/** Outlines one page. An element keeps its ref while it lasts, and no other element ever gets that ref. */
export class Outliner {
  readonly #driver: Driver;
  readonly #refs = new Refs();
  #refOf = new Map<Handle, string>();

  constructor(driver: Driver) {
    this.#driver = driver;
  }

  async outline(call: Call, { maxChars, focus, redactor }: OutlineOptions): Promise<Outline> {
    const { title, body } = await readInteractive(call, this.#driver, { redactor });
    const lines = buildOutline(body);
    const all = flatten(lines).map(({ line }) => line);
    const known = this.#refOf;
    if (known.size > MOST_REFS) this.#refOf = new Map();
    for (const line of all) {
      if (line.handle === undefined) continue;
      line.ref = known.get(line.handle) ?? this.#refs.next();
      this.#refOf.set(line.handle, line.ref);
    }
    const { text, shown } = fold(lines, { maxChars, focus });
    return {
      title,
      text,
      lookUp: (ref) => referentOf(ref, shown),
      shows: (words) => all.some(({ name }) => name.length >= words.trim().length && mentions(name, words)),
      hasStateFor: (words) =>
        all.some(
          ({ role, name }) =>
            /checkbox|switch|radio/.test(role) && significantWords(name).some((word) => mentions(words, word)),
        ),
    };
  }
}

function referentOf(ref: string, shown: NestedLine[]): Referent | undefined {
  const found = shown.find(({ line }) => line.ref === ref);
  if (!found?.line.origin || found.line.handle === undefined) return undefined;
  const { role, name, handle, origin } = found.line;
  const path = [...found.parents, found.line];
  // A fold counts if it is a sibling of the line, or of one of its parents, and hides others of that role.
  const amongFolded = shown.some(({ line: { omits }, parents }) => {
    const sibling = parents.at(-1) === path[parents.length - 1] ? path[parents.length] : undefined;
    return sibling !== undefined && (omits === 'line' || omits === sibling.role);
  });
  return { scope: origin.scope, judged: origin.judged, handle, role, name, amongFolded };
}
