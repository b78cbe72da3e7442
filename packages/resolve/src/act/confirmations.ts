// Dialogs that a step raises and that nobody foresaw. The instruction is not done until the model has seen them.
import { plainText } from '@engram/base';
import { type DialogAnswer, type DialogReport, type FrameScope, type Located, noEffect } from '@engram/dom';
import { ACTION_SPECS, type Handle } from '@engram/protocol';
import { templated } from '@engram/protocol/stored';
import { digest, quote } from '@engram/protocol/text';
import { hasUsedUpRetries, type InstructionContext, modelOf, type ResolvedStep } from '../context.js';
import { keptChanging } from '../errors.js';
import { commandsIn } from '../rules/commands.js';
import { byModel, type ModelResult } from '../tiers/by-model.js';

type NativeDialog = Omit<DialogReport, 'accepted'>;

interface TakenStep {
  step: ResolvedStep;
  located: Located | undefined;
  written: boolean;
  /** What follows it: steps that are `planned` already, `more` that are yet to be found, or nothing. */
  place: 'planned' | 'more' | 'last';
}

interface OpenDialog {
  /** Set if it was the browser's own, which has been dismissed. */
  native?: NativeDialog;
}

export function isSameStep(a: ResolvedStep, b: ResolvedStep): boolean {
  return a.action === b.action && a.element?.located.handle === b.element?.located.handle;
}

export class Confirmations {
  readonly #context: InstructionContext;
  readonly #answers: DialogAnswer[];
  /** A caller who answers dialogs decides on all of the call's. */
  readonly #isCallers: boolean;
  #accepts: string | undefined;
  #dismissed: NativeDialog | undefined;

  constructor(context: InstructionContext, answers: readonly DialogAnswer[]) {
    this.#context = context;
    this.#answers = [...answers];
    this.#isCallers = answers.length > 0;
  }

  /** For the driver. With no answer, the dialog is dismissed. */
  answer(dialog: NativeDialog): DialogAnswer | undefined {
    if (this.#isCallers) return this.#answers.shift();
    const isForeseen = this.#accepts === this.#digestOf(dialog);
    this.#accepts = undefined;
    if (!isForeseen) this.#dismissed ??= dialog;
    return isForeseen ? 'accept' : undefined;
  }

  beforeStep({ accepts }: ResolvedStep): void {
    [this.#accepts, this.#dismissed] = [accepts, undefined];
  }

  /** A dialog that stands between a model's step, new or remembered, and the instruction being done. */
  async unforeseen(taken: TakenStep): Promise<OpenDialog | undefined> {
    const { step, written, place } = taken;
    const { settings, instruction } = this.#context;
    const variant = step.source === 'model' ? undefined : step.from?.recalled.variant;
    // Words that the rules took for a button's own may ask for more than the click, as "delete Alice" does.
    const isGoal = step.source === 'model' || step.isGuess;
    if (variant ? variant.by !== 'model' || step.from?.step.raisesDialog : !isGoal) return undefined;
    if (variant?.format === 1 && !modelOf(settings)) return undefined;
    // A remembered step that has written has done its work. With `more`, the model is shown the page anyway.
    const mayBeUnfinished = variant ? place === 'last' && !written : place !== 'more';
    const native = this.#dismissed;
    if (!native && !(mayBeUnfinished && (await this.#leftOpen(taken)))) return undefined;
    // "Click Delete" asks for that click and no more, whichever tier found the button.
    const asked = commandsIn(instruction.template)?.at(-1)?.action;
    return asked && !ACTION_SPECS[asked].setsField ? undefined : { native };
  }

  /** Whether the step has left a dialog of the page's own open, in its frame or in one around it, or a question at the end. */
  async #leftOpen({ step, located, place }: TakenStep): Promise<boolean> {
    const { call, driver } = this.#context;
    if (ACTION_SPECS[step.action].keepsFields || driver.closed) return false;
    const isRaised = async ({ frame, via }: FrameScope, handle: Handle | null): Promise<boolean> =>
      (await frame.invoke(call, 'raisedDialog', handle)) === true ||
      (via !== undefined && isRaised(via.scope, via.iframe));
    const name = step.element?.target?.name ?? '';
    const answers = await Promise.all([
      isRaised(located?.scope ?? { frame: driver.main }, located?.handle ?? null),
      place === 'last' && located?.scope.frame.invoke(call, 'raisedQuestion', located.handle, name),
    ]);
    return answers.includes(true);
  }

  /**
   * The steps that answer the dialog which `step` raised: none if the instruction asks for no more. To accept a native
   * one, the step is taken again, which is safe only if it has not `written`.
   */
  async stepsFor({ native }: OpenDialog, { step, written }: TakenStep): Promise<ModelResult> {
    const refusal = (): Error => this.#refusal(step, native);
    const result = await this.#ask(native, refusal);
    if (result.choices.length === 0 && !result.isDone) throw refusal();
    // The model may start again from the top.
    const again = result.choices.findLastIndex((choice) => isSameStep(choice, step));
    const [repeated, later] = [result.choices[again], result.choices.slice(again + 1)];
    if (!native || !repeated) return { ...result, choices: later };
    if (written || native.type === 'prompt' || step.accepts === this.#digestOf(native)) throw refusal();
    return { ...result, choices: [{ ...repeated, from: step.from, accepts: this.#digestOf(native) }, ...later] };
  }

  async #ask(native: NativeDialog | undefined, refusal: () => Error): Promise<ModelResult> {
    const context = this.#context;
    const model = modelOf(context.settings);
    if (!model) throw refusal();
    while (!hasUsedUpRetries(context)) {
      const result = await byModel(context, model, { misses: [], dialog: { question: native?.message } });
      if (!result.stale) return result;
    }
    throw keptChanging();
  }

  /** The question is the same for any values of the instruction's parameters. */
  #digestOf({ type, message }: NativeDialog): string {
    const params = Object.entries(this.#context.instruction.params).flatMap(([name, value]) => {
      const text = plainText(value);
      return text === undefined ? [] : [[name, text] as const];
    });
    return digest(`${type} ${templated(this.#context.redactor.text(message), new Map(params)).text}`);
  }

  #refusal({ element }: ResolvedStep, native: NativeDialog | undefined): Error {
    const label = element?.located.label ?? 'the key';
    if (!native)
      return noEffect(
        label,
        'left a dialog or a question open, so the instruction is not done',
        'Answer it with a step of its own.',
      );
    const what = `raised a dialog that was dismissed: ${quote(this.#context.redactor.text(native.message))}`;
    return noEffect(label, what, "To answer it, pass the dialog option, as in { dialog: 'accept' }.");
  }
}
