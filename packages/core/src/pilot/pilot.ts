// Drives an instance for a model that works through tools, one turn at a time.
import type { CallOptions, Redactor, Variables } from '@engram/base';
import { isSecret, reveal } from '@engram/base';
import type { CdpBrowser } from '@engram/cdp';
import { type BrowserPolicy, originBlocked, type PendingDialog } from '@engram/cdp';
import type { DialogReport, Download, Driver, PageEvent, Refs } from '@engram/dom';
import { BLANK, summarise, type TaskSummary } from '@engram/replay';
import { originChecker } from '../config/sites.js';
import type { Engram } from '../engram.js';
import type { Instance } from '../instance.js';
import { libraryOf, taskName } from '../task/library.js';
import { Errand, type Start, type StartOptions } from './errand.js';
import { Tab } from './tab.js';

export interface PilotOptions extends Pick<BrowserPolicy, 'checkAddress' | 'checkFile'> {
  /** It may outlast the browser, so that the next one repeats no ref. */
  refs: Refs;
  /** Known to every step and task, and masked from the start. */
  secrets: Variables;
  /** A dialog has frozen a tab. The calls that are under way wait for its answer, with their clocks stopped. */
  onQuestion(question: PendingDialog): void;
}

export type Happening = { dialog: DialogReport } | { download: Promise<Download> } | { popup: Tab };

const MOST_HAPPENINGS = 100;

export class Pilot {
  readonly #engram: Engram;
  readonly #instance: Instance;
  readonly #browser: CdpBrowser;
  readonly #options: PilotOptions;
  readonly #tabs = new WeakMap<Driver, Tab>();
  /** Each open question, with what starts the clocks again. */
  readonly #questions = new Map<PendingDialog, (() => void)[]>();
  #happenings: Happening[] = [];
  #tabCount = 0;
  /** A replay has its own answers to dialogs. */
  #isReplaying = false;

  constructor(engram: Engram, options: PilotOptions) {
    const { instance, browser } = engram.parts;
    this.#engram = engram;
    this.#instance = instance;
    this.#browser = browser;
    this.#options = options;
    for (const value of Object.values(options.secrets)) if (isSecret(value)) this.redactor.add(String(reveal(value)));
    browser.policy = {
      checkAddress: (url) => this.checkAddress(url),
      checkFile: options.checkFile,
      take: (question) => this.#take(question),
    };
  }

  get redactor(): Redactor {
    return this.#instance.settings.redactor;
  }

  /** The browser has been quit, or the connection to it is lost. */
  get isGone(): boolean {
    return this.#browser.isGone;
  }

  get canSave(): boolean {
    const { mode } = this.#instance.settings;
    return mode !== 'frozen' && mode !== 'off';
  }

  /** The dialog that is waiting for an answer. */
  get question(): PendingDialog | undefined {
    return [...this.#questions.keys()][0];
  }

  /** Oldest first. */
  tabs(): Tab[] {
    return this.#browser.pages().map((driver) => this.#tabOf(driver));
  }

  async newTab(options: CallOptions): Promise<Tab> {
    return this.#tabOf((await this.#engram.newPage(options)).host.driver);
  }

  /** So that a person sees it. A window is also slow to draw a tab that is behind another. */
  toFront({ page }: Tab, options: CallOptions): Promise<void> {
    return page.inTurn('view', options, (call) => this.#browser.toFront(call, page.host.driver));
  }

  /** Throws if it may not be opened. */
  checkAddress(url: string): void {
    const { allowedOrigins } = this.#instance.config;
    this.#options.checkAddress(url);
    if (allowedOrigins && !originChecker(allowedOrigins)(url)) throw originBlocked(url);
  }

  allows(url: string): boolean {
    try {
      this.checkAddress(url);
      return true;
    } catch {
      return false;
    }
  }

  /** What the tabs have done since this was last asked. */
  happenings(): Happening[] {
    return this.#happenings.splice(0);
  }

  /** The tasks of an address's site, with those that begin on a blank tab by opening it. */
  tasksAt(url: string, options: CallOptions): Promise<TaskSummary[]> {
    const { settings } = this.#instance;
    const library = libraryOf(this.#instance);
    const [site, blank] = [settings.siteOf(url), settings.siteOf(BLANK)];
    return this.#instance.call('list', options, {}, async (call) => {
      const own = (await library?.summaries(call, site)) ?? [];
      const fromBlank = site === blank ? [] : ((await library?.summaries(call, blank)) ?? []);
      return [...own, ...fromBlank.filter(({ start, opensItself }) => opensItself && settings.siteOf(start) === site)];
    });
  }

  /** The tasks of this name, on any site. */
  tasksNamed(name: string, options: CallOptions): Promise<TaskSummary[]> {
    return this.#instance.call('list', options, {}, async (call) => {
      const found = (await libraryOf(this.#instance)?.everywhere(call, taskName(name))) ?? [];
      return found.flatMap(({ site, task }) => summarise(site, task));
    });
  }

  /** Replays a task. If that cannot be done to its end, the rest is being recorded. */
  async start(tab: Tab, name: string, { variables: given, ...options }: StartOptions): Promise<Start> {
    const variables = { ...this.#options.secrets, ...given };
    this.#isReplaying = true;
    try {
      return await new Errand(tab.page, variables).start(name, options);
    } finally {
      this.#isReplaying = false;
    }
  }

  /** Records from here on, for a task that may be named later. `undefined` if nothing could be saved. */
  async record(tab: Tab, options: CallOptions): Promise<Errand | undefined> {
    return this.canSave ? new Errand(tab.page, this.#options.secrets).listen(options) : undefined;
  }

  /** A page that a dialog has frozen cannot finish what it owes. */
  close(): Promise<void> {
    for (const question of this.#questions.keys()) question.answer('dismiss');
    this.#browser.policy = undefined;
    return this.#engram.close();
  }

  #take(question: PendingDialog): boolean {
    if (this.#isReplaying) return false;
    this.#tabOf(question.page);
    const held: PendingDialog = {
      ...question,
      answer: (answer) => {
        question.answer(answer);
        this.#settle(question.page);
      },
    };
    const resumes = [...this.#instance.calls].map((call) => call.pause());
    this.#questions.set(held, resumes);
    this.#options.onQuestion(held);
    return true;
  }

  #tabOf(driver: Driver): Tab {
    const known = this.#tabs.get(driver);
    if (known) return known;
    const tab = new Tab(
      ++this.#tabCount,
      this.#engram.parts.pageFor(driver),
      this.#options.refs,
      this.#options.secrets,
    );
    this.#tabs.set(driver, tab);
    driver.listen((event) => this.#hear(event, driver));
    return tab;
  }

  #hear(event: PageEvent, driver: Driver): void {
    if (event.kind === 'dialog') this.#note({ dialog: event.dialog });
    else if (event.kind === 'download') this.#note({ download: event.saved });
    else if (event.kind === 'popup') this.#note({ popup: this.#tabOf(event.page) });
    if (event.kind === 'dialog' || event.kind === 'closed') this.#settle(driver);
  }

  /** The tab's dialog has closed. */
  #settle(driver: Driver): void {
    for (const [question, resumes] of this.#questions) {
      if (question.page !== driver) continue;
      this.#questions.delete(question);
      for (const resume of resumes) resume();
    }
  }

  #note(happening: Happening): void {
    this.#happenings = [...this.#happenings, happening].slice(-MOST_HAPPENINGS);
  }
}
