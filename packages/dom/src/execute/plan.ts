// What the executor is given for one step, and what it gives back.
import {
  type Call,
  existingFile,
  fillForTyping,
  placeholdersIn,
  type Redactor,
  type Variables,
  waitsForPerson,
} from '@engram/base';
import {
  ACTION_SPECS,
  type Action,
  type ActionIntent,
  type FindRequest,
  type LonePress,
  type PageStatus,
  type Spot,
  type Step,
  type Target,
} from '@engram/protocol';
import type { ActionEffects, Driver } from '../driver/port.js';
import { type Located, locate, type Missed } from '../find/locate.js';

/** An element that has been found, and the way to find it again should the page replace it. */
export interface ElementRef {
  located: Located;
  relocate?: (call: Call, intent?: ActionIntent) => Promise<Located | Missed>;
}

/** A model's choice was checked as the element was found. The step itself changes what that rests on. */
export function elementRef(driver: Driver, located: Located, wanted: Target | undefined): ElementRef {
  const target = wanted && { ...wanted, choice: undefined };
  return { located, relocate: target && ((call, intent) => locate(call, driver, { target, intent })) };
}

export interface StepValues {
  texts: string[];
  secret: boolean;
  /** The text is a few characters of a longer value, and so is not masked by itself. */
  partial?: boolean;
}

/** Fills a step's templates: calls functions, opens secrets, and checks that files exist. */
export async function openValues(
  call: Call,
  { action, values = [] }: Pick<Step, 'action' | 'values'>,
  variables: Variables,
  redactor: Redactor,
): Promise<StepValues> {
  const asks = values.flatMap(placeholdersIn).some((name) => waitsForPerson(variables[name]));
  const filling = Promise.all(values.map((template) => fillForTyping(template, variables, redactor)));
  const filled = await call.race(asks ? filling.finally(call.pause()) : filling);
  return {
    texts: filled.map(({ text }) => (ACTION_SPECS[action].takes === 'files' ? existingFile(text) : text)),
    secret: filled.some(({ secret }) => secret),
  };
}

/** What running a step finds out about it, and a later run is told. */
export type StepTraits = Pick<Step, 'byKey' | 'leaves' | 'site' | 'effects' | 'reads'>;

/** What a handler needs, beyond the element. */
export interface StepInput {
  /** Called at the last moment, since a value may be a code that expires. */
  values(): Promise<StepValues>;
  traits: StepTraits;
  /** Where a drag ends. */
  to?: ElementRef;
  toSpot?: Spot;
  /** The drag, or the click on a toggle, showed nothing when it was recorded either. */
  mayShowNothing?: boolean;
  /** The text is added to what the field holds. */
  appends?: true;
  /** As in `Step`. */
  allowsText?: true;
  /** The step is new, so time is spent on finding out its traits. */
  learning?: boolean;
}

/** A field as a step left it, with what is needed to set it again. */
export interface SetField extends StepInput {
  action: Action;
  element: ElementRef;
  /** The page left the toggle as it was, as it did at the recording. */
  wasDeclined?: boolean;
  /** Whether nothing has been written since. A page also clears a field whose value it has sent. */
  mayRepeat(): boolean;
  /** What was typed, or else the digest of what the control showed once it was set. */
  typed?: string;
  shown?: string;
}

/** The next step's search. It is sent with this step's read-back, which saves a round trip. */
export interface Prefetch {
  request: FindRequest;
  result?: Located | Missed;
}

export interface StepPlan extends Partial<StepInput> {
  action: Action;
  /** Absent where the action implies it: the focused field, the page, or empty space. */
  element?: ElementRef;
  spot?: Spot;
  lonePress?: LonePress;
  /** From `driver.watch`, begun before the element was looked for. */
  effects: ActionEffects;

  /** The element is on a screen that the last click is to bring. */
  onNewScreen?: boolean;
  /** Tries to dismiss what covers the element, and says whether it did. */
  dismissCover?(): Promise<boolean>;
  /** Whether something else can take over, so that a cover on an idle page need not be watched until the deadline. */
  hasFallback?(): boolean;
  /** Earlier steps' fields, which must be as they were set, and whether this step is known to send them. */
  holds?: { fields: SetField[]; sends: boolean };
  /** A later step's `holds` will have this one's field. */
  isHeld?: boolean;
  /** It is known to change nothing on the site, whatever else the page writes meanwhile. */
  onlyReads?: boolean;
  prefetch?: Prefetch;

  /** Called when the element is ready and its guard is armed. If it throws, no input is sent. */
  beforeInput?(element: Located): Promise<void>;
  /** Called once the input has reached the page, and before its effects are waited for. */
  onPerformed?(result: StepResult): void;
  /** Waits for effects that were recorded. By default, all that the step starts is waited for. */
  awaitEffects?(): Promise<void>;
  /** For the call's last step: whether something is still wanted of it, such as a dialog to answer. */
  last?: { expects(): boolean };
}

export interface StepResult {
  /** What the page showed just before the gesture, if that may have posted a form. */
  statusBefore?: PageStatus;
  traits: StepTraits;
  /** What was entered. */
  texts: string[];
  /** What the field held, if the text was added to that. */
  held?: string;
  /** The field is for a password, a code or a card. */
  isSecretField: boolean;
  field?: SetField;
}
