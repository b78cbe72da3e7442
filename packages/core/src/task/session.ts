// The time during which an agent has a page: the loan of the browser, the recording, and what the agent costs.
import { AsyncLocalStorage } from 'node:async_hooks';
import { Call } from '@engram/base';
import type { RelayedTab } from '@engram/cdp';
import type { Driver, StepObserver } from '@engram/dom';
import { addUsage, type Usage } from '@engram/llm';
import type { RecordingSession } from '@engram/replay';
import type { Journal } from '@engram/resolve';
import type { TaskBrowser } from './browser.js';

const CLOSES_TABS = /^(?:Target\.(?:closeTarget|disposeBrowserContext)|Page\.close)$/;
const CLOSING_PATIENCE_MS = 6000;

/** Tracking costs every promise in the process something, so it is on only while an agent runs. */
const enclosing = new AsyncLocalStorage<AgentSession>();
let agentsRunning = 0;

export class AgentSession {
  readonly take: RecordingSession;
  /** The context of the task's tabs. */
  readonly browser: TaskBrowser;
  /** What `act` has learned inside the task, to be taken back if the task fails. */
  readonly journal: Journal = new Map();
  /** Engram's own model calls. */
  readonly usage: Usage;
  reportedTokens = 0;
  #loan: RelayedTab | undefined;
  #ended = false;

  constructor(take: RecordingSession, browser: TaskBrowser, usage: Usage) {
    this.take = take;
    this.browser = browser;
    this.usage = usage;
  }

  /** The session whose agent is making the present call. */
  static get current(): AgentSession | undefined {
    const session = agentsRunning > 0 ? enclosing.getStore() : undefined;
    return session && !session.#ended ? session : undefined;
  }

  get hasClients(): boolean {
    return (this.#loan?.clients ?? 0) > 0;
  }

  /** Adds what a call inside the task has used of the model. */
  count(usage: Usage): void {
    addUsage(this.usage, usage);
  }

  /** What a step on this page is to tell the recording. */
  enclosing(page: Driver): { witness: StepObserver; journal: Journal } {
    return { witness: this.take.recorder.observerFor(page), journal: this.journal };
  }

  covers(page: Driver): boolean {
    return this.take.recorder.numberOf(page) >= 0;
  }

  async lend(page: Driver): Promise<RelayedTab | undefined> {
    const { take, browser } = this;
    const beforeClosing = async (): Promise<void> => {
      const hasOwnTabs = take.recorder.tabs.some((tab) => tab && !tab.isPopup && tab.page !== page);
      if (hasOwnTabs && !this.#ended)
        await Call.run('task', { timeoutMs: CLOSING_PATIENCE_MS }, (call) => take.beforeClosing(call)).catch(() => {});
    };
    this.#loan = await browser.lend?.(page, {
      onTab: (opened) => take.recorder.add(opened),
      onLeaving: beforeClosing,
      onCommand(method, params) {
        take.recorder.command(method, params);
        return CLOSES_TABS.test(method) ? beforeClosing() : undefined;
      },
    });
    return this.#loan;
  }

  async run(agent: () => unknown): Promise<void> {
    agentsRunning++;
    try {
      await enclosing.run(this, agent);
    } finally {
      if (--agentsRunning === 0) enclosing.disable();
    }
  }

  async end(): Promise<void> {
    if (this.#ended) return;
    this.#ended = true;
    this.take.recorder.stop();
    await this.#loan?.end();
  }
}

/** Runs one of a page's calls while some agent is at work. `session` is the one that has this page, if any has. */
export async function amidTasks<T>(
  session: AgentSession | undefined,
  page: Driver,
  name: string,
  work: () => Promise<T>,
): Promise<T> {
  const caller = AgentSession.current;
  if (caller && caller !== session && /^(?:act|goto|task|extract)$/.test(name))
    caller.take.recorder.unrepeatable ??=
      'it used a page that was open before the task began, or that is in another context';
  if (!session || session.hasClients) return work();
  // Dialogs are the agent's to answer, but with no outside agent nobody else would.
  for (const tab of session.take.recorder.tabs) tab?.recording.unfreeze();
  const watcher = name === 'act' ? undefined : page.watch();
  return work().finally(() => watcher?.end());
}
