// Compiles the recorder's drafts into a trace.

import { lazily, MASK, type Variables } from '@engram/base';
import type { Driver } from '@engram/dom';
import { isComplaint } from '@engram/dom/outcome';
import type { FinalPageState, Screen, Spot } from '@engram/protocol';
import type { PageContent } from '@engram/protocol/screens';
import { mentions, shortDigest, words } from '@engram/protocol/text';
import type { TaskEnvironment } from '../environment.js';
import { digestOfMessage } from '../outcome/messages.js';
import { isBoolean } from '../program/conditions.js';
import { isToggle } from '../program/forks.js';
import type { Source } from '../program/sources.js';
import { questionOf } from '../trace/questions.js';
import { secretTest } from '../trace/stored-target.js';
import {
  type Dismissal,
  type EndState,
  type Expectation,
  needsProof,
  type Trace,
  type TraceStep,
  variablesIn,
  writes,
} from '../trace/trace.js';
import { hasId, originOf, urlPatternOf, urlTemplateOf } from '../trace/urls.js';
import { freeName } from '../trace/values.js';
import { recordWrites } from '../writes/record.js';
import type { RecordedWrite } from '../writes/shape.js';
import { type DraftStep, flawOf, isPointing, selectsList, UnrepeatableError, wrote } from './draft.js';
import { type EffectsContext, effectsOf } from './effects.js';
import { type EnteredValue, enteredValueOf, slicesIn } from './entered-values.js';
import { type Demonstration, keepFirstContents, shownSteps } from './evidence/demonstration.js';
import { evidenceFor } from './evidence/evidence.js';
import type { RecordedExtracts } from './extracts.js';
import { holdsOf } from './held-fields.js';
import { answersQuestion, dismissesPopup, dropNoise, inAnyNotice, onlyPrepares, soleNeededStep } from './noise.js';
import { outcomeOf } from './outcomes.js';
import { Parameterizer } from './parameterizer.js';
import type { Recorder } from './recorder.js';
import { signsOf } from './success-signs.js';
import { isOnNewScreen, mustWait } from './waits.js';

/** How the agent left the page. */
export interface FinalState {
  tab: number;
  ending: FinalPageState;
  /** The last step's element had gone. */
  gone: boolean;
  urls: (string | undefined)[];
  content?: PageContent;
  wrote: boolean;
}

/** A replay that diverged after a write. The agent's steps are appended to it. */
export interface ResumedReplay {
  trace: Trace;
  /** The steps that were done. */
  steps: TraceStep[];
  /** The ids and the data that those steps produced. */
  captured: Record<string, string>;
  data: ReadonlyMap<string, unknown>;
  /** Its tabs, by their numbers in the trace. */
  tabs: (Driver | undefined)[];
  /** Every tab that it opened, whether or not a step used it. */
  opened: Driver[];
}

export interface RecordingOptions {
  /** The URL at which the task began. */
  start: string;
  /** The URL that was opened to get there, if it is to be stored. */
  url?: string;
  /** The variables that the option `url` holds. */
  inUrl?: string[];
  variables: Variables;
  /** The task's traces that began on this page, from which the recording learns. An imported flow learns nothing. */
  earlier?: Trace[];
  expect?: Expectation;
  resumed?: ResumedReplay;
  /** Called at the first step that no replay could repeat. */
  onUnsaved?(why: string): void;
}

export interface RecordingServices extends Pick<TaskEnvironment, 'redactor' | 'siteOf'> {
  /** Is told of each tab that the agent opens, which waits for it. */
  onTab?(page: Driver): Promise<void>;
}

/** A text of the step `index` that is no constant, with its sources, each so many steps `back`. */
export interface DerivedValue {
  name: string;
  value: string;
  index: number;
  sources: { source: Source; back: number }[];
}

export interface CompiledTrace {
  trace: Trace;
  demonstration: Demonstration;
  /** It holds only for today's derived values. */
  isSpecific: boolean;
  dismissals: Dismissal[];
  required: string[];
}

/** Appends the agent's steps. If the agent repeated the last replayed write, that step is kept only once. */
function joined(replayed: TraceStep[], own: TraceStep[]): TraceStep[] {
  const idOf = ({ action, target, tab }: TraceStep): string =>
    JSON.stringify([
      action,
      tab,
      target?.role,
      target?.name,
      target?.owners.filter(({ binds }) => binds).map(({ keys }) => keys.map(({ text }) => text)),
    ]);
  const isRedone = (step: TraceStep): boolean =>
    writes(step) && own.some((other) => writes(other) && idOf(other) === idOf(step));
  const last = replayed.at(-1);
  return [...(last && isRedone(last) ? replayed.slice(0, -1) : replayed), ...own];
}

