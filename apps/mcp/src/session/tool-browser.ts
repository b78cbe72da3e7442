// One browser, for a model that drives it through tools: its tabs, its dialogs, and the limits on what it may open.
import { type CallOptions, type Redactor, reveal } from '@engram/base';
import type { PendingDialog } from '@engram/cdp';
import type { Engram } from '@engram/core';
import { type BrowserHost, hostOf, PageTask, type PageTaskOptions } from '@engram/core/host';
import type { DialogReport, Download, Driver, PageEvent, Refs } from '@engram/dom';
import { summarise, type TaskSummary } from '@engram/replay';
import type { Secrets } from '../guards/secrets.js';
import { checkUpload } from '../guards/uploads.js';
import { BLANK, checkScheme } from '../guards/urls.js';
import { ToolTab } from './tab.js';

interface ToolBrowserOptions {
  /** It outlives the browser, so that the next one repeats no ref. */
  refs: Refs;
  /** Known to every step and task, and masked from the start. */
  secrets: Secrets;
  uploadFolders: string[];
  /** A dialog has frozen a tab. The calls that are under way wait for its answer, with their clocks stopped. */
  onDialog(dialog: PendingDialog): void;
}

/** Something that a tab did, which the next reply reports. */
export type TabEvent = { dialog: DialogReport } | { download: Promise<Download> } | { popup: ToolTab };

const MAX_EVENTS = 100;

export class ToolBrowser {
  readonly engram: Engram;
  readonly #hosted: BrowserHost;
  readonly #options: ToolBrowserOptions;
  readonly #tabs = new WeakMap<Driver, ToolTab>();
  /** Each open dialog, with the functions that restart the clocks of the calls that it paused. */
  readonly #dialogs = new Map<PendingDialog, (() => void)[]>();
  #events: TabEvent[] = [];
  #tabCount = 0;
  /** A replay has its own answers to dialogs. */
  #isReplaying = false;

