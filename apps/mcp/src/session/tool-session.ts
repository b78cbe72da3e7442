// What lasts from one call to the next: the browser, the current tab and the recording.
import type { PendingDialog } from '@engram/cdp';
import { type CallOptions, Engram, type EngramMemory } from '@engram/core';
import { Refs } from '@engram/dom';
import type { ServerSettings } from '../settings.js';
import { Approvals } from './approvals.js';
import { openBrowser } from './browser.js';
import { SessionRecording } from './recording.js';
import type { ToolTab } from './tab.js';
import { ToolBrowser } from './tool-browser.js';

export class ToolSession {
  readonly settings: ServerSettings;
  readonly recording = new SessionRecording();
  readonly approvals = new Approvals();
  /** For the next reply. */
  readonly notes: string[];
  /** Absent until a tool has needed the browser. */
  running: ToolBrowser | undefined;
  /** The last step that was finished, in words. */
  lastStep: string | undefined;
  onDialog: ((question: PendingDialog) => void) | undefined;

  readonly #refs = new Refs();
  #opening: Promise<ToolBrowser> | undefined;
  /** The tabs that have been current, the latest last. */
  #tabHistory: ToolTab[] = [];

  constructor(settings: ServerSettings) {
    this.settings = settings;
    this.notes = [...settings.notes];
  }

  /** Opens the browser on first use, and again if it has gone. */
  async browser(): Promise<ToolBrowser> {
    if (this.running && !this.running.isGone) return this.running;
    this.#opening ??= this.#reopen().finally(() => {
      this.#opening = undefined;
    });
    return this.#opening;
  }

  /** The current tab, if it is still open. */
  get current(): ToolTab | undefined {
    const tab = this.#tabHistory.at(-1);
    return tab?.closed || this.running?.isGone ? undefined : tab;
  }

  /** The current tab, else the one before it, else a new one. In a joined browser, a person's tabs are never used unasked. */
  async tab(options: CallOptions): Promise<ToolTab> {
    const browser = await this.browser();
    const last = this.#tabHistory.at(-1);
    this.#tabHistory = this.#tabHistory.filter(({ closed }) => !closed);
    const tab = this.#tabHistory.at(-1) ?? (await browser.newTab(options));
    if (last?.closed) this.notes.push(`Tab ${last.number} has closed. Now in tab ${tab.number}.`);
    this.switchTo(tab);
    return tab;
  }

  switchTo(tab: ToolTab): void {
    this.#tabHistory = [...this.#tabHistory.filter((each) => each !== tab), tab];
  }

  /** The client has missed a reply, so the next must show the page, and not what has changed since that one. */
  forgetViews(): void {
    for (const tab of this.#tabHistory) tab.viewer.forget();
  }

  /** It starts no browser. */
  async withMemory<T>(work: (memory: EngramMemory) => Promise<T>): Promise<T> {
    if (this.running) return work(this.running.engram.memory);
    const memory = await Engram.openMemory(this.settings.engram);
    return work(memory).finally(() => memory.close());
  }

  async close(): Promise<void> {
    await this.#opening?.catch(() => {});
    await this.running?.close();
  }

  async #reopen(): Promise<ToolBrowser> {
    const { secrets, uploadFolders } = this.settings;
    const lost = this.running;
    if (lost) {
      const name = this.recording.detach()?.name;
      const recording = name === undefined ? '' : `, and so is the recording of ${JSON.stringify(name)}`;
      this.notes.push(`The browser had gone. Its tabs are lost${recording}.`);
      this.running = undefined;
      this.#tabHistory = [];
      await lost.close().catch(() => {});
    }
    const engram = await openBrowser(this.settings, (note) => this.notes.push(note));
    const onDialog = (dialog: PendingDialog): void => this.onDialog?.(dialog);
    this.running = new ToolBrowser(engram, { secrets, uploadFolders, onDialog, refs: this.#refs });
    return this.running;
  }
}