function unlessEmpty(spot: Spot | undefined): Spot | undefined {
  return spot?.part || spot?.position ? spot : undefined;
}

export class TraceCompiler {
  readonly #recorder: Recorder;
  readonly #options: RecordingOptions;
  readonly #services: RecordingServices;
  readonly #final: FinalState;
  readonly #drafts: DraftStep[];
  readonly #parameters: Parameterizer;
  readonly #home: string;
  readonly #identify = lazily(() => this.#parameters.identify());

  constructor(recorder: Recorder, final: FinalState, options: RecordingOptions, services: RecordingServices) {
    this.#recorder = recorder;
    this.#options = options;
    this.#services = services;
    this.#final = final;
    this.#drafts = dropNoise(recorder.drafts, final.ending.still);
    keepFirstContents(this.#drafts, recorder.drafts);
    this.#parameters = new Parameterizer(options.variables, this.#drafts, services.redactor);
    this.#home = originOf(options.start);
  }

  /** Throws `UnrepeatableError` if the trace would not do what the agent did. */
  async compile(extracts: RecordedExtracts, derived: DerivedValue[] = []): Promise<CompiledTrace> {
    const { resumed, start, inUrl = [] } = this.#options;
    const [drafts, parameters] = [this.#drafts, this.#parameters];
    if (this.#recorder.unrepeatable) throw new UnrepeatableError(this.#recorder.unrepeatable);
    await this.#identify();
    parameters.reset();
    for (const [name, id] of Object.entries(resumed?.captured ?? {})) parameters.plain.set(name, id);
    const context: EffectsContext = {
      drafts,
      parameters,
      background: this.#recorder.background,
      patternOf: this.#patternOf,
      finalUrls: this.#final.urls,
    };
    const startsAt = this.#patternOf(start);
    const url = this.#options.url && this.#urlTemplate(this.#options.url);
    const slices = slicesIn(drafts, parameters);
    const returns = await Promise.all(drafts.map((draft) => this.#wentBack(draft)));
    const needed = resumed || extracts.data.size > 0 ? undefined : soleNeededStep(drafts);
    const own = drafts.map((draft, index): TraceStep => {
      parameters.derive(new Map(derived.flatMap((each) => (each.index === index ? [[each.name, each.value]] : []))));
      try {
        const step = this.#step(draft, slices.get(draft), needed);
        return { ...step, ...(returns[index] && { back: true }), effects: effectsOf(draft, context) };
      } catch (error) {
        throw error instanceof UnrepeatableError
          ? new UnrepeatableError(this.#recorder.atStep(error.message, draft))
          : error;
      }
    });
    parameters.derive(new Map());
    for (const { name, index, sources } of derived)
      for (const { source, back } of sources) {
        const step = own[index - back] as TraceStep;
        step.derives = [...(step.derives ?? []), { name, source }];
      }
    for (const [index, draft] of drafts.entries()) {
      const { effects } = own[index] ?? {};
      if (effects) effects.outcome = await outcomeOf(draft, context);
    }
    const steps = joined(resumed?.steps ?? [], own);
    for (const [index, { action, values: [href = ''] = [] }] of steps.entries()) {
      if (action === 'goto' && hasId(href)) parameters.doubtAll(steps.slice(0, index));
    }
    const kept = steps.length - own.length;
    const readings = [
      ...(resumed?.trace.readings ?? []).filter(({ after, as }) => after <= kept && resumed?.data.has(as)),
      ...extracts.steps(drafts, kept).map((extract) => ({ ...extract, tab: this.#tabOf(extract.tab) })),
    ];
    const demonstration: Demonstration = {
      steps: shownSteps(own, drafts),
      values: new Map([...parameters.plain].filter(([name]) => this.#isText(name))),
      extracts: readings.map(({ as, after }) => ({ as, after: after - kept, data: extracts.data.get(as) })),
      last: this.#final.wrote ? undefined : this.#final.content,
      end: { tab: this.#tabOf(this.#final.tab), url: this.#final.urls[this.#final.tab], content: this.#final.content },
    };
    const evidence = evidenceFor(demonstration, {
      finalUrl: this.#final.urls[this.#final.tab] ?? '',
      start: resumed ? undefined : this.#startingPlace(),
      isPrivate: (text) => this.#services.redactor.isSensitive(text),
    });
    for (const [index, step] of own.entries()) Object.assign(step, evidence.steps.get(index));
    const popups = this.#recorder.tabs.flatMap((tab, number) => {
      const isRead = readings.some((extract) => extract.tab === number);
      const url =
        tab?.isPopup && (drafts.find((draft) => draft.tab === number)?.url ?? (isRead && this.#final.urls[number]));
      return url ? [[number, this.#patternOf(url)]] : [];
    });
    const trace: Trace = {
      origin: this.#home,
      start: startsAt,
      url,
      ...(/^https?:[^#]*\?./.test(start) && { queried: true }),
      variables: parameters.declared(
        steps,
        readings,
        { start: `${startsAt} ${url ?? ''}`, inUrl },
        resumed?.trace.variables ?? [],
      ),
      steps,
      readings: readings.length > 0 ? readings : undefined,
      ...((popups.length > 0 || resumed?.trace.popups) && {
        popups: { ...Object.fromEntries(popups), ...resumed?.trace.popups },
      }),
      writes: await this.#writes(steps, kept),
      end: { ...this.#end(steps), screen: evidence.end },
      demonstrations: 1,
    };
    const dismissals = own.flatMap(({ target, layer, spot }) =>
      target && layer && (!spot || spot.optional) && variablesIn([{ action: 'click', target }]).length === 0
        ? { target, layer }
        : [],
    );
    return { trace, demonstration, isSpecific: parameters.isSpecific, dismissals, required: parameters.required };
  }

  /** The first `kept` steps were replayed. If their writes were never recorded, the trace has none to compare. */
  async #writes(steps: TraceStep[], kept: number): Promise<RecordedWrite[] | undefined> {
    const replayed = kept > 0 ? this.#options.resumed?.trace.writes?.filter(({ step = 0 }) => step < kept) : [];
    const own = await recordWrites({
      steps,
      drafts: [...Array.from({ length: kept }, () => undefined), ...this.#drafts],
      all: this.#recorder.writes,
      variables: this.#parameters.plain,
      patternOf: this.#patternOf,
    });
    return replayed && [...replayed, ...own];
  }

  readonly #patternOf = (url: string, captures = false): string => {
    const params = this.#parameters.plain;
    const capture = (id: string): string | undefined => {
      const known = [...params].find(([, value]) => value === id)?.[0];
      if (!captures || known || this.#options.start.split(/[/?#]/).includes(id)) return undefined;
      const name = freeName(`@${params.size + 1}`, (each) => params.has(each));
      params.set(name, id);
      return name;
    };
    return urlPatternOf(url, this.#home, {
      params,
      capture,
      isSecret: secretTest(params, this.#services.redactor),
    });
  };

  /** If the agent opened its own tab and never used the task's, that tab's steps are replayed in the task's tab. */
  #tabOf(number: number): number | undefined {
    const [first] = this.#drafts;
    const standsIn =
      !this.#options.resumed &&
      first?.tab === number &&
      first.action === 'goto' &&
      this.#drafts.every(({ tab }) => tab !== 0);
    return standsIn || number === 0 ? undefined : number;
  }

  /** Whether it went back to a page that a replay will also have visited. Opening that URL again would empty its fields. */
  async #wentBack(draft: DraftStep): Promise<boolean> {
    if (!(await draft.wentBack)) return false;
    const earlier = this.#drafts.slice(0, this.#drafts.indexOf(draft));
    const wasThere = earlier.some(({ tab, url }) => tab === draft.tab && url === draft.values?.[0]);
    return wasThere || this.#options.resumed !== undefined;
  }

  #step(draft: DraftStep, slice: EnteredValue | undefined, needed: DraftStep | undefined): TraceStep {
    const { action, element, to, values = [] } = draft;
    const [drafts, parameters] = [this.#drafts, this.#parameters];
    const step: TraceStep = { action, tab: this.#tabOf(draft.tab) };
    if (action === 'reload') return step;
    if (action === 'goto') return { ...step, values: [this.#urlTemplate(values[0] ?? '')] };

    const flaw = flawOf(draft);
    if (flaw) throw new UnrepeatableError(flaw);
    if (element?.sound) Object.assign(step, parameters.storedTarget(element.target, draft));
    if (isPointing(draft) || action === 'press') step.spot = unlessEmpty(draft.spot);
    step.offset = draft.offset;
    if (action === 'drag' && (draft.moves || draft.explicit)) step.moves = true;
    if (draft.lonePress && action !== 'drag') step.lonePress = draft.lonePress;
    if (draft.unchanged) step.unchanged = true;
    if (selectsList(draft)) step.selectsList = true;
    if (isToggle(step)) step.box = draft.data?.box;
    step.toSpot = unlessEmpty(draft.toSpot);
    if (needsProof(step)) step.proved = true;
    if (to) step.to = parameters.storedTarget(to.target, draft).target;
    if (action === 'fill' || action === 'select') step.site = draft.site ?? this.#services.siteOf(draft.frameUrl);
    if (values.length > 0) Object.assign(step, slice ?? enteredValueOf(draft, parameters, this.#recorder.files));
    if (draft.byKey) step.byKey = true;
    if (draft.leaves) step.leaves = true;
    if (mustWait(draft, drafts)) step.waits = true;
    if (isOnNewScreen(draft, drafts)) step.onNewScreen = true;
    if (draft.unfolds && action === 'click' && !wrote(draft)) step.unfolds = true;
    if (draft.chooses) step.chooses = true;
    step.holds = holdsOf(draft, drafts);
    if (draft.overlay && answersQuestion(draft, drafts))
      Object.assign(step, questionOf(draft.overlay, parameters.plain));
    if (draft === needed) return { ...step, target: step.target && inAnyNotice(step.target) };
    if (dismissesPopup(draft, drafts)) Object.assign(step, { optional: true, layer: draft.overlay?.words });
    else if (onlyPrepares(draft)) step.optional = true;
    return step;
  }

  /** Digests of the words of the variables. */
  get #varying(): string[] {
    return [...this.#parameters.plain.values()].flatMap(words).map(shortDigest);
  }

  #urlTemplate(url: string): string {
    if (!/^(?:https?:|file:|about:blank$)/.test(url))
      throw new UnrepeatableError(`it opened a ${url.split(':')[0]}: address`);
    if (new URL(url).password)
      throw new UnrepeatableError('it opened an address with a password in it. Pass that as httpCredentials');
    return urlTemplateOf(url, this.#home, (text, before) => this.#parameters.inUrl(text, before));
  }

  /** Whether a variable's value may stand on a page, as a boolean's does not. */
  #isText(name: string): boolean {
    return !isBoolean(this.#options.variables[name]) && this.#parameters.plain.get(name) !== '';
  }

  /** The first step's address, unless a variable or a secret shows in that or in its heading. */
  #startingPlace(): Pick<Screen, 'route' | 'query' | 'shape'> | undefined {
    const screen = this.#drafts[0]?.element?.screen;
    if (!screen) return undefined;
    const { route, query, shape, headline } = screen;
    const values = [...this.#parameters.plain.values()];
    const isPrivate = (part: string): boolean =>
      this.#services.redactor.finds(part) || values.some((value) => mentions(part, value));
    const isSteady = !headline.some((word) => this.#varying.includes(word)) && !route.split('/').some(isPrivate);
    const given = new URLSearchParams(this.#options.start.replace(/^[^?]*/, ''));
    const steady = Object.entries(query).filter(([name]) => !isPrivate(given.get(name) ?? ''));
    return isSteady ? { route, query: Object.fromEntries(steady), shape } : undefined;
  }

  #end(steps: TraceStep[]): EndState {
    const { tab, ending, gone, urls } = this.#final;
    const { url, text } = this.#options.expect ?? {};
    const named = (given: string | RegExp | undefined): string | undefined =>
      typeof given === 'string' ? (given.includes('{{') ? given : this.#parameters.named(given)) : undefined;
    const moved = steps.some((step) => step.action === 'goto' || step.effects?.address) || tab !== 0;
    const complaints = ending.messages.flatMap((message) =>
      isComplaint(message) ? digestOfMessage(message.text) : [],
    );
    const expect = { url: named(url), text: named(text) };
    return {
      tab: this.#tabOf(tab),
      address: moved ? this.#patternOf(urls[tab] ?? '') : undefined,
      ...(gone && !steps.at(-1)?.optional && { gone }),
      ...signsOf(ending, this.#parameters, this.#drafts),
      complaints: complaints.length > 0 ? complaints : undefined,
      ...(ending.asksPassword && { asksPassword: true }),
      expect: (expect.url ?? expect.text) && !JSON.stringify(expect).includes(MASK) ? expect : undefined,
    };
  }
}
