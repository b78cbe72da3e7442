// Tells a task's recorder of a step, which it then knows better than the step's events would tell.
import { placeholdersIn, plainText } from '@engram/base';
import { DETACHED, describe, type ElementRef, type StepResult } from '@engram/dom';
import type { InstructionContext, ResolvedElement, ResolvedStep } from '../context.js';

/** The name of the secret or function that a template consists of. */
function sourceOf(template: string, { instruction }: InstructionContext): string | undefined {
  const [name = ''] = placeholdersIn(template);
  const isNamed = template === `{{${name}}}` && !/^[\d@]/.test(name);
  return isNamed && plainText(instruction.params[name]) === undefined ? name : undefined;
}

/** Gives the function to call with the step's result, or with nothing if it fails. Only the first call counts. */
export async function notifyRecorder(
  context: InstructionContext,
  choice: ResolvedStep,
  element: ElementRef | undefined,
  to: ElementRef | undefined,
): Promise<((result: StepResult | undefined) => void) | undefined> {
  const { call, observer } = context;
  if (!observer) return undefined;
  const { action, values, from } = choice;
  const describeFor = async (given: string[], picked?: ResolvedElement, ref?: ElementRef) => {
    if (!picked || !ref) return undefined;
    const { hints, target } = picked;
    const near = await ref.located.scope.frame.invoke(call, 'identifyingValues', ref.located.handle, given);
    const more = near === DETACHED ? [] : near.filter((text) => text !== hints.name);
    return describe(call, ref.located, {
      ...hints,
      action,
      pick: target?.judged === undefined ? hints.pick : 'content',
      recorded: true,
      given: [...new Set([...hints.given, ...more])],
    });
  };
  const finish = await observer({
    action,
    hasElement: element !== undefined,
    describe: async (given) => ({
      element: await describeFor(given, choice.element, element),
      to: await describeFor(given, choice.to, to),
    }),
  });
  let isFinished = false;
  return (result) => {
    if (isFinished) return;
    isFinished = true;
    const sources = values.map((template) => sourceOf(template, context));
    finish(result && { ...result, traits: { byKey: from?.step.byKey, ...result.traits }, sources });
  };
}
