// The stored form of a task. `docs/replay.md` describes it. Texts are templates unless they say otherwise.

import { placeholdersIn } from '@engram/base';
import type { DialogReport } from '@engram/dom';
import {
  ACTION_SPECS,
  type Action,
  type ClickOffset,
  type ExpectedLine,
  type LonePress,
  type Selectors,
  type Spot,
  type StatusMessage,
  type Step,
  type Target,
} from '@engram/protocol';
import type { StepScreen } from '@engram/protocol/screens';
import { namingParams } from '@engram/protocol/stored';
import type { Condition } from '../program/conditions.js';
import { type Derivation, variablesOf } from '../program/sources.js';
import type { RecordedWrite } from '../writes/shape.js';
import type { Doubt, ListSource } from './doubts.js';

export const FORMAT = 2;
export const DISMISSALS_FORMAT = 1;

/** What is remembered under a task's name. */
export interface StoredTask {
  /** Format 1 has a subset of the fields. Its reader would drop the others, and replay without their checks. */
  format: 1 | typeof FORMAT;
  task: string;
  /** One for each starting page, each branch, and each set of values that no program explains. */
  traces: Trace[];
}

export interface Trace {
  /** Where it was recorded. URLs on this origin are stored without it. */
  origin: string;
  /** The pattern of the first page's URL. */
  start: string;
  /** The URL that was opened first, if the caller wanted it kept. */
  url?: string;
  /** That URL had a query, which is not stored. */
  queried?: true;
  variables: DeclaredVariable[];
  steps: TraceStep[];
  readings?: ExtractStep[];
  /** The pattern of each popup's URL, by the tab's number. */
  popups?: Record<string, string>;
  /** Absent in a trace from format 1, whose writes are released unchecked. */
  writes?: RecordedWrite[];
  end: EndState;
  /** How many runs of the agent its screens and doubts rest on. Absent in a trace from format 1, which has none. */
  demonstrations?: number;
  /** What the agent cost, and so what each replay saves. */
  tokens?: number;
}

export interface DeclaredVariable {
  name: string;
  secret?: true;
  /** It stood in the option `url`, and in no step. */
  inUrl?: true;
  /** Only another branch uses it, so it may be anything, a list too. */
  needless?: true;
  /** Whether it was false or blank in the demonstrations. By default, in none. */
  seen?: 'off' | 'both';
  /** Why it is not known what another value would change, and digests of the values for which the trace holds. */
  unexplained?: { digests: string[]; why: string };
}

/** A target, with a digest of the values for which its appearance holds. */
export interface StoredTarget {
  target: Target;
  learnedWith?: string;
}

export interface TraceStep extends Omit<Step, 'action' | 'effects' | 'reads'>, Partial<StoredTarget> {
  action: Action | 'goto' | 'reload';
  /** From 1, for a popup or a tab that the agent opened. */
  tab?: number;
  /** Where the pointer goes, on or beside the element and where a drag ends. */
  spot?: Spot;
  toSpot?: Spot;
  /** For an exported flow, if a click near the element's corner would not do the same. A replay has no use for it. */
  offset?: ClickOffset;
  /** The page showed that it took this drag, so it must again. */
  moves?: true;
  lonePress?: LonePress;
  /** The page did not change the toggle when it was clicked, as when it asks first, so it need not now. */
  unchanged?: true;
  /** For a click on plain text: the recorder saw that it reaches the very node that the agent's did. Earlier releases did not look. */
  proved?: true;
  /** The element as it was last healed. The original is kept, since the page may change back. */
  healed?: StoredTarget;
  screen?: StepScreen;
  /** Where what it enters may have come from, other than a variable. */
  doubts?: Doubt[];
  /** The values that are worked out at this step, for it or for a later one. */
  derives?: Derivation[];
  /** It is done for each item of these lists, from the first or else `from`, with the other steps of its loop. The items of a list of records are what all the sources in `over` give. */
  each?: { loop: number; of: string[]; from?: number; over?: ListSource[] };
  /** It is done only if these hold. */
  when?: Condition[];
  /** If they do not, its field must be empty, since no demonstration has shown whether it is cleared or left. */
  mayClear?: true;
  /** Its box is ticked if these hold, and unticked if they do not. */
  checkedIf?: Condition[];
  /** The key of its box, among those of a write. */
  box?: string;
  /** It is repeated until the next step's element has `shown`, until the list's `end`, or while that step's month is `later` or `earlier`. */
  until?: 'shown' | 'end' | 'later' | 'earlier';
  /** It is one of the steps that a page may not ask for, such as those of a sign-in. */
  ifAsked?: true;
  /** Never stored: the number of the program's step that it was made from. */
  stored?: number;
  /** The URL is reached by going back, which keeps what was entered there. */
  back?: true;
  /** It only prepares the next step, and is left out if the page has no need of it. */
  optional?: true;
  /** Digests of the words of the popup that it dismisses. */
  layer?: string[];
  /** The text is added to what the field holds. */
  adds?: 'before' | 'after';
  /** What is typed in its place if the field is empty. */
  onEmpty?: string;
  /** Its field has been empty each time, so it is not known whether content is replaced or added to. */
  wasEmpty?: true;
  /** It ticked every record of a list that had no further page. */
  selectsList?: true;
  /** Digests of the words of the question that it answers, in a dialog of the page's own. */
  question?: string[];
  /** The variables whose values that question held. */
  about?: string[];
  /** The key chooses among suggestions, so there must be some. */
  chooses?: true;
  /** The click opens a section, and would close one that is open already. */
  unfolds?: true;
  /** The field takes only this stretch of the value, less its separators. */
  slice?: [number, number];
  /** The page may still be answering the last step, as with suggestions before an arrow key. */
  waits?: true;
  /** The click before it made its element appear, or changed the headings. */
  onNewScreen?: true;
  /** The fields that still held their values at this step, each as the number of steps since it was set. */
  holds?: number[];
  effects?: RecordedEffects;
  imported?: ImportedStep;
}

