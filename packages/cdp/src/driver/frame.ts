// One frame, and calls into the runtime in its isolated world.

import { Call, EngramError } from '@engram/base';
import { DETACHED, type Detached, type Frame, type PageMethod, type PageResult } from '@engram/dom';
import { Condition, runtimeFailed } from '@engram/dom/driver';
import type { PageApi } from '@engram/injected';
import { type Handle, TIMEOUTS } from '@engram/protocol';
import type { Protocol } from 'devtools-protocol';
import { isContextLost } from '../protocol/errors.js';
import type { Session } from '../protocol/session.js';
import type { FrameContext, World } from './frame-context.js';
import { listenerDistance } from './listeners.js';
import { openClosedRoots } from './shadow-roots.js';
import { type UploadHost, upload } from './uploads.js';
import { SCRIPTS, WORLD } from './world.js';

/** What a frame needs of its page. */
export interface FrameHost extends UploadHost {
  readonly session: Session;
  frame(id: string): CdpFrame | undefined;
  /** Throws if the file may not be uploaded. */
  checkFile(path: string): void;
}

export class CdpFrame implements Frame, FrameContext {
  readonly id: string;
  readonly parent: CdpFrame | undefined;
  readonly children = new Set<CdpFrame>();
  readonly host: FrameHost;
  /** The session of the process that holds its document. */
  session: Session;
  committedUrl = '';
  detached = false;
  deliveries = 0;

  readonly #changed = new Condition();
  #world: World | undefined;
  /** The child behind each `iframe` element of the current document. */
  #shown = new Map<Handle, string>();

  constructor(id: string, parent: CdpFrame | undefined, session: Session, host: FrameHost) {
    this.id = id;
    this.parent = parent;
    this.session = session;
    this.host = host;
    parent?.children.add(this);
  }

  /** A frame with no URL of its own has its parent's origin. */
  get url(): string {
    return this.parent && /^(?:about:|$)/.test(this.committedUrl) ? this.parent.url : this.committedUrl;
  }

  get hasChildren(): boolean {
    return this.children.size > 0;
  }

  get world(): World | undefined {
    return this.#world;
  }

  set world(world: World | undefined) {
    this.#world = world;
    this.#shown = new Map();
    this.#changed.notify();
  }

  detach(): void {
    this.detached = true;
    this.parent?.children.delete(this);
    this.world = undefined;
  }

