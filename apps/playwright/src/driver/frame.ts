// One frame, and calls into the runtime in it.
import { Call, withTimeout } from '@engram/base';
import {
  DETACHED,
  type Detached,
  type Frame,
  type ListenerDistance,
  type PageArgs,
  type PageEvent,
  type PageMethod,
  type PageResult,
} from '@engram/dom';
import { checkFileCount, chooserOpenedBy, runtimeFailed } from '@engram/dom/driver';
import type { ElementMark, MarkStatus } from '@engram/injected';
import { type Handle, TIMEOUTS } from '@engram/protocol';
import type { ElementHandle, FileChooser, Frame as Native } from 'playwright-core';
import type { Reply } from '../page/index.js';
import type { Requests } from './requests.js';
import { companionCall, RUNTIME } from './scripts.js';

/** What a frame needs of its page. */
export interface PlaywrightFrameHost {
  readonly requests: Requests;
  frameFor(native: Native): PlaywrightFrame;
  /** Throws if the page has closed or crashed. */
  checkAlive(): void;
  emit(event: PageEvent): void;
}

const MAX_CHILDREN = 100;

export class PlaywrightFrame implements Frame {
  readonly id: string;
  readonly native: Native;
  /** Where the guard is armed, as of the last reply. */
  mark: ElementMark | undefined;
  deliveries = 0;
  readonly #host: PlaywrightFrameHost;
  readonly #children = new Map<Handle, Native>();
  #hasAnswered = false;

  constructor(id: string, native: Native, host: PlaywrightFrameHost) {
    this.id = id;
    this.native = native;
    this.#host = host;
  }

  /** A frame with no URL of its own has its parent's origin. */
  get url(): string {
    const [url, parent] = [this.native.url(), this.native.parentFrame()];
    return parent && /^(?:about:|$)/.test(url) ? this.#host.frameFor(parent).url : url;
  }

  get hasChildren(): boolean {
    return this.native.childFrames().length > 0;
  }

  async invoke<M extends PageMethod>(call: Call, method: M, ...args: PageArgs<M>): Promise<PageResult<M> | Detached> {
    const text = await this.#call<string>(call, companionCall('invoke', method, JSON.stringify(args)));
    if (text === DETACHED) return DETACHED;
    const { json, failure, mark, requests }: Reply = JSON.parse(text);
    this.mark = mark;
    if (failure !== undefined) {
      throw runtimeFailed(
        failure,
        'The page may have replaced one of the browser’s own functions. Please report it, with the page if you can.',
      );
    }
    await this.#host.requests.awaitReports(call, requests);
    return json && JSON.parse(json);
  }

  disarmGuard(): void {
    const options = { timeoutMs: TIMEOUTS.frameSetUp };
    Call.run('disarmGuard', options, (call) => this.invoke(call, 'disarmGuard')).catch(() => {});
  }

  async child(call: Call, iframe: Handle): Promise<Frame | undefined> {
    const known = this.#children.get(iframe);
    const native =
      known?.isDetached() === false ? known : await this.withNode(call, iframe, (node) => node.contentFrame());
    // A lazy or slow frame has no document yet, and Playwright would wait for one.
    if (!native || native.url() === '') return undefined;
    if (this.#children.size > MAX_CHILDREN) this.#children.clear();
    this.#children.set(iframe, native);
    return this.#host.frameFor(native);
  }

  async pierceClosedRoots(call: Call): Promise<boolean | undefined> {
    const fresh = await this.#call<boolean | null>(call, companionCall('pierceClosedRoots'));
    return fresh === DETACHED ? false : (fresh ?? undefined);
  }

  async listens(call: Call, element: Handle, events: readonly string[]): Promise<ListenerDistance> {
    const distance = await this.#call<ListenerDistance>(call, companionCall('listens', element, events));
    return distance === DETACHED ? 'none' : distance;
  }

  async upload(call: Call, input: Handle | (() => Promise<void>), paths: readonly string[]): Promise<boolean> {
    const options = { timeout: 0, signal: call.signal };
    this.#host.emit({ kind: 'input', frame: this });
    if (typeof input === 'number') {
      checkFileCount(paths, (await this.withNode(call, input, (node) => node.getAttribute('multiple'))) !== null);
      return (await this.withNode(call, input, (node) => node.setInputFiles(paths, options).then(() => true))) ?? false;
    }
    const page = this.native.page();
    const chooser = await chooserOpenedBy<FileChooser>(call, input, (onChooser) => {
      page.on('filechooser', onChooser);
      return () => page.off('filechooser', onChooser);
    });
    if (!chooser) return false;
    checkFileCount(paths, chooser.isMultiple());
    await call.race(chooser.setFiles(paths, options));
    return true;
  }

  async markStatus(call: Call, { selector }: ElementMark): Promise<MarkStatus> {
    const status = await this.#call<MarkStatus>(call, companionCall('markStatus', selector));
    return status === DETACHED ? 'unknown' : status;
  }

  /** `undefined` if the element has gone. */
  async withNode<T>(call: Call, handle: Handle, use: (node: ElementHandle) => Promise<T>): Promise<T | undefined> {
    const held = await this.unlessDetached(call, this.native.evaluateHandle(companionCall('node', handle)));
    if (held === DETACHED) return undefined;
    const node = held.asElement();
    const result = node ? await this.unlessDetached(call, use(node)) : DETACHED;
    held.dispose().catch(() => {});
    return result === DETACHED ? undefined : result;
  }

  /** Playwright rejects calls on a document that has gone, which becomes `DETACHED`. A closed or crashed page throws. */
  async unlessDetached<T>(call: Call, work: Promise<T>): Promise<T | Detached> {
    const result = await call.race(work.catch((): Detached => DETACHED));
    if (result === DETACHED) this.#host.checkAlive();
    return result;
  }

  async #call<T>(call: Call, expression: string): Promise<T | Detached> {
    call.check();
    const first = await this.#evaluate<T | undefined>(call, expression);
    // The document was there before the page was wrapped, or is a popup's first.
    return first === undefined ? this.#evaluate(call, `${RUNTIME}\n${expression}`) : first;
  }

  async #evaluate<T>(call: Call, expression: string): Promise<T | Detached> {
    const work = this.native.evaluate<T>(expression);
    if (this.#hasAnswered || !this.native.parentFrame()) return this.unlessDetached(call, work);
    const result = await this.unlessDetached(call, withTimeout(work, TIMEOUTS.frame, DETACHED));
    this.#hasAnswered = result !== DETACHED;
    return result;
  }
}
