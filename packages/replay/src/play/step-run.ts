// What a source of steps is given for one step of a replay, and what it gives the player.
import { type Call, placeholdersIn, type StepReport } from '@engram/base';
import { type ActionEffects, openValues, type StepPlan, type StepResult, type StepValues } from '@engram/dom';
import type { Action, Heal } from '@engram/protocol';
import type { StoredTarget, TraceStep } from '../trace/trace.js';
import type { ReplaySession, ReplayTab } from './session.js';

export interface StepRun {
  call: Call;
  session: ReplaySession;
  tab: ReplayTab;
  step: TraceStep;
  effects: ActionEffects;
}

/** What had changed, and the form to find the element by next time. */
export type StepHeal = Heal & { form?: StoredTarget };

export interface PreparedStep {
  plan: Omit<StepPlan, 'effects' | 'onPerformed'>;
  /** What to list once it has been performed. */
  report(): StepReport[];
  heal?: StepHeal;
  /** Called once it has been executed. */
  finish(result: StepResult): Promise<void> | void;
}

/** A variable that was a secret when the task was recorded stays one, however it is given now. */
export async function openStepValues({ call, session, step }: StepRun, action: Action): Promise<StepValues> {
  const { inputs, environment } = session;
  const { values = [] } = step;
  const { texts, secret } = await openValues(call, { action, values }, inputs.all, environment.redactor);
  return { texts, secret: secret || values.flatMap(placeholdersIn).some((name) => inputs.textOf(name) === undefined) };
}
