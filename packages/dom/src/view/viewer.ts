// The outline for a client that acts on a page over many turns: whole at first, then as changes, with stable refs.

import { type Call, EngramResolutionError, MASK, type Redactor } from '@engram/base';
import type { Action, ElementContext, ElementIdentity, Handle, VerifiedElement } from '@engram/protocol';
import { TIMEOUTS } from '@engram/protocol';
import { DETACHED, type Driver, type Frame } from '../driver/port.js';
import type { FrameScope } from '../find/frames.js';
import { buildOutline } from '../outline/build.js';
import { fold } from '../outline/fold.js';
import { FOLD, type Line, lineText, type NestedLine } from '../outline/line.js';
import type { Refs } from '../outline/outliner.js';
import type { Rendering } from '../outline/render.js';
import { readInteractive } from '../snapshot/read.js';
import { poll } from '../wait/poll.js';
import { changesBetween } from './changes.js';
import { linesFrom, matching, search } from './excerpts.js';
import { type NumberedOutline, numbered } from './numbered.js';
import { redrawn } from './redrawn.js';

export interface ViewOptions {
  maxChars: number;
  /** Only what has changed since the last view of the page or its changes. */
  changes?: boolean;
  /** Only the lines that have these words. */
  find?: string;
  /** The number of the line to start at. */
  from?: number;
}

export interface PageSummary {
  title: string;
  /** Of the document's response, or 0. */
  status: number;
  /** Its alerts, toasts and status lines, or else a line that reports success. */
  messages: string[];
}

export interface View extends PageSummary {
  kind: 'page' | 'changes' | 'excerpt';
  text: string;
  /** The page had not finished loading or fetching. */
  loading: boolean;
  /** Some lines were left out, which `find` or `from` can show. */
  folded: boolean;
}

/** The element behind a ref, and the `iframe` elements that lead to it, outermost first. */
export interface ResolvedRef {
  element: VerifiedElement;
  frames: ElementIdentity[];
}

/** An element whose ref the reader has been given. */
interface ShownElement {
  scope: FrameScope;
  handle: Handle;
  context?: ElementContext;
}

/** Older refs keep the context that they had, which can only make them stale sooner. */
const MOST_RECAPTURED = 500;
const MOST_HANDLES = 200_000;
const REDRAWS_FOLLOWED = 2;
const WHY_STALE = {
  unknown: 'has not been shown in this tab, or the tab has left that page',
  gone: 'has left the page, or now stands for something else',
  hidden: 'is now hidden',
  moved: 'is still there, but the address or the text around it has changed, so it may now act on something else',
};

function byFrame<T>(items: T[], frameOf: (item: T) => Frame | undefined): [Frame, T[]][] {
  const frames = new Set(items.flatMap((item) => frameOf(item) ?? []));
  return [...frames].map((frame) => [frame, items.filter((item) => frameOf(item) === frame)]);
}

export class Viewer {
  readonly #driver: Driver;
  readonly #redactor: Redactor;
  readonly #refs: Refs;
  readonly #refOf = new Map<Handle, string>();
  /** The refs that the reader has been given, latest last. */
  readonly #shown = new Map<string, ShownElement>();
  /** Identifies the document that the refs belong to. */
  #timeOrigin: number | undefined;
  /** The last outline that was read, and the last that the reader was given. */
  #latest: NumberedOutline | undefined;
  #known: NumberedOutline | undefined;

  constructor(driver: Driver, redactor: Redactor, refs: Refs) {
    this.#driver = driver;
    this.#redactor = redactor;
    this.#refs = refs;
  }

  async view(call: Call, options: ViewOptions): Promise<View> {
    const wait = await poll(call, this.#driver, (page) =>
      page.settled || page.elapsedMs > TIMEOUTS.view ? page : undefined,
    );
    const taken = new Set<string>();
    for (let isSecond = false; ; isSecond = true) {
      const outline = await this.#read(call);
      const { kind, text, shown } = this.#render(outline, options);
      const folded = shown.some(({ line }) => line.role === FOLD);
      // A reader who has been shown every change knows the whole page as it is now.
      const isUpToDate = kind === 'changes' && !folded;
      const refs = this.#markShown(outline, shown, isUpToDate).filter((ref) => !taken.has(ref));
      const version = await this.#captureContexts(call, refs);
      for (const ref of refs) taken.add(ref);
      // The contexts must be of the page that the reader is shown. If it changed in between, it is read once more.
      if (!isSecond && version !== undefined && version !== wait.activity?.version) continue;
      if (kind !== 'excerpt') this.#known = outline;
      const loading = this.#driver.network.has('request') || wait.has('parsing');
      return { kind, text, loading, folded, ...(await this.glance(call)) };
    }
  }

  /** The last view never reached the reader, so the next one must show the whole page. */
  forget(): void {
    this.#known = undefined;
  }

  async glance(call: Call): Promise<PageSummary> {
    const summary = await this.#driver.main.invoke(call, 'summary');
    return summary === DETACHED ? { title: '', status: 0, messages: [] } : this.#redactor.data(summary);
  }

  hasShown(ref: string): boolean {
    return this.#shown.has(ref);
  }

