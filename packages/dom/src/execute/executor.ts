// The one step runner: check, act with real input, verify.
import { type Call, EngramResolutionError } from '@engram/base';
import type { Actionable, Description, Handle, Step } from '@engram/protocol';
import { type ActionEffects, DETACHED, type Driver } from '../driver/port.js';
import { noEffect } from '../errors.js';
import type { Located } from '../find/locate.js';
import { Attempt, type Stage, type Subject } from './attempt.js';
import { mayRedraw } from './effects.js';
import { confirmHeld, type Held, heldBy } from './fields.js';
import { press, slide, type } from './keyboard.js';
import type { Findings, Job, Values } from './plan.js';
import { click, drag, toggle } from './pointer.js';
import { chooseInDropdown, set } from './select.js';

/** Told of each step just before it runs. It gives back the function to call once the step has run, or has failed. */
export type StepObserver = (step: {
  action: Step['action'];
  hasElement: boolean;
  describe(given: string[]): Promise<{ element?: Description; to?: Description }>;
}) => Promise<(done: ObservedStep | undefined) => void>;

export interface ObservedStep extends Findings {
  texts: string[];
  /** The field is for a password, a code or a card. */
  secret: boolean;
  /** The name of the secret or function that gave each text, if one did. */
  sources: (string | undefined)[];
}

const KEY_EVENTS = ['keydown', 'keypress', 'keyup'];
const SETS_A_FIELD = new Set(['fill', 'select', 'check', 'uncheck']);
/** Longer than this, and the page may have moved on since it was checked. */
const STALE_AIM_MS = 20;

/** A page also clears a field whose value it has sent, and that must not be sent twice. */
function mayRepeat({ onlyReads, aftermath }: Job): boolean {
  return onlyReads === true || aftermath.wrote === 'no';
}

/** Runs steps on one page, and knows what the last ones left behind. */
export class Runner {
  readonly #driver: Driver;
  readonly #siteOf: (url: string) => string;
  /** How to set each field again, should a late script clear it. */
  readonly #fields = new Map<Handle, { job: Job; subject: Subject }>();
  readonly #held = new WeakMap<Job, Held & { job: Job }>();
  #lastField: Subject | undefined;
  #lastChoice: { located: Located; requests: number } | undefined;

  constructor(driver: Driver, siteOf: (url: string) => string) {
    this.#driver = driver;
    this.#siteOf = siteOf;
  }

  /** Something other than a step has changed the page, so what the steps left may rightly be gone. */
  forget(): void {
    this.#fields.clear();
    this.#lastField = undefined;
  }

  /** Does the step. What it sets off is waited for by `awaitEffects`. */
  async run(call: Call, job: Job): Promise<Findings> {
    const { action } = job.step;
    const stage: Stage = {
      call,
      driver: this.#driver,
      refill: (fields) => this.#refill(call, fields, job.aftermath),
      aftermath: job.aftermath,
      unblock: job.unblock,
    };
    const subject = job.subject ?? (await this.#impliedSubject(call, job));
    const requests = job.aftermath.requests;
    const followsFill = this.#lastField !== undefined;
    this.#lastField = undefined;
    if (!subject) return this.#withoutElement(call, job);

    const attempt = new Attempt(stage, subject, action, job.ahead);
    Object.assign(attempt.intent, { redraws: mayRedraw(job), onNewScreen: job.onNewScreen });
    let opened: ReturnType<Values['open']> | undefined;
    const values = { ...job.values, open: () => (opened ??= job.values.open()) };
    const findings = await this.#perform(attempt, { ...job, values }, followsFill).catch((error: unknown) => {
      // The page may be frozen, so this is not awaited.
      attempt.located.scope.frame.disarmGuard();
      throw error;
    });