/** What a step from a Recorder flow has in place of a target, until its first run. */
export interface ImportedStep {
  /** Absent for a key press, which goes where the focus is. They are literal, and not templates. */
  selectors?: Selectors;
  /** How many frames deep its element is. */
  depth?: number;
  /** A position may tell look-alikes apart. */
  trustsPositions?: true;
  /** It only waits for its element. */
  looksOnly?: true;
  offset?: ClickOffset;
}

/** A step that reads data, and does nothing to the page. */
export interface ExtractStep {
  /** How many of the trace's other steps come before it. */
  after: number;
  tab?: number;
  intent: string;
  /** The result's name. */
  as: string;
  /** A JSON Schema. */
  schema: Record<string, unknown>;
  allowPartial?: true;
  /** The recipe, so that an exported trace is complete. Only `@engram/extract` knows its format. */
  way?: unknown;
}

export interface RecordedEffects {
  /** The pattern of the URL that it led to. */
  address?: string;
  /** Requests, each as a method and a URL pattern. A `needed` one must be sent, and the others are awaited only while a timer may send them. */
  requests?: {
    method: string;
    address: string;
    needed?: true;
    refused?: true;
    /** The last request to this endpoint was never answered, as with a long poll. */
    polls?: true;
  }[];
  dialogs?: { type: DialogReport['type']; question: string; accepted: boolean; text?: string }[];
  /** From before `outcome`: the pattern of the URL to which its write was redirected, if the tab stayed where it was. */
  landing?: string;
  outcome?: RecordedOutcome;
  download?: true;
  /** From before `outcome`: the page showed an error message at the recording too, so one does not mean failure. */
  complains?: true;
  /** The headings changed, and the next element is one that the screen before had too. */
  turns?: true;
  /** The page that it led to came with an error status. */
  errorPage?: true;
}

/** What came of a step's writes to its own site. */
export interface RecordedOutcome {
  answers: RecordedAnswer[];
  messages: RecordedMessage[];
  /** The page complained, and a later step sends the form again. If this try went through, that would be a second write. */
  turnedDown?: true;
}

export interface RecordedAnswer {
  /** The write's method, and the pattern of its URL. */
  method: string;
  address: string;
  /** The first digit of the status. */
  status?: number;
  /** The status or the body reported an error. */
  refused?: true;
  shape?: AnswerShape;
  /** The pattern of the URL to which it was redirected, and digests of the names in that URL's query. */
  landing?: string;
  query?: string[];
}

/** The kind of a JSON value, or an object's members, each under a digest of its key. */
export type AnswerShape = string | [key: string, shape: AnswerShape][];

export interface RecordedMessage extends Omit<StatusMessage, 'text'> {
  /** Digests of its own words, and of those that speak of a failure. */
  words: string[];
  doubts?: string[];
}

export interface Expectation {
  /** Part of the URL, with `*` for anything, or an expression that it matches. */
  url?: string | RegExp;
  /** Text that the page shows. */
  text?: string;
}

export interface EndState {
  tab?: number;
  /** The pattern of the URL, if the task changed it. */
  address?: string;
  /** What a task that only searched had found. */
  screen?: StepScreen;
  /** The last step's element had gone. */
  gone?: true;
  /** The texts that had appeared, and how many of them must appear again. */
  signs?: ExpectedLine[];
  signsNeeded?: number;
  /** Digests of the error messages that were showing although the task succeeded. */
  complaints?: string[];
  /** A password field was showing, so one does not mean that the session has expired. */
  asksPassword?: true;
  expect?: { url?: string; text?: string };
}

/** How a site's popup was dismissed. */
export interface Dismissal {
  target: Target;
  layer: string[];
}

