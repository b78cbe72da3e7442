// Which browser contexts a relay's clients may use: the lent tab's, which is their default, and those that they make.
import type { Protocol } from 'devtools-protocol';
import { bodyOf, contentOf } from '../protocol/envelope.js';
import type { ClientCommand } from './command.js';

/** With no `browserContextId`, these act on the browser's default context, which may hold another login. */
const TAKES_CONTEXT =
  /^(?:Target\.createTarget|Storage\.(?:get|set|clear)Cookies|Browser\.(?:(?:grant|reset)Permissions|setPermission|setDownloadBehavior|cancelDownload))$/;

export class Contexts {
  /** Undefined if it is the browser's default context. */
  readonly lent: string | undefined;
  readonly #made = new Set<unknown>();

  constructor(lent: string | undefined) {
    this.lent = lent;
  }

  /** Whether a client made it, so that all in it is the client's own. */
  isOwn(browserContextId: unknown): boolean {
    return this.#made.has(browserContextId);
  }

  /** Sends a command to the lent context, unless it names one that a client made. */
  place(command: ClientCommand): ClientCommand {
    const { method, params } = command;
    if (this.isOwn(params.browserContextId)) return command;
    if (method === 'Target.disposeBrowserContext') throw new Error('Failed to find context with that id');
    return TAKES_CONTEXT.test(method) ? { ...command, params: { ...params, browserContextId: this.lent } } : command;
  }

  /** The body of a reply, as the client is to see it. */
  reply(method: string, body: string): string {
    if (method === 'Target.createBrowserContext') {
      const { result } = contentOf<{ result: Protocol.Target.CreateBrowserContextResponse }>(body);
      if (result) this.#made.add(result.browserContextId);
    }
    if (method !== 'Target.getBrowserContexts') return body;
    const { result } = contentOf<{ result: Protocol.Target.GetBrowserContextsResponse }>(body);
    if (!result) return body;
    return bodyOf({
      result: {
        browserContextIds: result.browserContextIds.filter((id) => this.isOwn(id)),
        defaultBrowserContextId: this.lent ?? result.defaultBrowserContextId,
      },
    });
  }
}