    // A choice that fetched something may rightly reset the fields that depend on it.
    if (
      !SETS_A_FIELD.has(action)
        ? action !== 'hover' && action !== 'scroll' && action !== 'upload'
        : action !== 'fill' && job.aftermath.requests > requests
    )
      this.#fields.clear();
    const again: Job = { ...job, values, step: { ...job.step, ...findings }, learning: false };
    if (SETS_A_FIELD.has(action) && mayRepeat(job))
      this.#fields.set(attempt.located.handle, { job: again, subject: attempt.subject });
    else if (SETS_A_FIELD.has(action)) this.#fields.delete(attempt.located.handle);
    if (job.isHeld && !this.#driver.closed) {
      const typed = attempt.hasTyped ? (await values.open()).texts[0] : undefined;
      const held = await heldBy(attempt, typed, () => mayRepeat(job));
      this.#held.set(job, { ...held, job: again });
    }
    if (action === 'fill') this.#lastField = attempt.subject;
    else if (SETS_A_FIELD.has(action)) this.#lastChoice = { located: attempt.located, requests };
    return findings;
  }

  /** Call once the step's requests are answered: a page puts a choice back if its server refuses it. */
  async confirm(call: Call, { step, aftermath }: Job): Promise<void> {
    const chosen = this.#lastChoice;
    this.#lastChoice = undefined;
    if (!chosen || aftermath.requests === chosen.requests || this.#driver.closed) return;
    const { scope, handle, label } = chosen.located;
    if ((await scope.frame.invoke(call, 'wasPutBack', handle)) !== true) return;
    throw noEffect(
      label,
      'was put back as it had been',
      `The page or its server refused the change. The ${step.action} was not repeated.`,
    );
  }

  /** Sets again the fields that the page has cleared, as one does that is still starting up. Says whether there were any. */
  async restoreFields(call: Call, aftermath: ActionEffects): Promise<boolean> {
    const frames = new Set([...this.#fields.values()].map(({ subject }) => subject.located.scope.frame));
    const answers = await Promise.all([...frames].map((frame) => frame.invoke(call, 'takeClearedFields')));
    const isLost = (handle: Handle): boolean => {
      const job = this.#fields.get(handle)?.job;
      return job !== undefined && mayRepeat(job);
    };
    const cleared = answers.flatMap((handles) => (handles === DETACHED ? [] : handles.filter(isLost)));
    await this.#refill(call, cleared, aftermath);
    return cleared.length > 0;
  }

  /** Enter belongs to the field that was just filled, even if the page has since taken the focus away. */
  async #impliedSubject(call: Call, { step, values }: Job): Promise<Subject | undefined> {
    const frame = this.#driver.main;
    if (step.action === 'click') {
      const handle = await frame.invoke(call, 'blank');
      if (handle !== undefined && handle !== DETACHED)
        return { located: { found: true, handle, scope: { frame }, label: 'empty space' } };
      throw new EngramResolutionError('not_found', 'the page has no empty space to click', {
        remedy: 'Nothing was clicked.',
      });
    }
    if (step.action === 'fill') {
      const handle = await frame.invoke(call, 'focused');
      if (handle !== undefined && handle !== DETACHED)
        return { located: { found: true, handle, scope: { frame }, label: 'the focused element' } };
      throw new EngramResolutionError('not_found', 'no field has the focus', {
        remedy: 'Nothing was typed. Name the field, as in "type \'x\' in the Email field".',
      });
    }
    const field = this.#lastField;
    if (step.action !== 'press' || !field || !/^(?:enter|return)$/i.test((await values.open()).texts[0] ?? ''))
      return undefined;
    const attempt = new Attempt({ call, driver: this.#driver, refill: async () => {} }, field, 'press');
    return (await attempt.isThere()) ? attempt.subject : undefined;
  }

  async #withoutElement(call: Call, job: Job): Promise<Findings> {
    const { step, values } = job;
    const { main, input } = this.#driver;
    const [value = ''] = (await values.open()).texts;
    if (step.action === 'scroll') await main.invoke(call, 'scroll', null, value);
    else {
      this.#fields.clear();
      await main.invoke(call, 'beforeKey');
      await input.press(call, value);
      if (!this.#driver.closed) await main.invoke(call, 'activity', -1, 0);
      if (!this.#driver.closed && mayRedraw(job)) await main.invoke(call, 'noteDrawing');
    }
    return {};
  }

  async #perform(attempt: Attempt, job: Job, followsFill = false): Promise<Findings> {
    const { call } = attempt.stage;
    const { action } = job.step;
    let aim = await attempt.ready();
    const fields = job.holds?.jobs.flatMap((earlier) => this.#held.get(earlier) ?? []) ?? [];
    if (fields.length > 0) {
      aim = await confirmHeld(attempt, aim, {
        fields,
        leaves: followsFill && job.holds?.sends === true,
        setAgain: (field, again) => this.#perform(again, { ...field.job, aftermath: job.aftermath }),
      });
    }
    const asked = performance.now();
    const { texts, secret } = await job.values.open();
    if (performance.now() - asked > STALE_AIM_MS) aim = await attempt.ready();
    const [text = ''] = texts;
    const { scope, handle, label } = attempt.located;
    const site = action === 'fill' || action === 'select' ? this.#siteOf(scope.frame.url) : undefined;
    if (aim.field?.secret && site) job.values.classify(text);
    if ((secret || aim.field?.secret) && site && job.step.site !== undefined && site !== job.step.site) {
      throw new EngramResolutionError(
        'secret_blocked',
        `${label} is on ${site}, but this step was learned on ${job.step.site}`,
        {
          remedy:
            "The secret was not typed. If the field has rightly moved, launch with mode: 'refresh' to learn it again, or join the sites with siteAliases.",
          facts: { site, learnedOn: job.step.site },
        },
      );
    }

    if (aim.how === 'type') {
      if (secret && !aim.field?.secret) await attempt.ask('markSecret', handle, true);
      const byKey = await this.#type(attempt, aim, text, job);
      if (!secret && aim.field?.veiled) await attempt.ask('markSecret', handle, false);
      return { site, ...(byKey && { byKey }) };
    }
    if (aim.how === 'assign' || aim.how === 'choose') await set(attempt, aim.how, texts);
    else if (aim.how === 'dropdown') await chooseInDropdown(attempt, texts);
    else if (aim.how === 'slide') await slide(attempt, text);
    else if (aim.how === 'keys') await press(attempt, text);
    else if (action === 'scroll') await attempt.ask('scroll', handle, text);
    else if (action === 'check' || action === 'uncheck') await toggle(attempt, aim);
    else if (action === 'drag' && job.to) await drag(attempt, aim, job.to);
    else if (action === 'upload') {
      const taken = await scope.frame.upload(
        call,
        aim.how === 'files' ? handle : async () => void (await click(attempt, aim)),
        texts,
      );
      await attempt.ask('disarmGuard');
      if (!taken)
        throw noEffect(label, 'opened no file chooser', 'Name the file field, or the button that opens the chooser.');
    } else await click(attempt, aim);
    // These end on input that nothing reads back, so the page is given its turn to start what follows.
    if ((aim.how === 'dropdown' || action === 'drag' || action === 'upload') && !this.#driver.closed)
      await attempt.ask('activity', -1, 0);
    return site ? { site } : {};
  }

  async #type(attempt: Attempt, aim: Actionable, text: string, { step, learning, aftermath }: Job): Promise<boolean> {
    const { scope, handle } = attempt.located;
    attempt.hasTyped = true;
    // A field that builds its state from keys can look filled while the app has seen nothing.
    const listens =
      learning &&
      !aim.field?.multiline &&
      (await scope.frame.listens(attempt.stage.call, handle, KEY_EVENTS)) === 'self';
    const requests = aftermath.requests;
    return type(attempt, aim, text, step.byKey === true || listens === true, () => aftermath.requests > requests);
  }

  async #refill(call: Call, cleared: Handle[], aftermath: ActionEffects): Promise<void> {
    for (const handle of cleared) {
      const field = this.#fields.get(handle);
      if (!field) continue;
      this.#fields.delete(handle);
      const attempt = new Attempt(
        { call, driver: this.#driver, refill: async () => {} },
        field.subject,
        field.job.step.action,
      );
      if (!(await attempt.isThere())) continue;
      call.log.debug('filling again a field that the page cleared');
      await this.#perform(attempt, { ...field.job, aftermath });
    }
  }
}
