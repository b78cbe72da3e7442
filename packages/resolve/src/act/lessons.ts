// Gathers the steps of one call into a variant, and stores it once they have all worked.
import { MASK, placeholdersIn, plainText } from '@engram/base';
import { type Description, type Findings, LOST, mentions, type Screen, type Step, type Target } from '@engram/dom';
import { withoutSpans } from '../instruction.js';
import type { Variant } from '../memory/engram.js';
import { generalise } from '../memory/generalise.js';
import { namingParams } from '../memory/instantiate.js';
import { type Address, digestOfValues } from '../memory/memory.js';
import type { Loss } from './by-memory.js';
import type { Choice, Context } from './context.js';

export interface Done {
  choice: Choice;
  /** The elements as they were just before the step. Absent for those that memory found as they were. */
  element?: Description;
  to?: Description;
  findings: Findings;
  losses: Loss[];
}

const SHORTEST_TYPED = 3;
const TYPES = new Set(['fill', 'upload']);

export class Lessons {
  readonly #context: Context;
  readonly #wasTyped: (text: string) => boolean;
  readonly #steps: Done[] = [];
  #screen: Screen | undefined;

  /** `wasTyped` tells page text that repeats something typed into this page. */
  constructor(context: Context, wasTyped: (text: string) => boolean) {
    this.#context = context;
    this.#wasTyped = wasTyped;
  }

  /** Call before a step, while the page is as the step found it. */
  async before({ source }: Choice, element: Description | undefined): Promise<void> {
    if (this.#steps.length > 0 || source === 'memory') return;
    const { call, driver } = this.#context;
    const screen = element?.screen ?? (await driver.main.ask(call, 'screen'));
    if (screen !== LOST) this.#screen = screen;
  }

  add(done: Done): void {
    this.#steps.push(done);
  }

  async store(address: Address): Promise<void> {
    const { call, settings, instruction, usage, redactor } = this.#context;
    const { memory, mode } = settings;
    const [first] = this.#steps;
    const grew = ({ choice, findings }: Done): boolean => findings.byKey === true && !choice.from?.step.byKey;
    if (
      !memory ||
      mode === 'frozen' ||
      !first ||
      this.#steps.every((done) => done.choice.source === 'memory' && !grew(done))
    )
      return;

    const generalised = this.#steps.map((done, index) => this.#generalise(done, index));
    const steps = generalised.flatMap((each) => each?.step ?? []);
    const values = steps.flatMap((step) => step.values ?? []);
    const naming = namingParams(steps);
    const unused = Object.keys(instruction.params).filter(
      (name) => !naming.includes(name) && !values.flatMap(placeholdersIn).includes(name),
    );
    const origin = first.choice.from?.recalled ?? first.losses.find(({ verdict }) => verdict === 'changed')?.recalled;
    const screen = this.#screen ?? origin?.variant.screen;
    if (
      !screen ||
      steps.length < generalised.length ||
      unused.some((name) => plainText(instruction.params[name]) === undefined)
    ) {
      const why = this.#steps.some(({ choice }) => choice.fleeting)
        ? 'the model made up its text, or the page changed while it answered'
        : 'only a position or a secret tells its element from another';
      call.log.warn('the step was done, but cannot be remembered', { why });
      return;
    }

    const specific = generalised.some((each) => each?.specific);
    const carried = this.#steps.some(({ choice }) => choice.source === 'memory') ? (origin?.keyedBy ?? []) : [];
    const keyedBy = [...new Set([...unused, ...(specific ? naming : []), ...carried])];
    const byModel = this.#steps.some(({ choice }) => choice.source === 'model');
    const changes = this.#steps.flatMap(
      ({ choice, losses, element }) =>
        choice.healed ??
        (element && losses.some(({ verdict }) => verdict === 'changed')
          ? `the ${choice.source} found it again as ${element.label}`
          : []),
    );
    const healed = changes.length > 0 ? this.#clean(changes.join('; ')) : undefined;
    const tokens = byModel ? usage.inputTokens + usage.outputTokens : origin?.variant.tokens;
    const by = byModel ? 'model' : (first.choice.from?.recalled.variant.by ?? 'rules');
    const route =
      redactor.finds(screen.route) || this.#wasTyped(screen.route)
        ? screen.route.replace(/[^/]+/g, (part) => (redactor.finds(part) || this.#wasTyped(part) ? ':id' : part))
        : screen.route;
    const variant: Variant = {
      screen: { ...screen, route },
      steps,
      by,
      tokens: tokens || undefined,
      values: digestOfValues(instruction, naming),
      healed: healed ?? (first.choice.source === 'memory' ? origin?.variant.healed : undefined),
    };

    const isOrigin = (old: Variant): boolean => JSON.stringify(old) === JSON.stringify(origin?.variant);
    const isJudged = (each: Variant): boolean => each.steps.some((step) => step.target?.judged);
    // The original stays beside its heal, since a page may go back, or show both in turn.
    const replaces = (old: Variant): boolean =>
      (isOrigin(old) && (old.healed !== undefined || !healed)) ||
      (old.screen.route === route &&
        old.values === variant.values &&
        (mode === 'refresh' || (isJudged(old) && isJudged(variant))));
    const reason = healed
      ? `healed: ${healed}`
      : first.choice.source === 'memory'
        ? 'the field needs an event for each key'
        : `learned by the ${by}`;
    await memory.learn(call, address, {
      shown: redactor.text(withoutSpans(instruction.template, values)),
      variant,
      keyedBy,
      reason,
      replaces,
    });
    if (healed) call.log.info('healed', { reason: healed });
  }

  #clean(text: string): string {
    return this.#context.redactor
      .text(text)
      .replace(/"(?:[^"\\]|\\.)*"/g, (quoted) => (this.#wasTyped(quoted) ? '"…"' : quoted));
  }

