// One call of a tool: what it works with, and the reply that it builds.
import { setTimeout as pause } from 'node:timers/promises';
import type { CallOptions } from '@engram/core';
import type { View, ViewOptions } from '@engram/dom';
import { quoted, ToolRefusal, ToolReply } from '../reply.js';
import { writesInWords } from '../writes.js';
import type { StepsDone, ToolTab } from './tab.js';
import type { TabEvent } from './tool-browser.js';
import type { ToolSession } from './tool-session.js';

/** A step waits for its own downloads. This is for one that a URL or a timer began. */
const DOWNLOAD_TIMEOUT_MS = 5000;
/** What the browser itself puts in a tab, in place of a page. */
const BROWSER_PAGES = /^(?:chrome-error:|about:(?:blank|srcdoc))/;
const IF_EMPTY = { page: 'It shows nothing.', excerpt: 'It shows nothing.', changes: 'Nothing on it has changed.' };

type Glance = Pick<View, 'title' | 'status'>;

export class ToolCall {
  readonly session: ToolSession;
  readonly reply: ToolReply;
  readonly options: CallOptions;
  /** A URL was blocked during this call, so a popup that shows nothing was opened for it, and is closed. */
  wasBlocked = false;

  constructor(session: ToolSession, signal: AbortSignal) {
    const { maxChars, timeoutMs } = session.settings;
    this.session = session;
    this.reply = new ToolReply(maxChars);
    this.options = { signal, timeoutMs };
  }

  /** A person may have opened anything in a tab. */
  mayRead({ page }: ToolTab): boolean {
    return BROWSER_PAGES.test(page.url()) || this.session.running?.allows(page.url().replace(/^blob:/, '')) === true;
  }

  /** The current tab, for reading or acting. */
  async tab(): Promise<ToolTab> {
    const tab = await this.session.tab(this.options);
    if (this.mayRead(tab)) return tab;
    throw new ToolRefusal(`Tab ${tab.number} shows an address that this server may not open. Call browser_navigate.`);
  }

  /** The current tab, with the recording running. A step that was meant for a tab which has closed is not taken in another. */
  async tabForStep(): Promise<ToolTab> {
    const { session } = this;
    const meant = session.current;
    const tab = await this.tab();
    if (tab !== meant) throw new ToolRefusal('No page was open, so nothing was done. Look at the page, or open one.');
    await session.recording.beforeStep(await session.browser(), tab, this.options);
    return tab;
  }

  async did({ steps, writes }: StepsDone): Promise<void> {
    this.session.lastStep = steps.at(-1)?.description;
    this.reply.say(`Done: ${steps.map(({ description }) => description).join('; ')}.`).say(writesInWords(writes));
    await this.show({ changes: true });
  }

  /** Adds the page, or its changes, or a part of it. */
  async show(what: Omit<ViewOptions, 'maxChars'> = {}): Promise<void> {
    await this.tellEvents();
    const before = this.session.current;
    const tab = await this.tab();
    const viewing = tab.look(this.options, (call, viewer) =>
      viewer.view(call, { ...what, maxChars: this.reply.roomForPage }),
    );
    const view = await viewing.catch((error: unknown) => {
      if (!tab.closed) throw error;
    });
    // A popup may close itself, or open another, while it is being looked at.
    await this.tellEvents();
    if (!view || (this.session.current !== tab && before === tab)) return this.show(what);
    const lines = [
      this.locationOf(tab, view),
      view.loading && 'It is still loading. browser_wait waits for it.',
      view.kind === 'excerpt' && 'Part of it:',
      view.text ? `<page>\n${view.text}\n</page>` : IF_EMPTY[view.kind],
      view.folded && 'To see more, call browser_get_state with find or from.',
    ];
    this.reply.body = lines.filter(Boolean).join('\n');
  }

  locationOf(tab: ToolTab, glance?: Glance): string {
    const count = this.session.running?.tabs().length ?? 1;
    return `${count > 1 ? `Tab ${tab.number} (${count} are open)` : 'Page'}: ${this.describe(tab, glance)}`;
  }

  describe({ page }: ToolTab, { title, status }: Glance = { title: '', status: 0 }): string {
    const url = quoted(this.#masked(page.url()), 300).slice(1, -1);
    return `${title ? `${quoted(title, 150)} at ` : ''}${url}${status >= 400 ? ` (HTTP ${status})` : ''}`;
  }

  /** Dialogs, downloads and popups since the last reply. A popup becomes the current tab. */
  async tellEvents(): Promise<void> {
    for (const event of this.session.running?.takeEvents() ?? []) {
      const words = await this.#inWords(event);
      if (words) this.reply.say(words);
    }
    const unsaved = this.session.recording.takeUnsaved();
    if (unsaved) this.reply.say(`This task will not be saved: ${unsaved}.`);
  }

  async #inWords(event: TabEvent): Promise<string | undefined> {
    if ('dialog' in event) {
      const { type, message, accepted } = event.dialog;
      const outcome = type === 'alert' ? 'was closed' : accepted ? 'was accepted' : 'was dismissed';
      return `The ${type} dialog ${quoted(this.#masked(message), 500)} ${outcome}.`;
    }
    if ('download' in event) {
      const outcome = event.download.then(
        ({ path }) => `Downloaded ${this.#masked(path)}`,
        (error: Error) => `A download failed: ${this.#masked(error.message)}`,
      );
      const told = await Promise.race([outcome, pause(DOWNLOAD_TIMEOUT_MS, undefined, { ref: false })]);
      if (!told) void outcome.then((words) => this.session.notes.push(words));
      return told ?? 'A download has begun. A later reply will say where it went.';
    }
    const { popup } = event;
    if (this.wasBlocked && BROWSER_PAGES.test(popup.page.url())) await popup.page.close(this.options);
    if (popup.closed) return undefined;
    this.session.switchTo(popup);
    return `The page opened tab ${popup.number}, which is now the one in hand.`;
  }

  #masked(text: string): string {
    return this.session.running?.redactor.text(text) ?? text;
  }
}
