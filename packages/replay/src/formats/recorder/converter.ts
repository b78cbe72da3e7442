// Turns a Recorder flow's steps into a trace's, one at a time.

import { literal, placeholder } from '@engram/base';
import {
  ACTION_SPECS,
  ACTIONS,
  type ClickOffset,
  countsElements,
  type Selectors,
  selectorsInWords,
  wordsIn,
} from '@engram/protocol';
import * as z from '@engram/protocol/zod';
import type { TraceStep } from '../../trace/trace.js';
import { originOf, urlPatternOf, urlTemplateOf } from '../../trace/urls.js';
import { type StepWarning, UnsupportedStep } from '../warnings.js';
import { FlowVariables } from './variables.js';

export interface FlowImportOptions {
  /** By default the flow's title. */
  name?: string;
  /** Values in the flow that later runs may change. */
  variables?: Record<string, string>;
  /** Values in the flow that must not be stored. */
  secrets?: Record<string, string>;
  /** Steps to leave out, from 1. */
  skip?: number[];
  /** A position may tell look-alikes apart on the first run. */
  trustPositions?: boolean;
  siteOf(url: string): string;
}

/** A flow's steps for one click and for two. It has none for more, since a player counts each step's clicks anew. */
export const FLOW_CLICKS = ['click', 'doubleClick'];
export const FLOW_BUTTONS: Record<string, string> = { left: 'primary', middle: 'auxiliary', right: 'secondary' };

const LONGEST_STEP_NAME = 80;
const MODIFIERS = ['Control', 'Alt', 'Meta', 'Shift'];

const chain = z.union([
  z.string().check(z.minLength(1)),
  z.array(z.string().check(z.minLength(1))).check(z.minLength(1)),
]);
export const flowStep = z.looseObject({
  type: z.string(),
  target: z.optional(z.string()),
  frame: z.optional(z.array(z.int())),
  selectors: z.optional(z.array(chain)),
  url: z.optional(z.string()),
  value: z.optional(z.string()),
  key: z.optional(z.string()),
  button: z.optional(z.string()),
  name: z.optional(z.string()),
  offsetX: z.optional(z.number()),
  offsetY: z.optional(z.number()),
  width: z.optional(z.number()),
  height: z.optional(z.number()),
  assertedEvents: z.optional(z.array(z.looseObject({ url: z.optional(z.string()) }))),
});
type ImportedFlowStep = z.output<typeof flowStep>;

/** Steps that do nothing to the site, each with the warning that it gets. */
const NOT_NEEDED = new Map([
  ['setViewport', 'is not kept: the size of the window is a setting of each run'],
  ['emulateNetworkConditions', 'is not kept: a replay runs at full speed'],
  ['scroll', 'is not kept: each element is scrolled to when its turn comes'],
  ['close', 'is not kept: tabs stay open until the run ends'],
]);

function selectorsOf({ selectors = [] }: ImportedFlowStep): Selectors {
  if (selectors.length === 0) throw new UnsupportedStep('has no selectors');
  return selectors.map((each) => [each].flat());
}

export const isHttpUrl = (url = ''): boolean => /^https?:\/\//i.test(url) && URL.canParse(url);

export class FlowConverter {
  readonly warnings: StepWarning[] = [];
  readonly popups: Record<string, string> = {};
  readonly variables: FlowVariables;
  readonly #steps: TraceStep[] = [];
  readonly #options: FlowImportOptions;
  readonly #origin: string;
  /** The modifier keys that are down. */
  readonly #held = new Set<string>();
  /** A flow identifies a tab by the URL that it has at the time. */
  readonly #tabs = new Map<string, number>();
  #url: string;
  #viewport: ClickOffset['viewport'];
  #currentStep = { step: 0, what: '' };

  constructor(start: string, options: FlowImportOptions) {
    this.#options = options;
    this.#url = start;
    this.#origin = originOf(start);
    this.variables = new FlowVariables(options.variables, options.secrets);
  }

