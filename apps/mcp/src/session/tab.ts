// One tab, as a model that works through tools sees it and acts on it.
import { type Call, type CallOptions, EngramResolutionError, type Variables } from '@engram/base';
import type { ActResult, EngramPage } from '@engram/core';
import { type PageHost, pageOf } from '@engram/core/host';
import { poll, type Refs, Viewer } from '@engram/dom';
import { type Action, TIMEOUTS, WAIT_POLICIES } from '@engram/protocol';
import { checkedTemplate, type Secrets } from '../guards/secrets.js';

/** What a wait is for: words that come or go, or else a page that has been quiet for a good while. */
type WaitedFor = { words: string; shown: boolean } | undefined;

export type StepsDone = Pick<ActResult, 'steps' | 'writes'>;

export class ToolTab {
  /** From 1, and never reused. */
  readonly number: number;
  readonly page: EngramPage;
  readonly host: PageHost;
  readonly viewer: Viewer;
  readonly #secrets: Secrets;

  constructor(number: number, host: PageHost, refs: Refs, secrets: Secrets) {
    this.number = number;
    this.page = pageOf(host);
    this.host = host;
    this.viewer = new Viewer(host.driver, host.host.redactor, refs);
    this.#secrets = secrets;
    // A script's step watches for its element until the deadline. A model is better told early, since it can look for itself.
    host.driver.waitPolicies = { ...WAIT_POLICIES, giveUpAfterMs: TIMEOUTS.toolStep };
  }

  get closed(): boolean {
    return this.host.driver.closed;
  }

  /** What a `{{placeholder}}` may name. */
  get variables(): Variables {
    return { ...this.#secrets, ...this.host.task?.variables };
  }

  readonly template = (text: string): string => checkedTemplate(text, this.variables, this.#secrets);

  /** Looks at the page, after the tab's earlier calls. It runs no script there, so a person's tab stays theirs. */
  look<T>(options: CallOptions, work: (call: Call, viewer: Viewer) => Promise<T>): Promise<T> {
    return this.host.run('view', options, {}, (call) => work(call, this.viewer));
  }

  /** The title and the messages, if the page answers. */
  glance(options: CallOptions): Promise<Awaited<ReturnType<Viewer['glance']>> | undefined> {
    return this.look(options, (call, viewer) => viewer.glance(call)).catch(() => undefined);
  }

  /** With the checks of `act`, and as a step of the task. With no `ref`, it goes to the focus or to the page. */
  perform(action: Action, ref: string | undefined, values: string[], options: CallOptions): Promise<StepsDone> {
    return this.host.run('act', options, {}, async (call) => {
      const pointed = ref === undefined ? undefined : await this.viewer.resolveRef(call, ref, action);
      // The browser's own chooser would open, which only a person could close.
      if (action === 'click' && pointed?.element.defaultAction === 'upload')
        throw new EngramResolutionError('wrong_kind', `${ref} is a file field`, {
          remedy: 'It was not clicked. Upload to it instead.',
        });
      const inTask = this.host.inTask(this.variables);
      return this.host.resolver.perform(call, { action, pointed, values }, inTask);
    });
  }

  back(options: CallOptions): Promise<void> {
    const { driver, resolver } = this.host;
    return this.host.run('goto', options, {}, (call) => {
      resolver.interrupted('navigation');
      return driver.back(call);
    });
  }

  /** Returns whether that happened within `limitMs`. */
  wait(awaited: WaitedFor, limitMs: number, { signal, timeoutMs = 0 }: CallOptions): Promise<boolean> {
    return this.host.run('wait', { signal, timeoutMs: limitMs + timeoutMs }, {}, (call) =>
      poll(call, this.host.driver, async (page) => {
        const isOver = awaited ? (await this.viewer.shows(call, awaited.words)) === awaited.shown : page.idle;
        return isOver || (page.elapsedMs < limitMs ? undefined : false);
      }),
    );
  }
}
