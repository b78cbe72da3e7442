// One client of a relay. It has a browser session of its own, to which its commands are filtered and forwarded.
import type { Connection } from '../protocol/connection.js';
import { bodyOf, contentOf } from '../protocol/envelope.js';
import { type RawSession, SESSION_GONE } from '../protocol/raw-sessions.js';
import { type ClientCommand, innermost, readCommand } from './command.js';
import type { Contexts } from './contexts.js';
import { CLEARS_COOKIES, READS_COOKIES } from './cookies.js';
import type { RelayOptions } from './options.js';
import type { TargetScope } from './scope.js';
import { Sequence } from './sequence.js';
import { type ClientInfo, type ClientSocket, ClientView, type ReplyTo } from './view.js';

/** What the clients of one relay share. */
export interface RelayState {
  connection: Connection;
  scope: TargetScope;
  contexts: Contexts;
  options: RelayOptions;
}

const ENDS_BROWSER = /^Browser\.(?:close$|crash)/;
const FAILED = -32000;
const DONE = bodyOf({ result: {} });
const NO_SUCH_TARGET = bodyOf({ error: { code: -32602, message: 'No target with given id found' } });

export class RelayClient {
  readonly #relay: RelayState;
  readonly #raw: RawSession;
  readonly #view: ClientView;
  readonly #socket: ClientSocket;
  readonly #order: Sequence;
  #leaving = false;

  private constructor(relay: RelayState, raw: RawSession, view: ClientView, socket: ClientSocket) {
    this.#relay = relay;
    this.#raw = raw;
    this.#view = view;
    this.#socket = socket;
    this.#order = new Sequence(() => socket.end());
  }

  static async open(relay: RelayState, info: ClientInfo, socket: ClientSocket): Promise<RelayClient> {
    const { targetId } = info;
    let view: ClientView | undefined;
    const raw = await relay.connection.openRawSession({
      event: (event) => view?.event(event),
      ended: () => socket.end(),
    });
    try {
      const { sessionId } =
        targetId === undefined
          ? raw
          : await raw.call(raw.sessionId, 'Target.attachToTarget', { targetId, flatten: true });
      view = new ClientView(raw, relay.scope, socket, sessionId, info);
      return new RelayClient(relay, raw, view, socket);
    } catch (error) {
      await raw.close();
      throw error;
    }
  }

  receive(text: string): void {
    this.#order.push(() => {
      if (this.#leaving) return;
      const command = readCommand(text);
      if ('error' in command) return this.#socket.write(JSON.stringify(command));
      const replyTo = { id: command.id, sessionId: command.sessionId ?? this.#view.root };
      const refuse = (error: unknown): void => this.#view.reply(replyTo, failure(error));
      try {
        return this.#admit(this.#relay.contexts.place(command), replyTo)?.catch(refuse);
      } catch (error) {
        return refuse(error);
      }
    });
  }

  /** Commands that are still held are dropped. */
  async close(): Promise<void> {
    this.#leaving = true;
    await this.#relay.options.onLeaving?.();
    await this.#raw.close();
  }

  /** Returns a promise only if it has to wait, so that most commands are forwarded as they arrive. */
  #admit(command: ClientCommand, replyTo: ReplyTo): void | Promise<void> {
    const { scope, options } = this.#relay;
    const { method, params } = command;
    const session = this.#view.session(replyTo.sessionId);
    if (!session) return this.#view.reply(replyTo, SESSION_GONE);

    const announce = (): void | Promise<void> => {
      const held = options.onCommand?.(method, params, session.targetId);
      return held ? Promise.resolve(held).then(() => this.#forward(command, replyTo)) : this.#forward(command, replyTo);
    };
    const { targetId } = params;
    if (typeof targetId !== 'string' || targetId === '' || scope.has(targetId)) return announce();
    return scope.showsId(targetId).then((shown) => (shown ? announce() : this.#view.reply(replyTo, NO_SUCH_TARGET)));
  }

  #forward(command: ClientCommand, replyTo: ReplyTo): void | Promise<void> {
    if (this.#leaving) return;
    const view = this.#view;
    const { method, params } = command;
    const { contexts, scope, options } = this.#relay;
    const send = (reply: (body: string) => void): void => this.#raw.send(replyTo.sessionId, method, params, reply);
    const { method: innerMethod } = innermost(command);
    const touchesCookies = READS_COOKIES.test(innerMethod) || CLEARS_COOKIES.test(innerMethod);

    if (ENDS_BROWSER.test(innerMethod)) {
      this.#leaving = true;
      view.reply(replyTo, DONE);
      view.end();
    } else if (touchesCookies && !contexts.isOwn(params.browserContextId)) {
      if (innerMethod !== method) view.reply(replyTo, failure(`Send ${innerMethod} on a flat session.`));
      else if (READS_COOKIES.test(method)) send((body) => view.reply(replyTo, scope.cookies.reply(body)));
      else return this.#clearCookies(replyTo);
    } else if (method === 'Target.createTarget') {
      void this.#created(new Promise(send), params.forTab === true)
        .catch(failure)
        .then((body) => view.reply(replyTo, body));
    } else if (
      method === 'Browser.setDownloadBehavior' &&
      params.behavior === 'allowAndName' &&
      !contexts.isOwn(params.browserContextId)
    ) {
      send(async (body) => {
        await options.onDownloadFolder?.(String(params.downloadPath));
        view.reply(replyTo, body);
      });
    } else if (method === 'Target.getTargets') {
      send((body) => view.replyWithTargets(replyTo, body));
    } else if (method === 'Target.setAutoAttach' && view.session(replyTo.sessionId)?.targetId === undefined) {
      send((body) => {
        view.flush();
        view.reply(replyTo, body);
      });
      view.buffer();
    } else {
      send((body) => view.reply(replyTo, contexts.reply(method, body)));
    }
  }

  /** Clears only the cookies that the client can see, so that other sites stay signed in. */
  async #clearCookies(replyTo: ReplyTo): Promise<void> {
    const { scope, contexts } = this.#relay;
    const tab = this.#view.session(replyTo.sessionId)?.targetId;
    const tabsContext =
      tab && (await scope.call('Target.getTargetInfo', { targetId: tab })).targetInfo.browserContextId;
    const browserContextId = contexts.isOwn(tabsContext) ? tabsContext : contexts.lent;
    const { cookies } = await scope.call('Storage.getCookies', { browserContextId });
    const expired = cookies
      .filter((cookie) => scope.cookies.shows(cookie))
      .map(({ name, domain, path, secure, httpOnly, partitionKey }) => {
        return { name, domain, path, secure, httpOnly, partitionKey, value: 'expired', expires: 1 };
      });
    await scope.call('Storage.setCookies', { browserContextId, cookies: expired });
    this.#view.reply(replyTo, DONE);
  }

  async #created(reply: Promise<string>, forTab: boolean): Promise<string> {
    const { scope, options } = this.#relay;
    const targetId = reply.then((body) => contentOf<{ result: { targetId: string } }>(body).result?.targetId);
    const page = await scope.adopt(targetId, forTab);
    if (page !== undefined) await options.onTab?.(page);
    return reply;
  }
}

function failure(error: unknown): string {
  return bodyOf({ error: { code: FAILED, message: error instanceof Error ? error.message : String(error) } });
}
