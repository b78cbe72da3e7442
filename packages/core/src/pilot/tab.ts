// One tab, as a model that works through tools sees it and acts on it.

import { type CallOptions, EngramResolutionError, type StepReport, type Variables } from '@engram/base';
import { poll, type Refs, type View, Viewer, type ViewOptions } from '@engram/dom';
import type { CallerAnswer, Extraction } from '@engram/extract';
import type { Action } from '@engram/protocol';
import { TIMEOUTS, WAIT_POLICIES } from '@engram/protocol';
import { extract } from '../extract.js';
import type { EngramPage } from '../page.js';
import type { TaskHost } from '../task/setting.js';

export interface Command {
  action: Action;
  /** From a view of this tab. Absent for a key that goes where the focus is, and for scrolling the page. */
  ref?: string;
  /** Templates, which may name the secrets and the task's variables. */
  values?: string[];
}

/** What a wait is for: words that come or go, or else a page that has been quiet for a good while. */
type Awaited = { words: string; shown: boolean } | undefined;

export class Tab {
  /** From 1, and never given to another. */
  readonly number: number;
  readonly page: EngramPage;
  readonly #host: TaskHost;
  readonly #viewer: Viewer;
  readonly #secrets: Variables;

  constructor(number: number, page: EngramPage, refs: Refs, secrets: Variables) {
    this.number = number;
    this.page = page;
    this.#host = page.host;
    this.#viewer = new Viewer(this.#host.driver, this.#host.instance.settings.redactor, refs);
    this.#secrets = secrets;
    // A script's step watches for its element until the deadline. A model would rather hear at once, and look for itself.
    this.#host.driver.waitPolicies = { ...WAIT_POLICIES, giveUpAfterMs: TIMEOUTS.toolStep };
  }

  get closed(): boolean {
    return this.#host.driver.closed;
  }

  /** What a `{{placeholder}}` may name. */
  get variables(): Variables {
    const { instance, driver } = this.#host;
    return { ...this.#secrets, ...instance.runOn(driver)?.variables };
  }

  view(what: ViewOptions, options: CallOptions): Promise<View> {
    return this.page.inTurn('view', options, (call) => this.#viewer.view(call, what));
  }

  forgetView(): void {
    this.#viewer.forget();
  }

  /** Unlike the page's own `title`, it runs no script there, and so leaves a person's tab theirs. */
  glance(options: CallOptions): Promise<Pick<View, 'title' | 'status' | 'messages'>> {
    return this.page.inTurn('view', options, (call) => this.#viewer.glance(call));
  }

  hasShown(ref: string): boolean {
    return this.#viewer.hasShown(ref);
  }

  showsSecret(options: CallOptions): Promise<boolean> {
    return this.page.inTurn('view', options, (call) => this.#viewer.showsSecret(call));
  }

  /** With the checks of `act`, and as a step of the task that is being recorded. */
  perform({ action, ref, values = [] }: Command, options: CallOptions): Promise<StepReport[]> {
    const { instance, driver, resolverFor } = this.#host;
    return this.page.inTurn('act', options, async (call) => {
      const pointed = ref === undefined ? undefined : await this.#viewer.pointAt(call, ref, action);
      // The browser's own chooser would open, which only a person could close.
      if (action === 'click' && pointed?.element.defaultAction === 'upload')
        throw new EngramResolutionError('wrong_kind', `${ref} is a file field`, {
          remedy: 'It was not clicked. Upload to it instead.',
        });
      const given = { variables: this.variables, ...instance.runOn(driver)?.session?.enclosing(driver) };
      return (await resolverFor(driver).perform(call, { action, pointed, values }, given)).steps;
    });
  }

  async act(instruction: string, options: CallOptions): Promise<StepReport[]> {
    return (await this.page.act(instruction, { ...options, variables: this.variables })).steps;
  }

  back(options: CallOptions): Promise<void> {
    const { driver, resolverFor } = this.#host;
    return this.page.inTurn('goto', options, (call) => {
      resolverFor(driver).interrupted('navigation');
      return driver.back(call);
    });
  }

  /** Says whether it came about within `limitMs`. */
  wait(awaited: Awaited, limitMs: number, { signal, timeoutMs = 0 }: CallOptions): Promise<boolean> {
    return this.page.inTurn('wait', { signal, timeoutMs: limitMs + timeoutMs }, async (call) => {
      return poll(call, this.#host.driver, async (page) => {
        const isOver = awaited ? (await this.#viewer.shows(call, awaited.words)) === awaited.shown : page.idle;
        return isOver || (page.elapsedMs < limitMs ? undefined : false);
      });
    });
  }

  extract(
    intent: string,
    schema: unknown,
    told: CallerAnswer | undefined,
    options: CallOptions,
  ): Promise<Pick<Extraction, 'value' | 'source' | 'unlearned'>> {
    const { driver, instance, resolverFor } = this.#host;
    const host = { driver, instance, resolver: resolverFor(driver) };
    return this.page.inTurn('extract', options, (call) => extract(call, host, intent, schema, { told }));
  }
}
