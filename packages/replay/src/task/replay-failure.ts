// The course of a replay that has failed, step by step, for a person to read.
import { reportOfWrite } from '@engram/dom';
import type { ReplayFailure, StepAccount } from '../failure.js';
import type { Player } from '../play/player.js';
import { targetsOf } from '../play/target-finder.js';
import { inOrder, type TraceStep } from '../trace/trace.js';
import { reportOf, stepsInWords } from '../trace/wording.js';

function effectsInWords({ session }: Player, { effects = {} }: TraceStep): string[] {
  const { address, requests = [], download } = effects;
  return [
    ...requests.flatMap((each) =>
      each.needed ? `The page sends ${each.method} ${session.inputs.fill(each.address)}.` : [],
    ),
    ...(address ? [`It goes on to ${session.inputs.fill(address)}.`] : []),
    ...(download ? ['A download begins.'] : []),
  ];
}

export function failureOf(player: Player): ReplayFailure {
  const { session, beginnings, confirmed, reached } = player;
  const { trace, inputs, ledger, environment, expectation } = session;
  const [all, words] = [inOrder(trace), stepsInWords(trace, inputs.shown, reportOf)];
  const accountAt = (index: number, description: string): StepAccount => {
    const [from, to] = [beginnings[index], beginnings[index + 1]];
    if (!from || index > confirmed) return { description, state: 'unreached', writes: [] };
    const writes = ledger.writes
      .slice(from.writes, to?.writes)
      .map((write) => reportOfWrite(write, environment.redactor));
    return {
      description,
      state: index < confirmed ? 'done' : 'failed',
      ms: (to?.at ?? performance.now()) - from.at,
      writes,
    };
  };
  const steps = all.map((step, at): StepAccount => {
    const { description = '' } = words[at] ?? {};
    if (!('intent' in step)) return accountAt(trace.steps.indexOf(step), description);
    return { description, state: player.data.has(step.as) ? 'done' : 'unreached', writes: [] };
  });
  const step = trace.steps[confirmed];
  const { page } = session.lastOpen;
  if (step) {
    const action = `Step ${all.indexOf(step) + 1}: ${words[all.indexOf(step)]?.description}.`;
    const [target] = reached > confirmed ? [] : targetsOf({ session, step });
    return { steps, expected: [action, ...effectsInWords(player, step)], page, target };
  }
  const expected = [
    'The page ends as it did when the task was recorded.',
    ...(expectation?.text ? [`It shows "${expectation.text}".`] : []),
    ...(trace.end.address ? [`It is at ${inputs.fill(trace.end.address)}.`] : []),
  ];
  return { steps: [...steps, accountAt(confirmed, 'check the outcome')], expected, page };
}
