// What the runner is given for one step, and what it gives back.

import type { Step } from '@engram/protocol';
import type { ActionEffects } from '../driver/port.js';
import type { Ahead, Stage, Subject } from './attempt.js';

/** A step's arguments. They are opened at the last moment, since one may be a code that expires. */
export interface Values {
  open(): Promise<{ texts: string[]; secret: boolean }>;
  /** The text is going into a secret field. */
  classify(text: string): void;
}

export interface Job {
  step: Pick<Step, 'action' | 'byKey' | 'site' | 'effects'>;
  subject?: Subject;
  to?: Subject;
  values: Values;
  aftermath: ActionEffects;
  /** The step is new, so time is spent on finding out what it needs and what it sets off. */
  learning?: boolean;
  /** Something that the step sets off later is wanted, such as a dialog to answer. */
  expects?: () => boolean;
  /** No step of this call follows it. */
  last?: boolean;
  unblock?: Stage['unblock'];
  ahead?: Ahead;
  onNewScreen?: boolean;
  /** It is known to change nothing on the site, whatever else the page writes meanwhile. */
  onlyReads?: boolean;
  /** A later step will ask whether this one's field is still as it was set. */
  isHeld?: boolean;
  /** The earlier steps whose fields must be as they were set, and whether this step is known to send them. */
  holds?: { jobs: Job[]; sends: boolean };
}

/** What running a step found out about it. */
export type Findings = Pick<Step, 'byKey' | 'site' | 'effects'>;
