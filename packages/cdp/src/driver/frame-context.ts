// One frame's place in the tree, and calls into the runtime's isolated world in its current document.
import { type Call, EngramError } from '@engram/base';
import { DETACHED, type Detached } from '@engram/dom';
import { Condition, runtimeFailed } from '@engram/dom/driver';
import { type Handle, TIMEOUTS } from '@engram/protocol';
import type { Protocol } from 'devtools-protocol';
import { isContextLost } from '../protocol/errors.js';
import type { Session } from '../protocol/session.js';
import { SCRIPTS, WORLD } from './world.js';

/** The runtime's isolated world in one document. */
interface World {
  session: Session;
  id: number;
  uniqueId: string;
  /** The id of the frame behind each `iframe` element. */
  childIds: Map<Handle, string>;
}

export class FrameContext {
  readonly id: string;
  readonly parent: FrameContext | undefined;
  readonly children = new Set<FrameContext>();
  /** The session of the process that holds its document. */
  session: Session;
  committedUrl = '';

  readonly #pageSession: Session;
  readonly #changed = new Condition();
  #world: World | undefined;
  #isDetached = false;

  constructor(id: string, parent: FrameContext | undefined, session: Session) {
    this.id = id;
    this.parent = parent;
    this.session = session;
    this.#pageSession = parent ? parent.#pageSession : session;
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
    this.#changed.notify();
  }

  detach(): void {
    this.#isDetached = true;
    this.parent?.children.delete(this);
    this.world = undefined;
  }

  evaluate(
    call: Call,
    expression: string,
    options?: Partial<Protocol.Runtime.EvaluateRequest>,
  ): Promise<Protocol.Runtime.RemoteObject | Detached> {
    return this.inWorld(call, ({ session, uniqueId }) =>
      session.send('Runtime.evaluate', { expression, uniqueContextId: uniqueId, ...options }),
    );
  }

  /** Runs `use` with the element's remote object id, and releases that afterwards. */
  async withNode<T>(
    call: Call,
    handle: Handle,
    use: (objectId: string, session: Session) => Promise<T>,
  ): Promise<T | undefined> {
    const node = await this.evaluate(call, `${WORLD}.nodes.get(${JSON.stringify(handle)})`);
    const session = this.#world?.session;
    if (node === DETACHED || !node.objectId || !session) return undefined;
    const result = await this.unlessDetached(call, use(node.objectId, session));
    void session.sendMayFail('Runtime.releaseObject', { objectId: node.objectId });
    return result === DETACHED ? undefined : result;
  }

  /** Gives `DETACHED` if the frame's context or process goes away. Throws if the whole page does. */
  async unlessDetached<T>(call: Call, work: Promise<T>): Promise<T | Detached> {
    try {
      return await call.race(work);
    } catch (error) {
      if (this.#pageSession.ended) throw this.#pageSession.ended;
      const hasEnded = error instanceof EngramError && (error.code === 'page_closed' || error.code === 'page_crashed');
      if (hasEnded || isContextLost(error)) return DETACHED;
      throw error;
    }
  }

  /** Sends a command that runs script in the world, once there is one. */
  async inWorld(
    call: Call,
    send: (world: World) => Promise<Protocol.Runtime.EvaluateResponse>,
  ): Promise<Protocol.Runtime.RemoteObject | Detached> {
    call.check();
    const world = this.#world ?? (await this.#nextWorld(call));
    if (!world) return DETACHED;
    let reply = await this.unlessDetached(call, send(world));
    if (reply !== DETACHED && reply.exceptionDetails && (await this.#addRuntime(call, world)))
      reply = await this.unlessDetached(call, send(world));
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

  /** A frame's initial empty document gets no injected scripts, so this adds the runtime. Returns whether to retry. */
  async #addRuntime(call: Call, { session, uniqueId: uniqueContextId }: World): Promise<boolean> {
    const expression = `globalThis.${WORLD} ? false : (() => { ${SCRIPTS.runtime}; return true; })()`;
    const reply = await this.unlessDetached(call, session.send('Runtime.evaluate', { expression, uniqueContextId }));
    return reply === DETACHED || reply.result.value === true;
  }

  async #nextWorld(call: Call): Promise<World | undefined> {
    const session = this.#pageSession;
    const ready = (): boolean => this.#world !== undefined || this.#isDetached || session.ended !== undefined;
    if (!(await this.#changed.until(call, ready, TIMEOUTS.isolatedWorld))) {
      void this.session.sendMayFail('Page.createIsolatedWorld', { frameId: this.id, worldName: WORLD });
      await this.#changed.until(call, ready, this.parent ? TIMEOUTS.frame : TIMEOUTS.navigationStart);
    }
    if (session.ended) throw session.ended;
    return this.#world;
  }
}
