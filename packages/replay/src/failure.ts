// What a host is told of a replay that has failed.
import type { WriteReport } from '@engram/base';
import type { Driver } from '@engram/dom';
import type { Target } from '@engram/protocol';

export interface StepAccount {
  description: string;
  state: 'done' | 'failed' | 'unreached';
  ms?: number;
  writes: WriteReport[];
}

/** Its texts may hold secrets. */
export interface ReplayFailure {
  steps: StepAccount[];
  /** What should have happened at the step that failed, in sentences. */
  expected: string[];
  page: Driver;
  /** The element that was not found, or that could not be used. */
  target?: Target;
}
