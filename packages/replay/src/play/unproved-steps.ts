// Stops a step of an earlier release whose recorder may have kept another element than the agent's.
import { placeholdersIn } from '@engram/base';
import type { Located } from '@engram/dom';
import { needsProof } from '../trace/trace.js';
import { mismatch } from './session.js';
import type { StepRun } from './step-run.js';

export async function checkProof({ call, step }: StepRun, { scope: { frame }, handle, label }: Located): Promise<void> {
  if (step.proved || !needsProof(step)) return;
  const isVariable = placeholdersIn(step.target?.name ?? '').length > 0;
  if ((await frame.invoke(call, 'mayStandForOther', handle, isVariable)) !== true) return;
  frame.disarmGuard();
  throw mismatch(`an earlier release recorded ${label}, and may have taken it for another action in the same box`);
}