  /** Whether some line has all these words. */
  async shows(call: Call, words: string): Promise<boolean> {
    return matching((await this.#read(call)).all, words).length > 0;
  }

  /** Whether a secret stands anywhere but in a password field, where a picture would show it. */
  async showsSecret(call: Call): Promise<boolean> {
    const { all } = await this.#read(call);
    return all.some(({ line }) => !line.flags?.includes('type=password') && lineText(line).includes(MASK));
  }

  /** The element that the reader saw under this ref, or its redrawn self. Anything else is `stale_ref`. */
  async resolveRef(call: Call, ref: string, action: Action): Promise<ResolvedRef> {
    let resolved = await this.#verifyRef(call, ref, action);
    for (let tries = 0; resolved === 'gone' && tries < REDRAWS_FOLLOWED; tries++) {
      const before = this.#shown.get(ref)?.handle;
      await this.#read(call);
      if (this.#shown.get(ref)?.handle === before) break;
      resolved = await this.#verifyRef(call, ref, action);
    }
    if (typeof resolved !== 'string') return resolved;
    throw new EngramResolutionError('stale_ref', `${ref} ${WHY_STALE[resolved]}`, {
      remedy: 'Nothing was done. Look at the page again.',
      facts: { ref },
    });
  }

  async #verifyRef(call: Call, ref: string, action: Action): Promise<ResolvedRef | keyof typeof WHY_STALE> {
    const shown = this.#shown.get(ref);
    if (!shown) return 'unknown';
    const element =
      shown.context && (await shown.scope.frame.invoke(call, 'verifyRef', shown.handle, shown.context, action));
    if (!element || element === DETACHED) return 'gone';
    if (typeof element === 'string') return element;
    const frames: ElementIdentity[] = [];
    for (let { via } = shown.scope; via; via = via.scope.via) {
      const inspected = await via.scope.frame.invoke(call, 'inspect', [via.iframe], []);
      if (inspected === DETACHED || !inspected[0]) return 'hidden';
      frames.unshift(inspected[0]);
    }
    return { element, frames };
  }

  async #read(call: Call): Promise<NumberedOutline> {
    const options = { redactor: this.#redactor, sentences: true };
    const { body, timeOrigin } = await readInteractive(call, this.#driver, options);
    const outline = numbered(buildOutline(body));
    const { all } = outline;
    if (timeOrigin !== this.#timeOrigin || this.#refOf.size > MOST_HANDLES) {
      this.#timeOrigin = timeOrigin;
      this.#refOf.clear();
      this.#shown.clear();
      this.#latest = this.#known = undefined;
    }
    const elements = all.flatMap(({ line }) => (line.handle === undefined ? [] : line));
    for (const line of elements) line.ref = this.#refOf.get(line.handle as Handle);
    await this.#followRedraws(call, redrawn(this.#latest?.all ?? [], all));
    for (const line of elements) {
      line.ref ??= this.#refOf.get(line.handle as Handle) ?? this.#refs.next();
      this.#refOf.set(line.handle as Handle, line.ref);
    }
    this.#latest = outline;
    return outline;
  }

  /** Moves each ref to the node that replaced its element. One that is only hidden has not been replaced. */
  async #followRedraws(call: Call, pairs: [now: Line, was: Line][]): Promise<void> {
    for (const [frame, here] of byFrame(pairs, ([now]) => now.origin?.scope.frame)) {
      const handles = here.map(([, was]) => was.handle as Handle);
      const there = await frame.invoke(call, 'areAttached', handles);
      for (const [index, [now, was]] of here.entries()) {
        if (there === DETACHED || there[index] || !was.ref) continue;
        now.ref = was.ref;
        this.#refOf.delete(was.handle as Handle);
        Object.assign(this.#shown.get(was.ref) ?? {}, { handle: now.handle });
      }
    }
  }

  #render(outline: NumberedOutline, { maxChars, changes, find, from }: ViewOptions): Rendering & Pick<View, 'kind'> {
    if (find) return { kind: 'excerpt', ...search(outline, find, from ?? 1, maxChars) };
    if (from) return { kind: 'excerpt', ...linesFrom(outline, from, maxChars) };
    const diff = changes && this.#known ? changesBetween(this.#known, outline, maxChars) : undefined;
    return diff ? { kind: 'changes', ...diff } : { kind: 'page', ...fold(outline.lines, { maxChars }) };
  }

  /** Records which refs the reader has now been given. Gives those whose surroundings the reader knows. */
  #markShown({ all }: NumberedOutline, shown: NestedLine[], isUpToDate: boolean): string[] {
    const inText = new Set(shown.map(({ line }) => line.ref));
    const earlier = new Set(isUpToDate ? [...this.#shown.keys()].slice(-MOST_RECAPTURED) : []);
    return all.flatMap(({ line: { ref, handle, origin } }) => {
      if (!ref || handle === undefined || !origin || !(inText.has(ref) || earlier.has(ref))) return [];
      const { context } = this.#shown.get(ref) ?? {};
      if (inText.has(ref)) this.#shown.delete(ref);
      this.#shown.set(ref, { scope: origin.scope, handle, context });
      return ref;
    });
  }

  /** Records what surrounds each element, for `verifyRef` to compare. Gives the main frame's version at that time. */
  async #captureContexts(call: Call, refs: string[]): Promise<number | undefined> {
    let version: number | undefined;
    const shown = refs.map((ref) => this.#shown.get(ref) as ShownElement);
    for (const [frame, here] of byFrame(shown, ({ scope }) => scope.frame)) {
      const handles = here.map(({ handle }) => handle);
      const answer = await frame.invoke(call, 'contexts', handles);
      if (answer === DETACHED) continue;
      for (const [index, each] of here.entries()) each.context = answer.taken[index] ?? each.context;
      if (frame === this.#driver.main) version = answer.version;
    }
    return version;
  }
}
