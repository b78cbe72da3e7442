// Gathers the steps of one call into a variant, and stores it once they have all worked.

import { placeholdersIn, plainText } from '@engram/base';
import { DETACHED, type StepTraits } from '@engram/dom';
import { type Description, entersData, type Screen, type Step } from '@engram/protocol';
import { generalise, namingParams } from '@engram/protocol/stored';
import type { InstructionContext, ResolvedStep } from '../context.js';
import { withoutSpans } from '../instruction.js';
import { digestOfValues, type MemoryKey } from '../memory/memory.js';
import { today, type Variant } from '../memory/stored.js';
import type { MemoryMiss } from '../tiers/by-memory.js';

export interface ExecutedStep {
  choice: ResolvedStep;
  /** The elements as they were just before the step. Absent for those that memory found as they were. */
  element?: Description;
  to?: Description;
  traits: StepTraits;
  misses: MemoryMiss[];
  raisesDialog?: true;
}

const SHORTEST_TYPED = 3;

function isNew({ choice, traits, raisesDialog }: ExecutedStep): boolean {
  return choice.source !== 'memory' || raisesDialog === true || (traits.byKey === true && !choice.from?.step.byKey);
}

export class VariantBuilder {
  readonly #context: InstructionContext;
  readonly #steps: ExecutedStep[] = [];
  #screen: Screen | undefined;

  constructor(context: InstructionContext) {
    this.#context = context;
  }

