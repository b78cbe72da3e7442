// What a model is shown of a page, and the way back from its refs to elements.
import type { Call, Redactor } from '@engram/base';
import { type Driver, type Frame, LOST } from '../driver.js';
import type { Handle, OutlineNode } from '../messages.js';
import { enter, type Scope } from '../run/locate.js';
import { mentions } from '../target/text.js';
import { fold } from './fold.js';
import { FOLD, type Line } from './render.js';

export interface Referent {
  scope: Scope;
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

interface Draft extends Line {
  origin?: { scope: Scope; judged: string };
  children?: Draft[];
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

    const draft = async (scope: Scope): Promise<{ title: string; lines: Draft[] }> => {
      const { title, nodes, judged } = await snapshotOf(call, scope.frame, scope.via === undefined);
      const frames: Draft[] = [];
      const toLine = ({ children, ...node }: OutlineNode): Draft => {
        const line: Draft = {
          ...node,
          name: redactor.text(node.name),
          details: redactor.data(node.details),
          origin: { scope, judged },
        };
        texts.push(line.name);
        if (node.role === 'iframe') frames.push(line);
        else if (node.handle !== undefined) {
          line.ref = refs.get(node.handle) ?? known.get(node.handle) ?? `e${++this.#count}`;
          refs.set(node.handle, line.ref);
        }
        return Object.assign(line, { children: children?.map(toLine) });
      };
      const lines = nodes.map(toLine);
      for (const line of frames) {
        const inner = await enter(call, scope, line.handle as Handle);
        line.children = inner && (await draft(inner)).lines;
      }
      return { title: redactor.text(title), lines };
    };

    const { title, lines } = await draft({ frame: this.#driver.main });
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

async function snapshotOf(
  call: Call,
  frame: Frame,
  insist: boolean,
): Promise<{ title: string; nodes: OutlineNode[]; judged: string }> {
  for (;;) {
    await frame.unseal(call);
    const snapshot = await frame.ask(call, 'snapshot');
    if (snapshot !== LOST) return snapshot;
    if (!insist) return { title: '', nodes: [], judged: '' };
  }
}

function referents(
  lines: readonly Draft[],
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
