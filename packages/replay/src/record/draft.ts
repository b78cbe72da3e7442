import {
  type DialogReport,
  type Download,
  type Frame,
  isOwnSite,
  isWrite,
  type NetworkRequest,
  type Write,
} from '@engram/dom';
import {
  ACTION_SPECS,
  type Action,
  type Gesture,
  isRecordKind,
  type PageStatus,
  type StatusMessage,
  stepInWords,
} from '@engram/protocol';
import type { PageContent } from '@engram/protocol/screens';
import { endpointOf, wasRefused } from '../trace/requests.js';
import type { TraceStep } from '../trace/trace.js';

const SIGN_IN_STEPS = 4;

/** A step as it was recorded, with this run's values and the effects that followed it. */
export interface DraftStep extends Partial<Omit<Gesture, 'action'>> {
  action: TraceStep['action'];
  tab: number;
  /** The tab's URL just before the step, and that of the frame in which it happened. */
  url: string;
  frameUrl: string;
  /** When it was last updated, as `performance.now()`. */
  at: number;
  scripted?: boolean;
  /** For a `goto`: the request for its document. */
  opened?: NetworkRequest;
  /** The URL was reached with the Back button. */
  wentBack?: Promise<boolean>;
  /** The caller asked for it through `act`, or extracted data after it, so it is never dropped as noise. */
  explicit?: boolean;
  /** As in `Step`. */
  leaves?: true;
  /** The name of the secret or function that gave each value, where `act` typed it. */
  sources?: (string | undefined)[];
  /** The site of the frame in which `act` typed. */
  site?: string;

  /** What the task's other frames and tabs showed as it entered something. */
  seenElsewhere?: PageContent[];
  /** The frame in which the gesture happened. */
  frame?: Frame;
  /** The messages that appeared before the next step, and what the page showed by then. */
  messages: StatusMessage[];
  status?: PageStatus[];
  /** What the page showed before it, if that has changed since. */
  statusBefore?: PageStatus[];
  /** It is a click on plain text that changed nothing to be seen, and that only a listener for the whole page heard. */
  mayBeStray?: boolean;
  /** The dialog or banner that held its element closed. */
  dismissed?: boolean;

  requests: { request: NetworkRequest; afterMs: number; answeredInTime?: boolean }[];
  dialogs: (DialogReport & { text: string })[];
  downloads: Promise<Download>[];
}

export function hadEffects({ requests, dialogs, downloads }: DraftStep): boolean {
  return requests.some(({ request }) => !request.telemetry) || dialogs.length + downloads.length > 0;
}

export function wrote({ requests }: DraftStep): boolean {
  return requests.some(({ request }) => isWrite(request));
}

/** Its writes that have an answer to wait for, to its own site or by a form. */
export function ownWrites({ requests, frameUrl }: DraftStep): Write[] {
  return requests
    .map(({ request }) => request)
    .filter(isWrite)
    .filter(
      (write) => !write.background && write.via !== 'websocket' && (write.navigates || isOwnSite(write, frameUrl)),
    );
}

/** Whether the agent had the answers to its writes before it went on. If not, their messages came during a later step. */
export function wasAwaited({ requests }: DraftStep): boolean {
  return requests.every(({ request, answeredInTime }) => answeredInTime || !isWrite(request) || request.background);
}

/** Whether the page itself sent a refused request again, as after it had renewed a token. A replay need not repeat the first. */
export function wasSentAgain(request: NetworkRequest, { requests }: DraftStep): boolean {
  const last = requests.findLast((each) => endpointOf(each.request) === endpointOf(request))?.request;
  return wasRefused(request) && last !== undefined && last.url === request.url && !wasRefused(last);
}

/** Whether a secret was typed in the last few steps, as in a sign-in. */
export function endsBySigningIn(drafts: DraftStep[]): boolean {
  return drafts.slice(-SIGN_IN_STEPS).some(({ secret }) => secret);
}

/** A script moved the focus out of a field. That is recorded as a press of Tab. */
export function isBlur({ action, sort }: Pick<DraftStep, 'action' | 'sort'>): boolean {
  return action === 'press' && sort === 'focus';
}

export function draftInWords({ action, element, to }: DraftStep): string {
  if (action === 'goto' || action === 'reload') return action === 'goto' ? 'open an address' : 'reload the page';
  return stepInWords(action, element?.label, to?.label);
}

/** Whether its step has a point. A slider's press becomes a fill, which has none. */
export function isPointing({ action }: DraftStep): boolean {
  return ACTION_SPECS[action as Action]?.click !== undefined || /^(?:hover|drag|check|uncheck|upload)$/.test(action);
}

/** Why no step would do what the draft did, as a clause about the agent. */
export function flawOf({ action, flaw, element, to, spot, explicit }: DraftStep): string | undefined {
  // A key with no element goes where the focus is, and a scroll with none is the page's.
  const mayDoWithout = action === 'scroll' || (action === 'press' && !explicit && !spot?.part);
  const unknown = mayDoWithout ? undefined : [element, to].find((each) => each?.sound === false);
  return flaw ?? (unknown && `it acted on ${unknown.label}, which nothing tells from others or which is not visible`);
}

export function moveEffects(from: DraftStep, to: DraftStep | undefined): void {
  to?.messages.push(...from.messages);
  to?.requests.push(...from.requests);
  to?.dialogs.push(...from.dialogs);
  to?.downloads.push(...from.downloads);
}

/** Why a run cannot be saved, as a clause about the agent. */
export class UnrepeatableError extends Error {}

/** Whether it ticked all the records of a list with one box, and the list had no further page. */
export function selectsList({ ticksOthers, element, seen }: DraftStep): boolean {
  const isOfRecord = element?.target.owners.some(({ binds, kind }) => binds && isRecordKind(kind));
  return ticksOthers === true && !isOfRecord && seen !== undefined && !seen.content.hasMore;
}