  #generalise({ choice, element, to, findings }: Done, index: number): { step: Step; specific: boolean } | undefined {
    const { instruction, redactor } = this.#context;
    const old = choice.from?.step;
    if (choice.source === 'memory' && old)
      return { step: { ...old, byKey: old.byKey ?? findings.byKey }, specific: false };
    if (choice.fleeting || element?.sound === false || to?.sound === false) return undefined;

    const typedBy = (steps: Done[]): string[] =>
      steps.flatMap((done) =>
        TYPES.has(done.choice.action) || done.choice.action === 'select'
          ? done.choice.values.flatMap(placeholdersIn)
          : [],
      );
    const typed = typedBy(this.#steps);
    const earlier = typedBy(this.#steps.slice(0, index));
    // A typed value names an element only later on, as a suggestion does. Elsewhere a likeness is chance.
    const mayName = (name: string, text: string): boolean =>
      !typed.includes(name) || (earlier.includes(name) && !TYPES.has(choice.action) && text.length >= SHORTEST_TYPED);
    const params = new Map(
      Object.keys(instruction.params).flatMap((name) => {
        const text = plainText(instruction.params[name]);
        return text !== undefined && mayName(name, text) ? [[name, text] as const] : [];
      }),
    );
    const options = {
      params,
      wasTyped: this.#wasTyped,
      isSecret: (text: string) => text.includes(MASK) || redactor.finds(text),
    };
    const [subject, end] = [element, to].map((each) => each && generalise(each.target, options));
    if ((element && !subject) || (to && !end)) return undefined;

    // Two parameters with one value cannot be told apart in the page.
    const twins = new Set(params.values()).size < params.size;
    const keepsTypedText = (target: Target | undefined): boolean =>
      target !== undefined &&
      earlier.some(
        (name) =>
          mentions(target.name, plainText(instruction.params[name]) ?? '') &&
          TYPES.has(choice.action) === false &&
          !params.has(name),
      );
    if (keepsTypedText(subject?.target)) return undefined;
    const step: Step = {
      action: choice.action,
      target: subject?.target ?? old?.target,
      to: end?.target ?? old?.to,
      values: choice.values.length > 0 ? choice.values : undefined,
      ...findings,
      effects: findings.effects ?? old?.effects,
    };
    return { step, specific: twins || subject?.specific === true || end?.specific === true };
  }
}
