// What lasts from one call to the next: the browser, the tab in hand and the recording.
import { type CallOptions, Engram, type EngramMemory, type Stats } from '@engram/core';
import { type PendingDialog, Pilot, Refs, type Tab } from '@engram/core/internal';
import { checkAddress } from '../guards/addresses.js';
import { checkUpload } from '../guards/uploads.js';
import type { Settings } from '../settings.js';
import { openBrowser } from './browser.js';
import { Recording } from './recording.js';

export class Session {
  readonly settings: Settings;
  readonly recording = new Recording();
  /** For the next reply. */
  readonly notes: string[];
  /** The last step that was finished, in words. */
  lastStep: string | undefined;
  onQuestion: ((question: PendingDialog) => void) | undefined;

  readonly #refs = new Refs();
  #open: { engram: Engram; pilot: Pilot } | undefined;
  #opening: Promise<Pilot> | undefined;
  /** The tabs that have been in hand, the present one last. */
  #trail: Tab[] = [];

  constructor(settings: Settings) {
    this.settings = settings;
    this.notes = [...settings.notes];
  }

  /** Absent until a tool has needed the browser. */
  get running(): Pilot | undefined {
    return this.#open?.pilot;
  }

  get stats(): Stats | undefined {
    return this.#open?.engram.stats();
  }

  /** Opens the browser on first use, and again if it has gone. */
  async pilot(): Promise<Pilot> {
    if (this.#open && !this.#open.pilot.isGone) return this.#open.pilot;
    this.#opening ??= this.#reopen().finally(() => {
      this.#opening = undefined;
    });
    return this.#opening;
  }

  /** The tab in hand, if it is still open. */
  get current(): Tab | undefined {
    const tab = this.#trail.at(-1);
    return tab?.closed || this.running?.isGone ? undefined : tab;
  }

  /** The tab in hand, else the one before it. In a browser that was joined, a person's tabs are never taken unasked. */
  async tab(options: CallOptions): Promise<Tab> {
    const pilot = await this.pilot();
    const last = this.#trail.at(-1);
    this.#trail = this.#trail.filter(({ closed }) => !closed);
    const tab = this.#trail.at(-1) ?? (await pilot.newTab(options));
    if (last?.closed) this.notes.push(`Tab ${last.number} has closed. Now in tab ${tab.number}.`);
    this.turnTo(tab);
    return tab;
  }

  turnTo(tab: Tab): void {
    this.#trail = [...this.#trail.filter((each) => each !== tab), tab];
  }

  /** The client has missed a reply, so the next must show the page, and not what has changed since that one. */
  forgetViews(): void {
    for (const tab of this.#trail) tab.forgetView();
  }

  /** It starts no browser. */
  async withMemory<T>(work: (memory: EngramMemory) => Promise<T>): Promise<T> {
    if (this.#open) return work(this.#open.engram.memory);
    const memory = await Engram.openMemory(this.settings.engram);
    return work(memory).finally(() => memory.close());
  }

  async close(): Promise<void> {
    await this.#opening?.catch(() => {});
    await this.#open?.pilot.close();
  }

  async #reopen(): Promise<Pilot> {
    const { secrets, uploadFolders } = this.settings;
    const lost = this.#open;
    if (lost) {
      const { name } = this.recording.take() ?? {};
      const recording = name === undefined ? '' : `, and so is the recording of ${JSON.stringify(name)}`;
      this.notes.push(`The browser had gone. Its tabs are lost${recording}.`);
      this.#open = undefined;
      this.#trail = [];
      await lost.pilot.close().catch(() => {});
    }
    const engram = await openBrowser(this.settings, (note) => this.notes.push(note));
    const pilot = new Pilot(engram, {
      secrets,
      refs: this.#refs,
      checkAddress,
      checkFile: (path) => checkUpload(path, uploadFolders),
      onQuestion: (question) => this.onQuestion?.(question),
    });
    this.#open = { engram, pilot };
    return pilot;
  }
}