export interface Dismissals {
  format: typeof DISMISSALS_FORMAT;
  dismissals: Dismissal[];
}

/** Such a name stands for part of a URL that the run itself produced, such as a new order's id. */
export function isCaptured(name: string): boolean {
  return /^@\d/.test(name);
}

/** In a pager's step, it stands for the number of the list's next page. */
export const NEXT_PAGE = '@page_number';

/** Such a name stands for a value that a step `derives`. */
export function isDerived(name: string): boolean {
  return /^@\D/.test(name);
}

/** Whether it names one of the caller's variables. */
export function isGiven(name: string): boolean {
  return !/^(?:\d+:)?@/.test(name);
}

export function conditionsOf(steps: readonly TraceStep[]): string[] {
  return steps.flatMap(({ when = [], checkedIf = [] }) => [...when, ...checkedIf].map(({ name }) => name));
}

/** The variables that decide what the steps do. */
export function variablesIn(steps: readonly TraceStep[], readings: readonly ExtractStep[] = []): string[] {
  const entered = steps.flatMap(({ values = [], effects }) => [
    ...values,
    ...(effects?.dialogs ?? []).map(({ text = '' }) => text),
  ]);
  return [
    ...new Set([
      ...namingParams(steps),
      ...[...entered, ...readings.map(({ intent }) => intent)].flatMap(placeholdersIn),
      ...steps.flatMap(({ derives = [] }) => derives.flatMap(({ source }) => variablesOf(source))),
      ...steps.flatMap(({ each }) => each?.over?.flatMap(variablesOf) ?? []),
      ...conditionsOf(steps),
    ]),
  ].filter(isGiven);
}

export function awaitsFirstRun({ steps }: Trace): boolean {
  return steps.some(({ imported }) => imported);
}

export function writes({ effects }: TraceStep): boolean {
  return effects?.requests?.some(({ method }) => method !== 'GET') ?? false;
}

/** Whether it opens another page. A write that sends the tab on to the recorded one has worked, whatever that now says. */
export function leadsOn({ action, effects: { address, requests = [] } = {} }: TraceStep): boolean {
  const isPosted = requests.some((request) => request.method !== 'GET' && request.address === address);
  return action === 'goto' || (address !== undefined && !isPosted);
}

/** Such a step hands over to the page's own handlers, and may send a form. */
export function clicksOrPresses({ action }: Pick<TraceStep, 'action'>): boolean {
  return action === 'press' || ACTION_SPECS[action as Action]?.click !== undefined;
}

/** A control is always the element that was meant, but plain text may only have stood near it. */
export function needsProof({ action, target }: TraceStep): boolean {
  return target?.role === 'text' && !target.place && ACTION_SPECS[action as Action]?.click !== undefined;
}

/** The requests of such a step depend on its speed: typing at a replay's speed sends one search, not five. */
export function dependsOnPace({ action }: Pick<TraceStep, 'action'>): boolean {
  return /^(?:fill|hover|scroll|goto|reload)$/.test(action);
}

/** With its element as it was last found. */
export function asLastFound(step: TraceStep): TraceStep {
  return { ...step, target: step.healed?.target ?? step.target };
}

/** Names that differ only in spacing, or in how an accent is encoded, are one task's. */
export function normalName(name: string): string {
  return name.normalize('NFC').trim().replace(/\s+/g, ' ');
}

/** The extractions that follow so many steps. By default, those that follow the last. */
export function extractsAfter(trace: Trace | undefined, count = trace?.steps.length): ExtractStep[] {
  return trace?.readings?.filter(({ after }) => after === count) ?? [];
}

/** The steps and the extractions, in the order in which they run. */
export function inOrder(trace: Trace): (TraceStep | ExtractStep)[] {
  return [
    ...extractsAfter(trace, 0),
    ...trace.steps.flatMap((step, index) => [step, ...extractsAfter(trace, index + 1)]),
  ];
}

/** A link that asks before it is followed changes something, though it is a GET. */
export function confirmsLink({ target, effects: { dialogs = [], address, requests = [] } = {} }: TraceStep): boolean {
  const asksServer = target?.role === 'link' || address !== undefined || requests.length > 0;
  return asksServer && dialogs.some(({ type, accepted }) => type === 'confirm' && accepted);
}

/** Whether the form that a step belongs to, between one write and the next, took a secret or was left asking for one. */
export function hadPassword({ steps, variables, end }: Trace, index: number): boolean {
  const from = steps.findLastIndex((step, at) => at < index && writes(step)) + 1;
  const to = steps.findIndex((step, at) => at >= index && writes(step)) + 1 || steps.length;
  const entered = variablesIn(steps.slice(from, to));
  const isLeftAsking = to === steps.length && end.asksPassword === true;
  return isLeftAsking || variables.some(({ name, secret }) => secret && entered.includes(name));
}
