import type { Action, Description } from '@engram/protocol';
import type { StepResult } from './plan.js';

export interface ObservedStep extends StepResult {
  /** The name of the secret or function that gave each text, if one did. */
  sources: (string | undefined)[];
}

/**
 * How a recorder hears of Engram's own steps, which it then knows better than their events would tell. It is called just
 * before a step, and gives the function to call once the step has been performed, or has failed.
 */
export type StepObserver = (step: {
  action: Action;
  hasElement: boolean;
  describe(given: string[]): Promise<{ element?: Description; to?: Description }>;
}) => Promise<(done: ObservedStep | undefined) => void>;