  constructor(engram: Engram, options: ToolBrowserOptions) {
    this.engram = engram;
    this.#hosted = hostOf(engram);
    this.#options = options;
    for (const value of Object.values(options.secrets).map(reveal))
      if (typeof value === 'string') this.redactor.add(value);
    this.#hosted.browser.policy = {
      checkAddress: (url) => this.checkUrl(url),
      checkFile: (path) => checkUpload(path, options.uploadFolders),
      take: (dialog) => this.#holdDialog(dialog),
    };
  }

  get redactor(): Redactor {
    return this.#hosted.host.redactor;
  }

  /** The browser has been quit, or the connection to it is lost. */
  get isGone(): boolean {
    return this.#hosted.browser.isGone;
  }

  get canSave(): boolean {
    const { mode } = this.#hosted.host.config;
    return mode !== 'frozen' && mode !== 'off';
  }

  /** The dialog that is waiting for an answer. */
  get openDialog(): PendingDialog | undefined {
    return [...this.#dialogs.keys()][0];
  }

  /** Oldest first. */
  tabs(): ToolTab[] {
    return this.#hosted.browser.pages().map((driver) => this.#tabOf(driver));
  }

  async newTab(options: CallOptions): Promise<ToolTab> {
    return this.#tabOf(hostOf(await this.engram.newPage(options)).driver);
  }

  /** So that a person sees it. A window is also slow to draw a tab that is behind another. */
  bringToFront({ host }: ToolTab, options: CallOptions): Promise<void> {
    return host.run('view', options, {}, (call) => this.#hosted.browser.toFront(call, host.driver));
  }

  /** Throws if it may not be opened. */
  checkUrl(url: string): void {
    checkScheme(url);
    this.#hosted.host.checkOrigin(url);
  }

  allows(url: string): boolean {
    try {
      this.checkUrl(url);
      return true;
    } catch {
      return false;
    }
  }

  /** What the tabs have done since this was last called. */
  takeEvents(): TabEvent[] {
    return this.#events.splice(0);
  }

  /** The tasks of a URL's site, with those that begin on a blank tab by opening it. */
  async tasksAt(url: string, options: CallOptions): Promise<TaskSummary[]> {
    const { siteOf } = this.#hosted.host.settings;
    const [site, blank] = [siteOf(url), siteOf(BLANK)];
    const own = await this.tasks({ site }, options);
    const fromBlank = site === blank ? [] : await this.tasks({ site: blank }, options);
    return [...own, ...fromBlank.filter(({ start, opensItself }) => opensItself && siteOf(start) === site)];
  }

  tasks(which: { site: string } | { name: string }, options: CallOptions): Promise<TaskSummary[]> {
    const { host } = this.#hosted;
    return host.calls.run('list', options, {}, async (call) => {
      const found = await (await host.tasks())?.list(call, which);
      return found?.flatMap(({ task }) => summarise(task)) ?? [];
    });
  }

  /** Replays a task. If that cannot be done to its end, the task that it returns is recording the rest. */
  async startTask(tab: ToolTab, name: string, options: PageTaskOptions): Promise<PageTask> {
    const task = this.#newTask(tab, options);
    this.#isReplaying = true;
    await task.start(name).finally(() => {
      this.#isReplaying = false;
    });
    return task;
  }

  /** Records from here on, for a task that may be named later. `undefined` if nothing could be saved. */
  async record(tab: ToolTab, options: CallOptions): Promise<PageTask | undefined> {
    const task = this.canSave ? this.#newTask(tab, options) : undefined;
    await task?.record();
    return task;
  }

  /** Dialogs are dismissed first, since a frozen page cannot send what it still owes. */
  close(): Promise<void> {
    for (const dialog of this.#dialogs.keys()) dialog.answer('dismiss');
    this.#hosted.browser.policy = undefined;
    return this.engram.close();
  }

  /** The client is the agent. It needs no relay, is told which steps are done, and cannot be kept waiting for another worker. */
  #newTask({ host }: ToolTab, options: PageTaskOptions): PageTask {
    const variables = { ...this.#options.secrets, ...options.variables };
    return new PageTask(host, { ...options, variables, relay: false, resume: true, waitsForOthers: false });
  }

  #holdDialog(dialog: PendingDialog): boolean {
    if (this.#isReplaying) return false;
    this.#tabOf(dialog.page);
    const answer: PendingDialog['answer'] = (given) => {
      dialog.answer(given);
      this.#onDialogClosed(dialog.page);
    };
    const held = { ...dialog, answer };
    const resumes = [...this.#hosted.host.calls.active].map((call) => call.pause());
    this.#dialogs.set(held, resumes);
    this.#options.onDialog(held);
    return true;
  }

  #tabOf(driver: Driver): ToolTab {
    const known = this.#tabs.get(driver);
    if (known) return known;
    const { refs, secrets } = this.#options;
    const tab = new ToolTab(++this.#tabCount, this.#hosted.pageHostOf(driver), refs, secrets);
    this.#tabs.set(driver, tab);
    driver.listen((event) => this.#onPageEvent(event, driver));
    return tab;
  }

  #onPageEvent(event: PageEvent, driver: Driver): void {
    if (event.kind === 'dialog') this.#note({ dialog: event.dialog });
    else if (event.kind === 'download') this.#note({ download: event.saved });
    else if (event.kind === 'popup') this.#note({ popup: this.#tabOf(event.page) });
    if (event.kind === 'dialog' || event.kind === 'closed') this.#onDialogClosed(driver);
  }

  #onDialogClosed(driver: Driver): void {
    for (const [dialog, resumes] of this.#dialogs) {
      if (dialog.page !== driver) continue;
      this.#dialogs.delete(dialog);
      for (const resume of resumes) resume();
    }
  }

  #note(event: TabEvent): void {
    this.#events = [...this.#events, event].slice(-MAX_EVENTS);
  }
}