  /** Call before a step, while the page is as the step found it. */
  async before({ source }: ResolvedStep, element: Description | undefined): Promise<void> {
    if (this.#steps.length > 0 || source === 'memory') return;
    const { call, driver } = this.#context;
    const screen = element?.screen ?? (await driver.main.invoke(call, 'screen'));
    if (screen !== DETACHED) this.#screen = screen;
  }

  add(done: ExecutedStep): void {
    this.#steps.push(done);
    const { settings, instruction, typed } = this.#context;
    const reason = settings.onHeal && this.#changeIn(done);
    if (!reason) return;
    const { choice, misses, element } = done;
    const before = choice.healed ? choice.element?.target : misses.find(({ verdict }) => verdict === 'changed')?.target;
    settings.onHeal?.(withoutSpans(instruction.template, typed), { reason, before, after: element?.target });
  }

  /** The dialog that the last step raised is to be left as it is. */
  allowDialog(): void {
    const last = this.#steps.at(-1);
    if (last) last.raisesDialog = true;
  }

  /** Only the model could tell that nothing was left to do, so the steps may be too few another time. */
  endedByModel(): void {
    this.#steps.length = 0;
  }

  /** The last step came to nothing, and is taken again. */
  dropLast(): void {
    this.#steps.pop();
  }

  async store(key: MemoryKey): Promise<void> {
    const { call, settings, instruction, redactor, usage } = this.#context;
    const { memory, mode } = settings;
    const [first] = this.#steps;
    if (!memory || mode === 'frozen' || !first || !this.#steps.some(isNew)) return;

    const generalised = this.#steps.map((done, index) => this.#generalise(done, index));
    const steps = generalised.flatMap((each) => each?.step ?? []);
    const values = steps.flatMap((step) => step.values ?? []);
    const used = [...namingParams(steps), ...values.flatMap(placeholdersIn)];
    const unused = Object.keys(instruction.params).filter((name) => !used.includes(name));
    const origin = first.choice.from?.recalled ?? first.misses.find(({ verdict }) => verdict === 'changed')?.recalled;
    const screen = this.#screen ?? origin?.variant.screen;
    // An unused parameter would be part of the key, which a secret may not be.
    const hasUnusedSecret = unused.some((name) => plainText(instruction.params[name]) === undefined);
    if (!screen || steps.length < generalised.length || hasUnusedSecret) {
      const unstorable = this.#steps.some(({ choice }) => choice.unstorable);
      const why = unstorable
        ? 'the model made up its text, or the page changed meanwhile'
        : 'it rests on a secret, or on position alone';
      call.log.warn('the step was done, but cannot be remembered', { why });
      return this.#context.turn?.end(true);
    }

    const specific = generalised.some((each) => each?.specific) ? namingParams(steps) : [];
    const carried = this.#steps.some(({ choice }) => choice.source === 'memory') ? (origin?.keyedBy ?? []) : [];
    const healed = this.#steps.flatMap((done) => this.#changeIn(done) ?? []).join('; ') || undefined;
    const variant = this.#variant(steps, screen, healed, origin?.variant);
    // The original stays beside its heal, since a page may go back, or show both in turn.
    const isSuperseded = (old: Variant): boolean =>
      JSON.stringify(old) === JSON.stringify(origin?.variant) && (old.healed !== undefined || !healed);
    const isLearnedAgain = (old: Variant): boolean =>
      old.screen.route === variant.screen.route &&
      old.values === variant.values &&
      (mode === 'refresh' || (old.day !== undefined && variant.day !== undefined));
    const learned =
      first.choice.source === 'memory' && usage.calls === 0
        ? 'the field needs an event for each key'
        : `learned by the ${variant.by}`;
    await memory.learn(call, key, {
      shown: redactor.text(withoutSpans(instruction.template, values)),
      variant,
      keyedBy: [...new Set([...unused, ...specific, ...carried])],
      reason: healed ? `healed: ${healed}` : learned,
      heal: healed,
      journal: this.#context.journal,
      replaces: (old) => isSuperseded(old) || isLearnedAgain(old),
    });
    if (healed) call.log.info('healed', { reason: healed });
  }

  #variant(steps: Step[], screen: Screen, healed: string | undefined, origin: Variant | undefined): Variant {
    const { instruction, usage, redactor } = this.#context;
    const first = this.#steps[0]?.choice;
    const byModel = this.#steps.some(({ choice }) => choice.source === 'model');
    const route = screen.route.replace(/[^/]+/g, (part) =>
      redactor.finds(part) || this.#context.wasTyped(part) ? ':id' : part,
    );
    return {
      screen: { ...screen, route },
      steps,
      by: byModel ? 'model' : (first?.from?.recalled.variant.by ?? 'rules'),
      tokens: (byModel ? usage.inputTokens + usage.outputTokens : origin?.tokens) || undefined,
      day: steps.some((step) => step.target?.judged) ? today() : undefined,
      values: digestOfValues(instruction, namingParams(steps)),
      format: this.#steps.some(({ choice }) => choice.source === 'memory') ? origin?.format : undefined,
      healed: healed ?? (first?.source === 'memory' ? origin?.healed : undefined),
    };
  }

  /** What had changed for a step, in words that may be stored. */
  #changeIn({ choice, misses, element }: ExecutedStep): string | undefined {
    const wasLost = element && misses.some(({ verdict }) => verdict === 'changed');
    const change = choice.healed ?? (wasLost ? `the ${choice.source} found it again as ${element.label}` : undefined);
    const withoutTyped = (quoted: string): string => (this.#context.wasTyped(quoted) ? '"…"' : quoted);
    return change && this.#context.redactor.text(change).replace(/"(?:[^"\\]|\\.)*"/g, withoutTyped);
  }

  /** The parameters that may name the element of the step at `index`. */
  #namingParams(index: number): Map<string, string> {
    const { params } = this.#context.instruction;
    const enteredBy = (steps: ExecutedStep[]): string[] =>
      steps.flatMap(({ choice }) => (entersData(choice.action) ? choice.values.flatMap(placeholdersIn) : []));
    const [entered, earlier] = [enteredBy(this.#steps), enteredBy(this.#steps.slice(0, index))];
    const isField = entersData(this.#steps[index]?.choice.action ?? '');
    // A typed value names an element only later on, as a suggestion does. Elsewhere a likeness is chance.
    const mayName = (name: string, text: string): boolean =>
      !entered.includes(name) || (earlier.includes(name) && !isField && text.length >= SHORTEST_TYPED);
    return new Map(
      Object.keys(params).flatMap((name) => {
        const text = plainText(params[name]);
        return text !== undefined && mayName(name, text) ? [[name, text] as const] : [];
      }),
    );
  }

  #generalise(done: ExecutedStep, index: number): { step: Step; specific: boolean } | undefined {
    const { choice, element, to, traits } = done;
    const { redactor } = this.#context;
    const old = choice.from?.step;
    const raisesDialog = done.raisesDialog ?? old?.raisesDialog;
    if (choice.source === 'memory' && old)
      return { step: { ...old, byKey: old.byKey ?? traits.byKey, raisesDialog }, specific: false };
    if (choice.unstorable || element?.sound === false || to?.sound === false) return undefined;

    const params = this.#namingParams(index);
    const isSecret = (text: string): boolean => redactor.isSensitive(text);
    const [subject, end] = [element, to].map(
      (each) => each && generalise(each.target, { params, isSecret, wasTyped: this.#context.wasTyped }),
    );
    if ((element && !subject) || (to && !end)) return undefined;
    const step: Step = {
      action: choice.action,
      target: subject?.target,
      to: end?.target,
      values: choice.values.length > 0 ? choice.values : undefined,
      ...traits,
      opens: choice.opens,
      appends: choice.appends,
      allowsText: choice.allowsText,
      accepts: choice.accepts,
      raisesDialog,
      effects: traits.effects ?? old?.effects,
    };
    // Two parameters with one value cannot be told apart in the page.
    const twins = new Set(params.values()).size < params.size;
    return { step, specific: twins || subject?.specific === true || end?.specific === true };
  }
}
