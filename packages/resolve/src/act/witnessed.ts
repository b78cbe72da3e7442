// Runs a step in front of a task's recorder, which then knows it better than its events would tell.
import { placeholdersIn, plainText } from '@engram/base';
import {
  DETACHED,
  describe,
  type Findings,
  type Job,
  type Runner,
  type StepObserver,
  type Subject,
  type Values,
} from '@engram/dom';
import type { Choice, Context, Picked } from './context.js';

export async function runWitnessed(
  { call, instruction }: Context,
  witness: StepObserver,
  runner: Runner,
  choice: Choice,
  job: Job,
): Promise<Findings> {
  const { action } = choice;
  const seen = async (
    picked: Picked | undefined,
    subject: Subject | undefined,
    given: string[],
  ): ReturnType<typeof describe> => {
    if (!picked || !subject) return undefined;
    const { hints, target } = picked;
    const pick = target?.judged === undefined ? hints.pick : 'content';
    const { scope, handle } = subject.located;
    const near = await scope.frame.invoke(call, 'identifyingValues', handle, given);
    const more = near === DETACHED ? [] : near.filter((text) => text !== hints.name);
    return describe(call, subject.located, {
      ...hints,
      action,
      pick,
      recorded: true,
      given: [...new Set([...hints.given, ...more])],
    });
  };
  const finish = await witness({
    action,
    hasElement: job.subject !== undefined,
    describe: async (given) => ({
      element: await seen(choice.element, job.subject, given),
      to: await seen(choice.to, job.to, given),
    }),
  });
  let opened: Awaited<ReturnType<Values['open']>> = { texts: [], secret: false };
  let classified = false;
  const values: Values = {
    async open() {
      opened = await job.values.open();
      return opened;
    },
    classify(text) {
      classified = true;
      job.values.classify(text);
    },
  };
  try {
    const findings = await runner.run(call, { ...job, values });
    const sources = choice.values.map((template) => {
      const [name = ''] = placeholdersIn(template);
      return template === `{{${name}}}` && !/^[\d@]/.test(name) && plainText(instruction.params[name]) === undefined
        ? name
        : undefined;
    });
    finish({ ...findings, byKey: findings.byKey ?? job.step.byKey, texts: opened.texts, secret: classified, sources });
    return findings;
  } catch (error) {
    finish(undefined);
    throw error;
  }
}
