// Finds a replayed step's element: as it was, in a weaker form, or with the healer's help.
import type { Call } from '@engram/base';
import {
  type Ahead,
  describe,
  type Located,
  locate,
  type Missed,
  missError,
  type Subject,
  Uncover,
  Wait,
} from '@engram/dom';
import type { DescribeHints, Heal } from '@engram/protocol';
import { type Action, type Target, targetInWords } from '@engram/protocol';
import { instantiate, namingParams } from '@engram/protocol/stored';
import { innerFrame } from '../frames.js';
import { digestOfValues, storedTargetOf } from '../trace/stored-target.js';
import type { StoredTarget, TraceStep } from '../trace/trace.js';
import type { Stage, Tab } from './stage.js';

export interface Finding {
  subject: Subject;
  /** What had changed, and the form to find it by next time. */
  heal?: Heal & { form?: StoredTarget };
}

interface Look {
  result: Located | Missed;
  target: Target;
}

export class Finder {
  readonly #call: Call;
  readonly #stage: Stage;
  readonly #tab: Tab;
  readonly #step: TraceStep;
  readonly #targets: Target[];

  constructor(call: Call, stage: Stage, tab: Tab, step: TraceStep) {
    const { inputs } = stage;
    this.#call = call;
    this.#stage = stage;
    this.#tab = tab;
    this.#step = step;
    this.#targets = formsOf(step).map(({ target, learnedWith }) =>
      instantiate(
        target,
        inputs.fill,
        learnedWith === undefined || learnedWith === digestOfValues(target, inputs.plain),
      ),
    );
  }

  /** The search that the step before may make on this one's behalf, where nothing has to be waited for first. */
  get ahead(): Ahead | undefined {
    const [target] = this.#targets;
    const { action, optional, waits, to, effects } = this.#step;
    if (!target || optional || waits || to || effects?.dialogs) return undefined;
    // What leaving the last field sets off must fall within this step.
    if (action === 'fill' && effects) return undefined;
    if (target.frames || target.place || target.judged || target.look?.sealed) return undefined;
    const intent = { action: action as Action, overdue: this.#tab.page.network.overdue };
    return { search: { target, intent, settled: false } };
  }

  /** One look. With `aim`, the element is made ready too. */
  async look(settled: boolean, aim = false): Promise<Look> {
    const { page } = this.#tab;
    const { action, screen, onNewScreen } = this.#step;
    const intent =
      aim && action !== 'drag' ? { action: action as Action, overdue: page.network.overdue, onNewScreen } : undefined;
    const looks: Look[] = [];
    for (const target of this.#targets) {
      const result = await locate(this.#call, page, {
        target,
        screen,
        intent,
        settled,
        explain: settled,
        heal: this.#stage.setting.heal,
      });
      if (result.found && !result.healed) return { result, target };
      looks.push({ result, target });
    }
    // Equals under the original name are not settled by a later one.
    const [first] = looks as [Look];
    if (!first.result.found && first.result.code === 'ambiguous') return first;
    return looks.findLast(({ result }) => result.found) ?? first;
  }

  /**
   * Waits for the element, as a slow page is not a changed page. `early` is what the step before has found. `restore`
   * redoes what the page has undone of the steps before, such as the filter that was to show the element.
   */
  async find(early?: Ahead, restore?: () => Promise<boolean>): Promise<Finding> {
    if (early?.result?.found) return this.taking(early.result, early.search.target, undefined);
    const [call, stage, { page }] = [this.#call, this.#stage, this.#tab];
    let wait = new Wait(call, page);
    const uncover = new Uncover(call, page);
    const source = this.#step.waits && (await innerFrame(call, page, stage.latest.frame));
    if (source) await new Wait(call, page).untilAnswered(source);
    // A place or a comparison means nothing in a list that is still changing.
    if (this.#step.waits || this.#targets.some(({ place, judged }) => place ?? judged))
      await new Wait(call, page).untilAnswered();
    for (let asked = false; ; ) {
      let seen = await this.look(wait.settled, true);
      if (!seen.result.found && wait.settled && seen.result.code !== 'ambiguous') {
        const look = async (): Promise<boolean> => {
          seen = await this.look(true, true);
          return seen.result.found;
        };
        await uncover.byScrolling(look, seen.result.scope?.frame);
      }
      const { result, target } = seen;
      if (result.found) return this.taking(result, target, result.healed);
      const suggested = wait.settled ? await this.#suggested(result, target) : undefined;
      if (suggested) return { subject: { located: suggested } };
      const refusal = (): ReturnType<typeof missError> => missError(result, targetInWords(target));
      call.blockedBy(refusal);
      if (wait.settled && (await restore?.())) {
        wait = new Wait(call, page);
        continue;
      }
      if (await uncover.byHover(result)) continue;
      if (wait.idle && !asked && result.code === 'not_found' && !result.elsewhere && stage.setting.heal) {
        asked = true;
        const offered = await stage.setting.healer?.(call, page, {
          action: this.#step.action as Action,
          target: owned(target),
          miss: result,
        });
        if (offered) return this.taking(offered, target, `the model found it again as ${offered.label}`);
      }
      if ((wait.settled && result.code === 'ambiguous') || (wait.idle && stage.hasFallback())) throw refusal();
      await wait.afterMiss(result);
    }
  }

  /** "Berlin, Germany" was a suggestion for a variable's value, and its detail goes with that value. */
  async #suggested({ scope, code }: Missed, { role, otherValues }: Target): Promise<Located | undefined> {
    const [, template] = /^(\{\{[^{}]+\}\})(?:, | \(| [-–—] )/.exec(this.#step.target?.name ?? '') ?? [];
    if (!template || role !== 'option' || !otherValues || !scope || code !== 'not_found') return undefined;
    const handle = await scope.frame.invoke(this.#call, 'suggestionFor', this.#stage.inputs.fill(template));
    return typeof handle === 'number' ? { found: true, scope, handle, label: 'the suggestion' } : undefined;
  }

  /** An element that has changed is described afresh, just before it is acted on. */
  async taking(located: Located, wanted: Target, reason: string | undefined): Promise<Finding> {
    const [call, { inputs, setting }, { page }] = [this.#call, this.#stage, this.#tab];
    const subjectFor = (target: Target | undefined): Subject => ({
      located,
      again: target && ((current, intent) => locate(current, page, { target, intent })),
    });
    call.blockedBy(undefined);
    if (!reason) return { subject: subjectFor(wanted) };
    const follows = namingParams([this.#step]);
    const params = new Map([...inputs.plain].filter(([name]) => follows.includes(name)));
    const keys = wanted.owners.flatMap(({ binds, kind, keys }) =>
      binds === 'named' && kind !== 'landmark' ? keys.map(({ text }) => text) : [],
    );
    const hints: DescribeHints = {
      action: this.#step.action as Action,
      pick: wanted.place ? 'position' : 'label',
      said: '',
      recorded: true,
      given: [...new Set([...params.values(), ...keys])],
      ordinal: wanted.place?.index,
    };
    const seen = await describe(call, located, hints);
    const form = seen?.sound ? storedTargetOf(seen.target, params, setting.redactor) : undefined;
    // A form that has lost sight of a variable would ignore its next value.
    const isFaithful = form && !(form.specific && follows.length > 0) && namingParams([form]).length === follows.length;
    return {
      subject: subjectFor(seen?.sound ? seen.target : undefined),
      heal: {
        reason,
        before: wanted,
        after: seen?.target,
        form: isFaithful ? { target: form.target, learnedWith: form.learnedWith } : undefined,
      },
    };
  }
}

function formsOf({ target, learnedWith, healed }: TraceStep): StoredTarget[] {
  return [...(target ? [{ target, learnedWith }] : []), ...(healed ? [healed] : [])];
}

/** A healer must stay within every owner, and not only those that told look-alikes apart. */
function owned(target: Target): Target {
  const owners = target.owners.map((owner) =>
    owner.binds || owner.untitled || !/^(?:section|dialog)$/.test(owner.kind)
      ? owner
      : { ...owner, binds: 'apart' as const },
  );
  return { ...target, owners };
}
