// Which targets a relay's clients see: the lent tab, the tabs that they create, and whatever descends from those.
import type { Protocol } from 'devtools-protocol';
import type { Connection } from '../protocol/connection.js';
import { contentOf, type Envelope } from '../protocol/envelope.js';
import type { RawSession } from '../protocol/raw-sessions.js';
import type { Method, MethodResult, Params } from '../protocol/session.js';
import { CookieFilter } from './cookies.js';

type TargetInfo = Protocol.Target.TargetInfo;

/** These have no parent. They serve every page of their origin. */
const SHARED_WORKERS: readonly string[] = ['service_worker', 'shared_worker'];

export class TargetScope {
  readonly cookies: CookieFilter = new CookieFilter();

  readonly #lent: string;
  /** Includes targets that are gone, since clients must still get their `targetDestroyed`. */
  readonly #shown: Set<string>;
  readonly #live = new Map<string, TargetInfo>();
  readonly #creating = new Set<Promise<unknown>>();
  /** Puppeteer and Chromedriver attach to the `tab` target that wraps each page. */
  readonly #pageOfTab = new Map<string, string>();
  readonly #probes = new Map<string, Promise<void>>();
  readonly #tabOfProbe = new Map<string, string>();
  #raw!: RawSession;

  private constructor(lent: string) {
    this.#lent = lent;
    this.#shown = new Set([lent]);
  }

  /** Watches from now on, since a popup no longer names its opener once that has closed. */
  static async open(connection: Connection, lent: string, ended: () => void): Promise<TargetScope> {
    const scope = new TargetScope(lent);
    scope.#raw = await connection.openRawSession({ event: (event) => scope.#onEvent(event), ended });
    try {
      await Promise.all([
        scope.call('Target.getTargetInfo', { targetId: lent }),
        scope.call('Target.setDiscoverTargets', { discover: true }),
      ]);
      return scope;
    } catch (error) {
      await scope.close();
      throw error;
    }
  }

  /** Sends a command on the relay's own browser session. */
  call<M extends Method>(method: M, ...params: Params<M>): Promise<MethodResult<M>> {
    return this.#raw.call(this.#raw.sessionId, method, ...params);
  }

  close(): Promise<void> {
    return this.#raw.close();
  }

  /** Whether a target has been found to be shown. One that has not may yet be: `shows` decides. */
  has(targetId: string): boolean {
    return this.#shown.has(targetId);
  }

  add(targetId: string): void {
    this.#shown.add(targetId);
  }

  isLent(targetId: string): boolean {
    return this.pageOf(targetId) === this.#lent;
  }

  /** The page in a `tab` target that has been probed. For any other target, its own id. */
  pageOf(targetId: string): string {
    return this.#pageOfTab.get(targetId) ?? targetId;
  }

  async shows(target: TargetInfo): Promise<boolean> {
    if (target.type === 'tab') await this.#probe(target.targetId);
    // Chrome announces a new tab before it answers the command that made it, and only the answer says whose it is.
    if (!this.#belongs(target)) await Promise.allSettled(this.#creating);
    return this.#belongs(target);
  }

  async showsId(targetId: string): Promise<boolean> {
    const found = await this.call('Target.getTargetInfo', { targetId }).catch(() => undefined);
    return found !== undefined && this.shows(found.targetInfo);
  }

  /** The targets that are shown, the lent tab first, since that is the one a client takes for its own. */
  async select(targets: TargetInfo[]): Promise<TargetInfo[]> {
    const verdicts = await Promise.all(targets.map((target) => this.shows(target)));
    const rank = ({ targetId }: TargetInfo): number => (this.isLent(targetId) ? 0 : 1);
    return targets.filter((_, index) => verdicts[index]).sort((a, b) => rank(a) - rank(b));
  }

  /** Shows the target that a `Target.createTarget` in flight makes, if any. Resolves to the id of its page. */
  async adopt(created: Promise<string | undefined>, forTab: boolean): Promise<string | undefined> {
    const adopted = created.then(async (targetId) => {
      if (targetId === undefined) return undefined;
      if (forTab) await this.#probe(targetId);
      this.#shown.add(targetId).add(this.pageOf(targetId));
      this.cookies.opened(this.#live.get(this.pageOf(targetId))?.url ?? '');
      return this.pageOf(targetId);
    });
    this.#creating.add(adopted);
    return adopted.finally(() => this.#creating.delete(adopted));
  }

  #onEvent({ method, sessionId = '', body }: Envelope): void {
    const { targetInfo, targetId = '' } =
      contentOf<{ params: { targetInfo?: TargetInfo; targetId?: string } }>(body).params ?? {};
    if (method === 'Target.targetDestroyed') this.#live.delete(targetId);
    if (!targetInfo || targetInfo.type === 'tab') return;
    this.#live.set(targetInfo.targetId, targetInfo);
    // A page with a subtype is being prerendered behind the tab's real one.
    const tab = targetInfo.subtype ? undefined : this.#tabOfProbe.get(sessionId);
    if (tab !== undefined) this.#pageOfTab.set(tab, targetInfo.targetId);
    if (this.#belongs(targetInfo)) this.cookies.opened(targetInfo.url);
  }

  #belongs(target: TargetInfo, asked = new Set<string>()): boolean {
    const { targetId, type, openerId, parentId, parentFrameId } = target;
    if (this.#shown.has(targetId)) return true;
    // Two windows can each be the other's opener.
    asked.add(targetId);
    const leadsIn = (id: string | undefined): boolean => {
      if (id === undefined || asked.has(id)) return false;
      const relative = this.#live.get(id);
      return this.#shown.has(id) || (relative !== undefined && this.#belongs(relative, asked));
    };
    const belongs =
      type === 'browser' ||
      [openerId, parentId, parentFrameId, this.#pageOfTab.get(targetId)].some(leadsIn) ||
      (SHARED_WORKERS.includes(type) && this.#servesShown(target));
    if (belongs) this.#shown.add(targetId);
    return belongs;
  }

  #servesShown(worker: TargetInfo): boolean {
    const origin = originOf(worker.url);
    return [...this.#live.values()].some(
      ({ targetId, type, url, browserContextId }) =>
        this.#shown.has(targetId) &&
        !SHARED_WORKERS.includes(type) &&
        browserContextId === worker.browserContextId &&
        origin !== 'null' &&
        originOf(url) === origin,
    );
  }

  #probe(tab: string): Promise<void> {
    // It fails for a tab that has closed, which then stays hidden.
    const probe = this.#probes.get(tab) ?? this.#lookInside(tab).catch(() => {});
    this.#probes.set(tab, probe);
    return probe;
  }

  /** Neither a tab nor its page names the other, so the only way to pair them is to attach for a moment. */
  async #lookInside(tab: string): Promise<void> {
    const { sessionId } = await this.call('Target.attachToTarget', { targetId: tab, flatten: true });
    this.#tabOfProbe.set(sessionId, tab);
    const children = { autoAttach: true, waitForDebuggerOnStart: false, flatten: true };
    await Promise.allSettled([
      this.#raw.call(sessionId, 'Target.setAutoAttach', children),
      this.call('Target.detachFromTarget', { sessionId }),
    ]);
    this.#tabOfProbe.delete(sessionId);
  }
}

function originOf(url: string): string {
  return URL.canParse(url) ? new URL(url).origin : 'null';
}
