// The port's `Frame`, over CDP.
import { Call } from '@engram/base';
import {
  DETACHED,
  type Detached,
  type Frame,
  type ListenerDistance,
  type PageArgs,
  type PageMethod,
  type PageResult,
} from '@engram/dom';
import { type Handle, TIMEOUTS } from '@engram/protocol';
import type { Session } from '../protocol/session.js';
import { FrameContext } from './frame-context.js';
import { listenerDistance } from './listeners.js';
import { mayHaveUnseenRoots, pierceClosedRoots } from './shadow-roots.js';
import { type UploadHost, upload } from './uploads.js';
import { runtimeCall, WORLD } from './world.js';

export interface FrameHost extends UploadHost {
  frame(id: string): CdpFrame | undefined;
  onDelivery(frame: CdpFrame): void;
}

export class CdpFrame extends FrameContext implements Frame {
  deliveries = 0;
  readonly #host: FrameHost;

  constructor(id: string, parent: CdpFrame | undefined, session: Session, host: FrameHost) {
    super(id, parent, session);
    this.#host = host;
  }

  async invoke<M extends PageMethod>(call: Call, method: M, ...args: PageArgs<M>): Promise<PageResult<M> | Detached> {
    const result = await this.evaluate(call, `${WORLD}.${runtimeCall(method, args)}`, { awaitPromise: true });
    return result === DETACHED ? DETACHED : result.value && JSON.parse(result.value);
  }

  disarmGuard(): void {
    const options = { timeoutMs: TIMEOUTS.frameSetUp };
    if (this.world) Call.run('disarmGuard', options, (call) => this.invoke(call, 'disarmGuard')).catch(() => {});
  }

  async child(call: Call, iframe: Handle): Promise<Frame | undefined> {
    const childIds = this.world?.childIds;
    const known = this.#host.frame(childIds?.get(iframe) ?? '');
    if (known) return known;
    const described = await this.withNode(call, iframe, (objectId, session) =>
      session.send('DOM.describeNode', { objectId }),
    );
    const id = described?.node.frameId;
    if (id) childIds?.set(iframe, id);
    return this.#host.frame(id ?? '');
  }

  pierceClosedRoots(call: Call): Promise<boolean> {
    return pierceClosedRoots(call, this);
  }

  mayHaveUnseenRoots(call: Call): Promise<boolean> {
    return mayHaveUnseenRoots(call, this);
  }

  listens(call: Call, element: Handle, events: readonly string[]): Promise<ListenerDistance> {
    return listenerDistance(call, this, element, events);
  }

  upload(call: Call, input: Handle | (() => Promise<void>), paths: readonly string[]): Promise<boolean> {
    this.#host.onDelivery(this);
    return upload(call, this, this.#host, input, paths);
  }
}
