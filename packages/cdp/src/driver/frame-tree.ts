// Keeps a page's frames in step with the browser, across the processes that hold them.
import type { Protocol } from 'devtools-protocol';
import type { Session } from '../protocol/session.js';
import { CdpFrame, type FrameHost } from './frame.js';
import type { FrameContext } from './frame-context.js';
import { addScript, DELIVERED, SCRIPTS, WORLD } from './world.js';

export class FrameTree implements FrameHost {
  /** One for each process that holds some of the page's frames. */
  readonly sessions = new Set<Session>();
  readonly local: boolean;
  readonly checkFile: FrameHost['checkFile'];
  readonly main: CdpFrame;
  /** Called when input reaches a frame. */
  onDelivery: (frame: CdpFrame) => void = () => {};

  readonly #all = new Map<string, CdpFrame>();

  /** A page's main frame has the id of its target. */
  constructor(session: Session, targetId: string, local: boolean, checkFile: FrameHost['checkFile']) {
    this.local = local;
    this.checkFile = checkFile;
    this.main = new CdpFrame(targetId, undefined, session, this);
    this.#all.set(targetId, this.main);
    session.onEnd(() => {
      for (const frame of this.#all.values()) frame.world = undefined;
    });
  }

  get urls(): string[] {
    return [...this.#all.values()].map(({ url }) => url);
  }

  get all(): CdpFrame[] {
    return [...this.#all.values()];
  }

  frame(id: string): CdpFrame | undefined {
    return this.#all.get(id);
  }

  withWorld(session: Session, contextId: number): CdpFrame | undefined {
    return [...this.#all.values()].find(({ world }) => world?.session === session && world.id === contextId);
  }

  /** Takes over a frame that has moved to a process of its own. */
  adopt(session: Session, { targetId, parentFrameId, url }: Protocol.Target.TargetInfo): void {
    const frame = this.#ensure(targetId, parentFrameId ?? this.main.id, session);
    for (const child of frame.children) this.#remove(child);
    Object.assign(frame, { session, world: undefined, committedUrl: url || frame.committedUrl });
    session.onEnd(() => {
      // It may be moving back into its parent's process. The two events can come in either order.
      if (frame.session === session)
        Object.assign(frame, { session: (frame.parent ?? this.main).session, world: undefined });
    });
  }

  /** Listens to a session, and sends its set-up without awaiting, as a paused target answers nothing. */
  listen(session: Session): Promise<unknown>[] {
    this.sessions.add(session);
    session.onEnd(() => this.sessions.delete(session));
    const early = new Map<string, Protocol.Runtime.ExecutionContextDescription>();
    const takeWorld = (context: Protocol.Runtime.ExecutionContextDescription): void => {
      const frame = this.#all.get(context.auxData?.frameId);
      if (!frame) early.set(context.auxData?.frameId, context);
      else if (frame.session === session || frame.session.ended)
        frame.world = { session, id: context.id, uniqueId: context.uniqueId, childIds: new Map() };
    };
    const dropWorlds = (test: (uniqueId: string) => boolean): void => {
      for (const frame of this.#all.values())
        if (frame.world?.session === session && test(frame.world.uniqueId)) frame.world = undefined;
    };

    session.on('Page.frameAttached', ({ frameId, parentFrameId }) => {
      this.#ensure(frameId, parentFrameId, session).session = session;
    });
    session.on('Page.frameDetached', ({ frameId, reason }) => {
      const frame = this.#all.get(frameId);
      if (frame && reason === 'remove') this.#remove(frame);
    });
    session.on('Page.frameNavigated', ({ frame: { id, parentId, url, urlFragment = '', unreachableUrl }, type }) => {
      const frame = parentId ? this.#ensure(id, parentId, session) : this.main;
      if (type === 'Navigation') for (const child of frame.children) this.#remove(child);
      Object.assign(frame, { session, committedUrl: unreachableUrl ?? url + urlFragment });
    });
    session.on('Page.navigatedWithinDocument', ({ frameId, url }) => {
      Object.assign(this.#all.get(frameId) ?? {}, { committedUrl: url });
    });
    session.on('Runtime.executionContextCreated', ({ context }) => context.name === WORLD && takeWorld(context));
    session.on('Runtime.executionContextDestroyed', ({ executionContextUniqueId }) =>
      dropWorlds((id) => id === executionContextUniqueId),
    );
    session.on('Runtime.executionContextsCleared', () => dropWorlds(() => true));
    session.on('Runtime.bindingCalled', ({ name, executionContextId }) => {
      const frame = name === DELIVERED ? this.withWorld(session, executionContextId) : undefined;
      if (!frame) return;
      frame.deliveries++;
      this.onDelivery(frame);
    });

    const addTree = (tree: Protocol.Page.FrameTree): void => {
      const { id, parentId, url, urlFragment = '' } = tree.frame;
      const frame = parentId ? this.#ensure(id, parentId, session) : this.#all.get(id);
      // A navigation that has been reported is newer than the tree.
      if (frame && !frame.committedUrl && url !== ':') frame.committedUrl = url + urlFragment;
      const context = early.get(id);
      if (context) takeWorld(context);
      tree.childFrames?.forEach(addTree);
    };
    return [
      session.send('Page.enable'),
      session.send('Page.getFrameTree').then(({ frameTree }) => addTree(frameTree)),
      session.send('Runtime.enable'),
      session.send('Runtime.addBinding', { name: DELIVERED, executionContextName: WORLD }),
      addScript(session, SCRIPTS.runtime, WORLD),
      addScript(session, SCRIPTS.probe),
    ];
  }

  #ensure(id: string, parentId: string, session: Session): CdpFrame {
    const frame = this.#all.get(id) ?? new CdpFrame(id, this.#all.get(parentId) ?? this.main, session, this);
    this.#all.set(id, frame);
    return frame;
  }

  #remove(frame: FrameContext): void {
    for (const child of frame.children) this.#remove(child);
    frame.detach();
    this.#all.delete(frame.id);
  }
}
