// What a model is shown of a page, and the way back from its refs to elements.
import type { Call, Redactor } from '@engram/base';
import type { Handle } from '@engram/protocol';
import { mentions } from '@engram/protocol/text';
import type { Driver } from '../driver/port.js';
import type { FrameScope } from '../find/locate.js';
import { fold } from './fold.js';
import { FOLD } from './render.js';
import { type PageLine, readTree } from './tree.js';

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
  /** The element behind a ref that this outline shows. */
  lookUp(ref: string): Referent | undefined;
  /** Whether the page shows these words anywhere, folded parts included. */
  shows(text: string): boolean;
}

export interface OutlineOptions {
  maxChars: number;
  /** Records that share words with this text are kept. */
  focus?: string;
  redactor: Redactor;
}

/** Outlines one page. An element keeps its ref while it lasts, and no other element ever gets that ref. */
export class Outliner {
  readonly #driver: Driver;
  #refs = new Map<Handle, string>();
  #count = 0;

  constructor(driver: Driver) {
    this.#driver = driver;
  }

  async outline(call: Call, { maxChars, focus = '', redactor }: OutlineOptions): Promise<Outline> {
    const known = this.#refs;
    const refs = new Map<Handle, string>();
    const texts: string[] = [];

    const { title, lines } = await readTree(call, { frame: this.#driver.main }, redactor, (line) => {
      texts.push(line.name);
      if (line.role === 'iframe' || line.handle === undefined) return;
      line.ref = refs.get(line.handle) ?? known.get(line.handle) ?? `e${++this.#count}`;
      refs.set(line.handle, line.ref);
    });
    // An element that is hidden for now keeps its ref too, within a bound.
    this.#refs = known.size < 50_000 ? new Map([...known, ...refs]) : refs;
    const folded = fold(lines, maxChars, focus);
    const shown = referents(folded.lines);
    return {
      title,
      text: folded.text,
      lookUp: (ref) => (folded.text.includes(`[ref=${ref}]`) ? shown.get(ref) : undefined),
      shows: (text) => texts.some((each) => each.length >= text.trim().length && mentions(each, text)),
    };
  }
}

function referents(
  lines: readonly PageLine[],
  inFolded = false,
  found = new Map<string, Referent>(),
): Map<string, Referent> {
  const folds = lines.filter((line) => line.role === FOLD).map((line) => line.name);
  for (const { ref, handle, origin, role, name, children = [] } of lines) {
    const amongFolded = inFolded || folds.some((fold) => fold.includes(` ${role}`) || fold.includes(' line'));
    if (ref && origin && handle !== undefined) found.set(ref, { ...origin, handle, role, name, amongFolded });
    referents(children, amongFolded, found);
  }
  return found;
}