  async invoke<M extends PageMethod>(
    call: Call,
    method: M,
    ...args: Parameters<PageApi[M]>
  ): Promise<PageResult<M> | Detached> {
    // The browser compiles each argument of a function call as a script of its own, and reads JSON text fastest.
    const expression = `${WORLD}.call("${method}", ${JSON.stringify(JSON.stringify(args))})`;
    const result = await this.#inWorld(call, ({ session, uniqueId: uniqueContextId }) =>
      session.send('Runtime.evaluate', { expression, uniqueContextId, awaitPromise: true }),
    );
    return result === DETACHED ? DETACHED : result.value && JSON.parse(result.value);
  }

  disarmGuard(): void {
    if (this.#world)
      Call.run('disarmGuard', { timeoutMs: TIMEOUTS.frameSetUp }, (call) => this.invoke(call, 'disarmGuard')).catch(
        () => {},
      );
  }

  async child(call: Call, iframe: Handle): Promise<Frame | undefined> {
    const shown = this.#shown;
    const known = this.host.frame(shown.get(iframe) ?? '');
    if (known) return known;
    const described = await this.withNode(call, iframe, (objectId, session) =>
      session.send('DOM.describeNode', { objectId }),
    );
    const id = described?.node.frameId;
    if (id) shown.set(iframe, id);
    return this.host.frame(id ?? '');
  }

  pierceClosedRoots(call: Call): Promise<boolean> {
    return openClosedRoots(call, this);
  }

  listens(call: Call, element: Handle, events: readonly string[]): ReturnType<Frame['listens']> {
    return listenerDistance(call, this, element, events);
  }

  async upload(call: Call, input: Handle | (() => Promise<void>), paths: readonly string[]): Promise<boolean> {
    for (const path of paths) this.host.checkFile(path);
    return upload(call, this, this.host, input, paths);
  }

  run(
    call: Call,
    source: string,
    args: Protocol.Runtime.CallArgument[],
    options: Partial<Protocol.Runtime.CallFunctionOnRequest> = {},
  ): Promise<Protocol.Runtime.RemoteObject | Detached> {
    return this.#inWorld(call, ({ session, uniqueId: uniqueContextId }) =>
      session.send('Runtime.callFunctionOn', {
        functionDeclaration: source,
        uniqueContextId,
        arguments: [{ value: WORLD }, ...args],
        ...options,
      }),
    );
  }

  async #inWorld(
    call: Call,
    send: (world: World) => Promise<Protocol.Runtime.EvaluateResponse>,
  ): Promise<Protocol.Runtime.RemoteObject | Detached> {
    call.check();
    const world = this.#world ?? (await this.#nextWorld(call));
    if (!world) return DETACHED;
    let reply = await this.unlessLost(call, send(world));
    if (reply !== DETACHED && reply.exceptionDetails && (await this.#addRuntime(call, world)))
      reply = await this.unlessLost(call, send(world));
    if (reply === DETACHED) {
      if (this.#world === world && world.session.ended) this.world = undefined;
      return DETACHED;
    }
    if (!reply.exceptionDetails) return reply.result;
    throw runtimeFailed(
      reply.exceptionDetails.exception?.description?.split('\n')[0] ?? reply.exceptionDetails.text,
      'This is a fault in Engram. Please report it, with the page if you can.',
    );
  }

  async withNode<T>(
    call: Call,
    handle: Handle,
    use: (objectId: string, session: Session) => Promise<T>,
  ): Promise<T | undefined> {
    const node = await this.run(call, 'function (world, handle) { return globalThis[world].nodes.get(handle); }', [
      { value: handle },
    ]);
    const session = this.#world?.session;
    if (node === DETACHED || !node.objectId || !session) return undefined;
    const result = await this.unlessLost(call, use(node.objectId, session));
    session.send('Runtime.releaseObject', { objectId: node.objectId }).catch(() => {});
    return result === DETACHED ? undefined : result;
  }

  async unlessLost<T>(call: Call, work: Promise<T>): Promise<T | Detached> {
    try {
      return await call.race(work);
    } catch (error) {
      if (this.host.session.ended) throw this.host.session.ended;
      const childEnded =
        error instanceof EngramError && (error.code === 'page_closed' || error.code === 'page_crashed');
      if (childEnded || isContextLost(error)) return DETACHED;
      throw error;
    }
  }

  /** A frame's initial empty document gets no injected scripts, so this adds the runtime. Returns whether to retry. */
  async #addRuntime(call: Call, { session, uniqueId: uniqueContextId }: World): Promise<boolean> {
    const expression = `globalThis.${WORLD} ? false : (() => { ${SCRIPTS.runtime}; return true; })()`;
    const reply = await this.unlessLost(call, session.send('Runtime.evaluate', { expression, uniqueContextId }));
    return reply === DETACHED || reply.result.value === true;
  }

  async #nextWorld(call: Call): Promise<World | undefined> {
    const { session } = this.host;
    const ready = (): boolean => this.#world !== undefined || this.detached || session.ended !== undefined;
    // A document that has run no script has no world until one is asked for.
    if (!(await this.#changed.until(call, ready, 30))) {
      this.session.send('Page.createIsolatedWorld', { frameId: this.id, worldName: WORLD }).catch(() => {});
      await this.#changed.until(call, ready, this.parent ? TIMEOUTS.frame : TIMEOUTS.navigationStart);
    }
    if (session.ended) throw session.ended;
    return this.#world;
  }
}