  /** Converts one step. Returns why not, if it cannot. */
  convert(given: unknown, number: number): StepWarning | undefined {
    const { data, error } = flowStep.safeParse(given);
    const { type = 'no type', name } = (given ?? {}) as { type?: unknown; name?: unknown };
    const what = [type, name].filter((each) => typeof each === 'string').join(' ');
    this.#currentStep = { step: number, what: what.slice(0, LONGEST_STEP_NAME) };
    const [badKey] = error?.issues[0]?.path ?? [];
    try {
      if (this.#options.skip?.includes(number)) this.#warn('is left out, as asked');
      else if (data) this.#convertValid(data);
      else
        throw new UnsupportedStep(badKey === undefined ? 'is not valid' : `is not valid: see its "${String(badKey)}"`);
      return undefined;
    } catch (thrown) {
      if (thrown instanceof UnsupportedStep) return { ...this.#currentStep, says: thrown.message };
      throw thrown;
    }
  }

  #warn(says: string): void {
    this.warnings.push({ ...this.#currentStep, says });
  }

  #convertValid(step: ImportedFlowStep): void {
    const { type, width, height } = step;
    if (type === 'setViewport' && width && height) this.#viewport = { width, height };
    const warning = NOT_NEEDED.get(type);
    if (warning) this.#warn(warning);
    else if (type === 'navigate') this.#navigate(step);
    else if (FLOW_CLICKS.includes(type)) this.#click(step);
    else if (type === 'hover') this.#onElement(step, { action: 'hover' });
    else if (type === 'change') this.#change(step);
    else if (type === 'keyDown' || type === 'keyUp') this.#key(step);
    else if (type === 'waitForElement') this.#wait(step);
    else if (type === 'waitForExpression') throw new UnsupportedStep('runs a script, which a task never does');
    else throw new UnsupportedStep('is of a kind that Engram cannot run');
  }

  #click(step: ImportedFlowStep): void {
    const { type, button = 'primary', offsetX: x, offsetY: y } = step;
    if (this.#held.size > 0) throw new UnsupportedStep(`is made with ${[...this.#held].join('+')} held down`);
    const action = ACTIONS.find((each) => {
      const { click } = ACTION_SPECS[each];
      return click && FLOW_CLICKS[click.count - 1] === type && FLOW_BUTTONS[click.button] === button;
    });
    if (!action) throw new UnsupportedStep(`uses the ${button} mouse button`);
    const offset = x === undefined || y === undefined ? undefined : { x, y, viewport: this.#viewport };
    this.#onElement(step, { action, imported: { offset } });
  }

  #key(step: ImportedFlowStep): void {
    const { type, key } = step;
    if (!key) throw new UnsupportedStep('has no key');
    const chord = [...this.#held, key === ' ' ? 'Space' : key].join('+');
    if (type === 'keyUp') this.#held.delete(key);
    else if (MODIFIERS.includes(key)) this.#held.add(key);
    else this.#add(step, { action: 'press', values: [literal(chord)], imported: {} });
  }

  #navigate(step: ImportedFlowStep): void {
    const { url = '' } = step;
    if (/^(?:chrome|edge):\/\/new-?tab|^about:blank$/.test(url)) {
      this.#warn('is not kept: it opens an empty tab');
      return;
    }
    if (!isHttpUrl(url)) throw new UnsupportedStep('does not open an http or https address');
    if (new URL(url).password) throw new UnsupportedStep('has a password in its address');
    const template = urlTemplateOf(url, this.#origin, (text) => this.variables.withoutSecrets(text));
    this.#add({ ...step, assertedEvents: undefined }, { action: 'goto', values: [template] });
    this.#url = step.assertedEvents?.[0]?.url ?? url;
  }

  #wait(step: ImportedFlowStep): void {
    const { count = 1, operator = '>=', visible = true, properties = {}, attributes = {} } = step;
    const isPlain =
      count === 1 &&
      operator !== '<=' &&
      visible &&
      Object.keys({ ...(properties as object), ...(attributes as object) }).length === 0;
    if (!isPlain) throw new UnsupportedStep('checks more than that one element is shown');
    this.#onElement(step, { action: 'hover', imported: { looksOnly: true } });
    this.#warn('is checked on the first run only. Later runs check the effects that that run had');
  }

  #change(step: ImportedFlowStep): void {
    const { value } = step;
    if (value === undefined) throw new UnsupportedStep('has no value');
    // The Recorder leaves out the release of a Shift that only made a capital.
    this.#held.clear();
    const selectors = selectorsOf(step);
    if (/^[A-Z]:\\fakepath\\/.test(value)) {
      const name = this.variables.addFile();
      this.#warn(`uploads a file that the flow does not hold. Each run needs its path as the variable "${name}"`);
      this.#onElement(step, { action: 'upload', values: [placeholder(name)] });
      return;
    }
    const { template, newSecret } = this.variables.typed(value, selectors);
    if (newSecret)
      this.#warn(
        `types into the ${selectorsInWords(selectors)}, so its value is not stored. Each run needs the secret "${newSecret}"`,
      );
    const site = step.frame?.length
      ? undefined
      : this.#options.siteOf(isHttpUrl(step.target) ? (step.target as string) : this.#url);
    this.#onElement(step, { action: 'fill', values: [template], site });
  }

  #onElement(step: ImportedFlowStep, converted: TraceStep): void {
    const selectors = selectorsOf(step);
    const trustsPositions = this.#options.trustPositions || undefined;
    if (!trustsPositions && selectors.every((each) => countsElements(each) && wordsIn(each).length === 0))
      this.#warn('knows its element only by position. The first run stops there if another is like it');
    const depth = step.frame?.length || undefined;
    this.#add(step, { ...converted, imported: { ...converted.imported, selectors, depth, trustsPositions } });
  }

  #add({ target = 'main', assertedEvents = [] }: ImportedFlowStep, converted: TraceStep): void {
    const tab = target === 'main' ? undefined : (this.#tabs.get(target) ?? this.#newTab(target));
    const next = assertedEvents.find(({ url }) => isHttpUrl(url))?.url;
    if (next && tab) this.#tabs.set(next, tab);
    else if (next) this.#url = next;
    this.#steps.push({ ...converted, tab, effects: next ? { address: this.pattern(next) } : undefined });
  }

  #newTab(url: string): number {
    if (!isHttpUrl(url)) throw new UnsupportedStep('runs in a tab that has no http or https address');
    const number = Object.keys(this.popups).length + 1;
    this.popups[number] = this.pattern(url);
    this.#tabs.set(url, number);
    return number;
  }

  pattern(url: string): string {
    return urlPatternOf(url, this.#origin, { params: new Map(), isSecret: (text) => this.variables.isSecret(text) });
  }

  /** Call last, when every secret is known. */
  steps(): TraceStep[] {
    const holdsSecret = (part: string): boolean => this.variables.showsSecret(part);
    return this.#steps.map(({ imported, ...step }) => ({
      ...step,
      imported: imported && { ...imported, selectors: imported.selectors?.filter((each) => !each.some(holdsSecret)) },
    }));
  }
}
