// What a task is given by the program around it.
import type { Call, Redactor, Variables } from '@engram/base';
import type { Driver, Located, Missed } from '@engram/dom';
import type { Action, Heal, Target } from '@engram/protocol';
import type { TaskStore } from './trace/task-store.js';
import type { Expectation, ExtractStep } from './trace/trace.js';

/** What the caller asks of one run. */
export interface Request {
  name: string;
  variables: Variables;
  expect?: Expectation;
  /** An address to keep in a recording, so that a replay can start with no other. */
  url?: string;
  /** After a write, the agent may carry on from where the replay diverged. */
  resume?: boolean;
  /** There is an agent to take over. */
  hasAgent: boolean;
  /** `read` writes nothing, and `write` replays nothing. */
  access?: 'read' | 'write';
  /** It may wait while another run's agent does the same task. */
  waits?: boolean;
}

/** Finds a lost element by other means, such as a model. It may offer only one that has the target's owners. */
export type Healer = (
  call: Call,
  page: Driver,
  lost: { action: Action; target: Target; miss: Missed },
) => Promise<Located | undefined>;

export interface TaskEnvironment {
  /** Absent when nothing is to be remembered. */
  tasks?: TaskStore;
  /** Whether a weaker match may stand for an element that has changed. */
  heal: boolean;
  healer?: Healer;
  /** Told of each step that was healed, and of a task that its agent had to do again. */
  onHeal?(task: string, heal: Heal): void;
  redactor: Redactor;
  /** The site that an address belongs to. */
  siteOf(address: string): string;
  /** Reads today's data for a step. */
  extract(call: Call, page: Driver, reading: ExtractStep, variables: Variables): Promise<unknown>;
  openTab(call: Call): Promise<Driver>;
  /** Runs one step's work under a deadline of its own. */
  inTime<T>(work: (call: Call) => Promise<T>): Promise<T>;
}
