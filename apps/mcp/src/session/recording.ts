// Everything that the client does is recorded, whether or not it said that a task was beginning.
import type { CallOptions } from '@engram/core';
import type { PageTask } from '@engram/core/host';
import type { ToolTab } from './tab.js';
import type { ToolBrowser } from './tool-browser.js';

export class SessionRecording {
  /** It has a name if `browser_task_start` began it. */
  task: PageTask | undefined;

  /** The task whose client has been told that it will not be saved. */
  #warnedOf: PageTask | undefined;

  get isNamed(): boolean {
    return this.task?.name !== undefined;
  }

  /** Whether it has a name or a step. Until then it can simply be begun again in another tab. */
  get hasBegun(): boolean {
    return this.isNamed || this.task?.recording?.isEmpty === false;
  }

  /** Starting only now leaves out what a person did first, such as logging in. */
  async beforeStep(browser: ToolBrowser, tab: ToolTab, options: CallOptions): Promise<void> {
    const recording = this.task?.recording;
    if (recording?.covers(tab.host.driver)) return;
    if (this.hasBegun) return recording?.markUnrepeatable('it used a tab that was open before the task began');
    await this.detach()?.release();
    this.task = await browser.record(tab, options);
  }

  /** In a named task a navigation is a step. Otherwise it is where the next task begins. */
  async beforeNavigation(browser: ToolBrowser, tab: ToolTab, options: CallOptions): Promise<void> {
    await (this.isNamed ? this.beforeStep(browser, tab, options) : this.detach()?.release());
  }

  async afterNewTab({ host }: ToolTab): Promise<void> {
    if (this.hasBegun) await this.task?.recording?.addTab(host.driver);
  }

  /** Why the task will not be saved. It is given once. */
  takeUnsaved(): string | undefined {
    const why = this.#warnedOf === this.task ? undefined : this.task?.recording?.unsaved;
    if (why) this.#warnedOf = this.task;
    return why;
  }

  /** Forgets the task, which the caller must then end. */
  detach(): PageTask | undefined {
    const { task } = this;
    this.task = undefined;
    return task;
  }
}
