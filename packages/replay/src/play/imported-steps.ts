// Turns a step of an imported flow, which has selectors and no target, into a plan for the executor.
import { DETACHED, type FrameScope, isIncidental, type Missed, NOT_FOUND, poll, scopesOf } from '@engram/dom';
import { type Action, type SelectorMatch, selectorsInWords, stepInWords } from '@engram/protocol';
import { answerInWords, isWrite, wasRefused } from '../trace/requests.js';
import type { ImportedStep } from '../trace/trace.js';
import { mismatch } from './session.js';
import { openStepValues, type PreparedStep, type StepRun } from './step-run.js';

type Selected = SelectorMatch & { scope: FrameScope };

/** A click on one of these opens something that is no part of the page, or sets it by where the pointer was. */
const SET_BY_CHANGE = /^(?:select|file|color|slider)$/;
const TOGGLES = /^(?:checkbox|radio)$/;

const depthOf = ({ via }: FrameScope): number => (via ? depthOf(via.scope) + 1 : 0);

/** A flow knows a frame only by its place among the others, so every frame at that depth is asked. */
async function select({ call, session, tab, step }: StepRun, imported: ImportedStep): Promise<Selected | Missed> {
  const { selectors = [], depth = 0, trustsPositions, looksOnly: asItIs, offset } = imported;
  const value = step.action === 'fill' ? session.inputs.fill(step.values?.[0] ?? '') : undefined;
  const results: (Selected | Missed)[] = [];
  for await (const scope of scopesOf(call, { frame: tab.page.main })) {
    if (depthOf(scope) !== depth) continue;
    const result = await scope.frame.invoke(call, 'findBySelectors', {
      selectors,
      trustsPositions,
      asItIs,
      value,
      offset,
    });
    if (result !== DETACHED) results.push({ ...result, scope });
  }
  const likely = results.filter((each) => each.found || each.code === 'ambiguous');
  if (likely.length > 1) return { ...NOT_FOUND, code: 'ambiguous', seen: ['Several frames have one.'] };
  return likely[0] ?? results[0] ?? NOT_FOUND;
}

/** Half a list has one match where the whole has several, so nothing is chosen before the page has settled, or by scrolling. */
function find(run: StepRun, imported: ImportedStep): Promise<Selected> {
  return run.tab.executor.find<Selected>(run.call, run.effects, {
    async look(page) {
      if (!page.settled) await page.until('settled');
      const result = await select(run, imported);
      if (result.found) return { match: result };
      return { ...run.session.noMatch(result, selectorsInWords(imported.selectors ?? [])), inPlace: true };
    },
  });
}

/** `since` is how many requests came before the step. */
async function checkEffects({ call, session, tab: { page }, step }: StepRun, since: number): Promise<void> {
  const url = step.effects?.address;
  await poll(call, page, ({ idle }) => {
    const [question] = session.unexpectedDialogs;
    if (question !== undefined)
      throw mismatch(`the page asked ${JSON.stringify(question)}, and was told no, since a flow holds no answers`);
    const sent = session.requests.slice(since);
    const refused = sent.find((each) => isWrite(each) && !isIncidental(each) && wasRefused(each));
    if (refused?.status) throw mismatch(answerInWords(refused));
    const visited = [page.main.url, ...sent.flatMap((each) => (each.navigates ? each.url : []))];
    if (page.closed || url === undefined || visited.some((each) => session.fits(url, each))) return true;
    if (idle) throw mismatch(`the page is at ${new URL(page.main.url).pathname}, and not at ${url}`);
    return undefined;
  });
}

export class ImportedSteps {
  #lastClicked: number | undefined;

  /** `undefined` if nothing is to be done. */
  async prepare(run: StepRun): Promise<PreparedStep | undefined> {
    const { session, step } = run;
    const located = step.imported?.selectors && (await find(run, step.imported));
    const action = this.#actionFor(run, located);
    if (!action) return undefined;
    const since = session.requests.length;
    const option = action === 'select' ? located?.option : undefined;
    return {
      plan: {
        action,
        element: located && { located },
        spot: located?.spot,
        traits: { site: step.site },
        values: async () => (option === undefined ? openStepValues(run, action) : { texts: [option], secret: false }),
        learning: true,
      },
      report: () => [{ action, description: stepInWords(action, located?.label) }],
      finish: () => {
        this.#lastClicked = action === 'click' ? located?.handle : undefined;
        return checkEffects(run, since);
      },
    };
  }

  /** A flow says only "click" and "change", and the element says what those mean. */
  #actionFor({ session, step }: StepRun, element: Selected | undefined): Action | undefined {
    const { steps } = session.trace;
    const action = step.action as Action;
    if (step.imported?.looksOnly) return undefined;
    if (!element) return action;
    const { control, handle, label } = element;
    if (action === 'click' && SET_BY_CHANGE.test(control)) {
      const next = steps[steps.indexOf(step) + 1]?.action;
      if (control === 'select' || next === 'fill' || next === 'upload') return undefined;
      throw mismatch(`the flow clicks ${label}, and does not say what it was set to`);
    }
    if (action !== 'fill') return action;
    if (!TOGGLES.test(control)) return control === 'select' ? 'select' : 'fill';
    if (handle === this.#lastClicked) return undefined;
    if (control === 'radio') return 'check';
    throw mismatch(`the flow changes ${label}, and does not say whether to check it`);
  }
}
