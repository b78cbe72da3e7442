// What one client receives: the browser's messages in order, without those about targets that it may not see.
import type { Protocol } from 'devtools-protocol';
import { bodyOf, contentOf, type Envelope, writeEnvelope } from '../protocol/envelope.js';
import type { RawSession } from '../protocol/raw-sessions.js';
import type { TargetScope } from './scope.js';
import { Sequence } from './sequence.js';

type ViewAttachment = Protocol.Target.AttachedToTargetEvent;
type TargetEvent = Partial<ViewAttachment> & { targetId?: string };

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
  readonly #socket: ClientSocket;
  readonly #info: ClientInfo;
  readonly #order: Sequence;
  /** The sessions that the client knows of. That of a browser has no target. */
  readonly #sessions = new Map<string, { targetId?: string; parent?: string }>();
  /** Held back while Chrome attaches to the tabs that exist, so that the lent one can go first. */
  #buffered: string[] | undefined;

  constructor(raw: RawSession, scope: TargetScope, socket: ClientSocket, root: string, info: ClientInfo) {
    this.root = root;
    this.#info = info;
    this.#raw = raw;
    this.#scope = scope;
    this.#socket = socket;
    this.#order = new Sequence(() => socket.end());
    this.#sessions.set(root, { targetId: info.targetId });
  }

  session(sessionId: string): { targetId?: string } | undefined {
    return this.#sessions.get(sessionId);
  }

  event(event: Envelope): void {
    this.#order.push(() => (event.method?.startsWith('Target.') ? this.#targetEvent(event) : this.#forward(event)));
  }

  reply(replyTo: ReplyTo, body: string): void {
    this.#order.push(() => this.#write({ ...replyTo, body }));
  }

  replyWithTargets(replyTo: ReplyTo, body: string): void {
    this.#order.push(async () => {
      const { result } = contentOf<{ result: Protocol.Target.GetTargetsResponse }>(body);
      if (!result) return this.#write({ ...replyTo, body });
      const targetInfos = await this.#scope.select(result.targetInfos);
      // Chromedriver numbers its windows from the start of this list, but begins in the one at the end.
      if (this.#info.isChromedriver && targetInfos.length > 1) targetInfos.push(...targetInfos.slice(0, 1));
      this.#write({ ...replyTo, body: bodyOf({ result: { targetInfos } }) });
    });
  }

  /** Buffers messages until `flush`. */
  buffer(): void {
    this.#order.push(() => {
      this.#buffered ??= [];
    });
  }

  flush(): void {
    this.#order.push(() => {
      for (const text of this.#buffered ?? []) this.#socket.write(text);
      this.#buffered = undefined;
    });
  }

  /** Disconnects the client after the messages that are queued for it. */
  end(): void {
    this.flush();
    this.#order.push(() => this.#socket.end());
  }

  #targetEvent(event: Envelope): void | Promise<void> {
    const { params = {} } = contentOf<{ params: TargetEvent }>(event.body);
    const { sessionId, targetInfo, targetId = targetInfo?.targetId } = params;
    if (event.method === 'Target.attachedToTarget') return this.#attached(event, params as ViewAttachment);
    if (sessionId !== undefined) {
      if (this.#sessions.has(sessionId)) this.#forward(event);
      if (event.method === 'Target.detachedFromTarget') this.#forget(sessionId);
    } else if (targetId === undefined || this.#scope.has(targetId)) {
      this.#forward(event);
    } else if (targetInfo) {
      return this.#scope.shows(targetInfo).then((shown) => (shown ? this.#forward(event) : undefined));
    }
  }

  async #attached(event: Envelope, attached: ViewAttachment): Promise<void> {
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
  #resumeAndDetach(parent: string, { sessionId, waitingForDebugger }: ViewAttachment): void {
    const detach = (): void => this.#raw.send(parent, 'Target.detachFromTarget', { sessionId }, () => {});
    if (waitingForDebugger) this.#raw.send(sessionId, 'Runtime.runIfWaitingForDebugger', {}, detach);
    else detach();
  }

  #forget(sessionId: string): void {
    this.#sessions.delete(sessionId);
    for (const [id, { parent }] of this.#sessions) if (parent === sessionId) this.#forget(id);
    if (sessionId === this.root) this.#socket.end();
  }

  #forward(event: Envelope): void {
    if (this.#sessions.has(event.sessionId ?? '')) this.#write(this.#scope.cookies.event(event));
  }

  #write(message: Envelope, first = false): void {
    const text = writeEnvelope(message.sessionId === this.root ? { ...message, sessionId: undefined } : message);
    if (this.#buffered && !first) this.#buffered.push(text);
    else this.#socket.write(text);
  }
}
