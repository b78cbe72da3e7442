// What one client hears: the browser's messages in their order, without those about targets that it may not see.
import type { Protocol } from 'devtools-protocol';
import { bodyOf, contentOf, type Envelope, writeEnvelope } from '../protocol/envelope.js';
import type { RawSession } from '../protocol/raw-sessions.js';
import type { TargetScope } from './scope.js';
import { Sequence } from './sequence.js';

type TargetEvent = Partial<Protocol.Target.AttachedToTargetEvent> & { targetId?: string };

/** Where a reply goes: the id that the client chose, and the session that it sent the command on. */
export type ReplyTo = { id: number; sessionId: string };

export interface ClientSocket {
  write(text: string): void;
  /** Disconnects the client, after what has been written. */
  end(): void;
}

export interface ClientInfo {
  /** The target that it talks to, if not the browser. */
  targetId: string | undefined;
  isChromedriver: boolean;
}

export class ClientView {
  /** The session that the client means when it names none. */
  readonly root: string;

  readonly #raw: RawSession;
  readonly #scope: TargetScope;
  readonly #outlet: ClientSocket;
  readonly #visitor: ClientInfo;
  readonly #order: Sequence;
  /** The sessions that the client knows of. That of a browser has no target. */
  readonly #sessions = new Map<string, { targetId?: string; parent?: string }>();
  /** Held back while Chrome attaches to the tabs that exist, so that the lent one can go first. */
  #gathered: string[] | undefined;

  constructor(raw: RawSession, scope: TargetScope, outlet: ClientSocket, root: string, visitor: ClientInfo) {
    this.root = root;
    this.#visitor = visitor;
    this.#raw = raw;
    this.#scope = scope;
    this.#outlet = outlet;
    this.#order = new Sequence(() => outlet.end());
    this.#sessions.set(root, { targetId: visitor.targetId });
  }

  session(sessionId: string): { targetId?: string } | undefined {
    return this.#sessions.get(sessionId);
  }

  event(event: Envelope): void {
    this.#order.push(() => (event.method?.startsWith('Target.') ? this.#targetEvent(event) : this.#pass(event)));
  }

  reply(address: ReplyTo, body: string): void {
    this.#order.push(() => this.#write({ ...address, body }));
  }

  replyWithTargets(address: ReplyTo, body: string): void {
    this.#order.push(async () => {
      const { result } = contentOf<{ result: Protocol.Target.GetTargetsResponse }>(body);
      if (!result) return this.#write({ ...address, body });
      const targetInfos = await this.#scope.select(result.targetInfos);
      // Chromedriver numbers its windows from the start of this list, but begins in the one at the end.
      if (this.#visitor.isChromedriver && targetInfos.length > 1) targetInfos.push(...targetInfos.slice(0, 1));
      this.#write({ ...address, body: bodyOf({ result: { targetInfos } }) });
    });
  }

  /** Holds back what the client hears until `release`. */
  gather(): void {
    this.#order.push(() => {
      this.#gathered ??= [];
    });
  }

  release(): void {
    this.#order.push(() => {
      for (const text of this.#gathered ?? []) this.#outlet.write(text);
      this.#gathered = undefined;
    });
  }

  /** Disconnects the client once it has heard everything so far. */
  end(): void {
    this.release();
    this.#order.push(() => this.#outlet.end());
  }

  #targetEvent(event: Envelope): void | Promise<void> {
    const { params = {} } = contentOf<{ params: TargetEvent }>(event.body);
    const { sessionId, targetInfo, targetId = targetInfo?.targetId } = params;
    if (event.method === 'Target.attachedToTarget') {
      return this.#attached(event, params as Protocol.Target.AttachedToTargetEvent);
    }
    if (sessionId !== undefined) {
      if (this.#sessions.has(sessionId)) this.#pass(event);
      if (event.method === 'Target.detachedFromTarget') this.#forget(sessionId);
    } else if (targetId === undefined || this.#scope.has(targetId)) {
      this.#pass(event);
    } else if (targetInfo) {
      return this.#scope.shows(targetInfo).then((shown) => (shown ? this.#pass(event) : undefined));
    }
  }

  async #attached(event: Envelope, attached: Protocol.Target.AttachedToTargetEvent): Promise<void> {
    const { sessionId, targetInfo } = attached;
    const { targetId, type } = targetInfo;
    const parent = event.sessionId ?? '';
    const above = this.#sessions.get(parent);
    if (!above) return;
    // What attaches beneath a target is a part of it.
    if (above.targetId !== undefined) this.#scope.add(targetId);
    if (!(await this.#scope.shows(targetInfo))) return this.#resumeAndDetach(parent, attached);
    this.#sessions.set(sessionId, { targetId: type === 'browser' ? undefined : targetId, parent });
    this.#write(event, above.targetId === undefined && this.#scope.isLent(targetId));
  }

  /** Detaching alone would leave the target paused for a client that has never heard of it. */
  #resumeAndDetach(parent: string, { sessionId, waitingForDebugger }: Protocol.Target.AttachedToTargetEvent): void {
    const detach = (): void => this.#raw.send(parent, 'Target.detachFromTarget', { sessionId }, () => {});
    if (waitingForDebugger) this.#raw.send(sessionId, 'Runtime.runIfWaitingForDebugger', {}, detach);
    else detach();
  }

  #forget(sessionId: string): void {
    this.#sessions.delete(sessionId);
    for (const [id, { parent }] of this.#sessions) if (parent === sessionId) this.#forget(id);
    if (sessionId === this.root) this.#outlet.end();
  }

  #pass(event: Envelope): void {
    if (this.#sessions.has(event.sessionId ?? '')) this.#write(this.#scope.cookies.event(event));
  }

  #write(message: Envelope, first = false): void {
    const text = writeEnvelope(message.sessionId === this.root ? { ...message, sessionId: undefined } : message);
    if (this.#gathered && !first) this.#gathered.push(text);
    else this.#outlet.write(text);
  }
}
