// What the player and the recorder need from the program around them.
import type { Call, Redactor, Variables } from '@engram/base';
import type { Driver, Located, Missed } from '@engram/dom';
import type { Obstacle } from '@engram/dom/outcome';
import type { Action, Heal, Target } from '@engram/protocol';
import type { ReplayFailure } from './failure.js';
import type { WriteSupervisor } from './supervise/supervisor.js';
import type { TaskStore } from './trace/task-store.js';
import type { ExtractStep } from './trace/trace.js';

/** Finds a lost element by other means, such as a model. It may offer only one that has the target's owners. */
export type Healer = (
  call: Call,
  page: Driver,
  lost: { action: Action; target: Target; miss: Missed },
) => Promise<Located | undefined>;

/** Is called when a replay is stuck, so that a person can help in the browser. `true` lets the replay go on. */
export type Pauser = (stuck: { why: string }) => boolean | Promise<boolean>;

export interface TaskEnvironment {
  /** Absent when nothing is to be remembered. */
  tasks?: TaskStore;
  /** Whether a weaker match may stand for an element that has changed. */
  heal: boolean;
  healer?: Healer;
  /** Called for each step that was healed, and for a task that its agent had to do again. */
  onHeal?(task: string, heal: Heal): void;
  redactor: Redactor;
  /** The site that a URL belongs to. Tasks are stored by site. */
  siteOf(url: string): string;
  /** Reads today's data for a step. */
  extract(call: Call, page: Driver, step: ExtractStep, variables: Variables): Promise<unknown>;
  /** Throws if the file may not be uploaded. It is called before the first step. */
  checkFile?(path: string): void;
  openTab(call: Call): Promise<Driver>;
  /** Signs in, or waits, and says whether to try again. The run has met such an obstacle so many `tries` before. */
  overcome?(obstacle: Obstacle, tries: number): Promise<boolean>;
  /** Finds out whether the login that the run began with has ended, where its own page does not say. */
  lostLogin?(): Promise<Obstacle | undefined>;
  pause?: Pauser;
  /** A replay has failed for good, and its page is still as it was then. */
  onFailure?(failure: ReplayFailure): Promise<void>;
  supervisor: WriteSupervisor;
  /** Runs one step's work under a deadline of its own. */
  inTime<T>(work: (call: Call) => Promise<T>): Promise<T>;
}
