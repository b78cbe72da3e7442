// The first run of an imported flow, whose steps have selectors and no targets. It is recorded as an agent's would be.
import type { Call } from '@engram/base';
import type { Missed } from '@engram/dom';
import { awaitEffects, DETACHED, type FrameScope, missError, scopesOf, Wait } from '@engram/dom';
import { isNoise } from '@engram/dom/driver';
import { type Action, type Pinpointed, selectorsInWords, stepInWords } from '@engram/protocol';
import { answerInWords, isWrite, wasRefused } from '../trace/requests.js';
import type { ImportedStep, TraceStep } from '../trace/trace.js';
import { Replay } from './replay.js';
import { mismatch, type Tab } from './stage.js';

type Element = Pinpointed & { scope: FrameScope };

/** A click on one of these opens something that is no part of the page, or sets it by where the pointer was. */
const SET_BY_CHANGE = /^(?:select|file|color|slider)$/;
const TOGGLES = /^(?:checkbox|radio)$/;

const depthOf = ({ via }: FrameScope): number => (via ? depthOf(via.scope) + 1 : 0);

export class FirstRun extends Replay {
  #lastClicked: number | undefined;

  protected override async step(call: Call, step: TraceStep, index: number): Promise<void> {
    const { stage } = this;
    const { imported } = step;
    if (!imported) return super.step(call, step, index);
    const tab = await stage.tabFor(call, step);
    const located = imported.selectors && (await this.#find(call, tab, step, imported));
    const action = this.#actionFor(step, located);
    if (!action) return;
    const values = action === 'select' && located?.option !== undefined ? [located.option] : undefined;
    const since = stage.exchanges.length;
    const aftermath = tab.page.watch(
      ({ message, type }) => void (type === 'alert' || stage.unknownQuestions.push(message)),
    );
    try {
      const subject = located && { located };
      const own = this.values(call, { ...step, action }, subject);
      const job = {
        step: { action, site: step.site },
        subject,
        aftermath,
        values: values ? { ...own, open: async () => ({ texts: values, secret: false }) } : own,
        learning: true,
      };
      this.isActing = true;
      await tab.runner.run(call, job);
      this.isActing = false;
      this.reached = index + 1;
      this.done.push(stage.setting.redactor.data({ action, description: stepInWords(action, located?.label) }));
      this.#lastClicked = action === 'click' ? located?.handle : undefined;
      await awaitEffects(call, tab.page, job);
      await tab.runner.confirm(call, job);
      await this.#checkEffects(call, tab, step, since);
    } finally {
      this.dialogs.push(...aftermath.dialogs);
      aftermath.end();
    }
  }

  /** A flow says only "click" and "change", and the element says what those mean. `undefined` if nothing is to be done. */
  #actionFor(step: TraceStep, element: Element | undefined): Action | undefined {
    const { steps } = this.stage.trace;
    const action = step.action as Action;
    if (step.imported?.looksOnly) return undefined;
    if (!element) return action;
    const { control, handle, label } = element;
    if (action === 'click' && SET_BY_CHANGE.test(control)) {
      if (control === 'select' || /^(?:fill|upload)$/.test(steps[steps.indexOf(step) + 1]?.action ?? ''))
        return undefined;
      throw mismatch(`the flow clicks ${label}, and does not say what it was set to`);
    }
    if (action !== 'fill') return action;
    if (!TOGGLES.test(control)) return control === 'select' ? 'select' : 'fill';
    if (handle === this.#lastClicked) return undefined;
    if (control === 'radio') return 'check';
    throw mismatch(`the flow changes ${label}, and does not say whether to check it`);
  }

  async #find(call: Call, { page }: Tab, step: TraceStep, imported: ImportedStep): Promise<Element> {
    const { selectors = [], depth = 0, trustsPositions, looksOnly } = imported;
    const value = step.action === 'fill' ? this.stage.inputs.fill(step.values?.[0] ?? '') : undefined;
    const look = async (): Promise<Element | Missed> => {
      const results: (Element | Missed)[] = [];
      // A flow knows a frame only by its place among the others, so every frame at that depth is asked.
      for await (const scope of scopesOf(call, { frame: page.main })) {
        if (depthOf(scope) !== depth) continue;
        const result = await scope.frame.invoke(call, 'pinpoint', {
          selectors,
          trustsPositions,
          asItIs: looksOnly,
          value,
        });
        if (result !== DETACHED) results.push({ ...result, scope });
      }
      const likely = results.filter((each) => each.found || each.code === 'ambiguous');
      if (likely.length > 1)
        return { found: false, code: 'ambiguous', seen: ['Several frames have one.'], version: -1 };
      return likely[0] ?? results[0] ?? { found: false, code: 'not_found', seen: [], version: -1 };
    };
    // Half a list has one match where the whole has several, so nothing is chosen before the page has settled.
    for (const wait = new Wait(call, page); ; ) {
      await wait.untilSettled();
      const result = await look();
      if (result.found) {
        call.blockedBy(undefined);
        return result;
      }
      const refusal = (): ReturnType<typeof missError> => missError(result, selectorsInWords(selectors));
      if (result.code === 'ambiguous' || (wait.idle && this.stage.hasFallback())) throw refusal();
      call.blockedBy(refusal);
    }
  }

  async #checkEffects(call: Call, { page }: Tab, { effects }: TraceStep, since: number): Promise<void> {
    const { stage } = this;
    const address = effects?.address;
    const hasArrived = (): boolean =>
      address === undefined ||
      [page.main.url, ...stage.exchanges.slice(since).flatMap(({ navigates, url }) => (navigates ? url : []))].some(
        (url) => stage.fits(address, url),
      );
    for (const wait = new Wait(call, page); ; await wait.next()) {
      const [question] = stage.unknownQuestions;
      if (question !== undefined)
        throw mismatch(`the page asked ${JSON.stringify(question)}, and was told no, since a flow holds no answers`);
      const refused = stage.exchanges.slice(since).find((each) => isWrite(each) && !isNoise(each) && wasRefused(each));
      if (refused?.status) throw mismatch(answerInWords(refused));
      if (page.closed || hasArrived()) return;
      if (wait.idle) throw mismatch(`the page is at ${new URL(page.main.url).pathname}, and not at ${address}`);
    }
  }
}
