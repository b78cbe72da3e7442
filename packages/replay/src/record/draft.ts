import type { DialogReport, Download, Frame, NetworkRequest } from '@engram/dom';
import type { Gesture } from '@engram/protocol';
import { isWrite } from '../trace/requests.js';
import type { TraceStep } from '../trace/trace.js';

const SIGN_IN_STEPS = 4;

/** A step as it was seen, with today's values and everything that followed it. */
export interface DraftStep extends Partial<Omit<Gesture, 'action'>> {
  action: TraceStep['action'];
  tab: number;
  /** The tab's address just before, and that of the frame that was acted in. */
  url: string;
  frameUrl: string;
  /** When it was last added to. */
  at: number;
  scripted?: boolean;
  /** The address was reached by going one page back. */
  wentBack?: Promise<boolean>;
  /** The caller asked `act` for it, so it is no noise. */
  explicit?: boolean;
  /** The name of the secret or function that gave each value, where `act` typed it. */
  sources?: (string | undefined)[];
  /** The site of the frame in which `act` typed. */
  site?: string;

  /** The frame in which it was heard. */
  frame?: Frame;
  /** An error message followed it. */
  errorAfterWrite?: boolean;
  /** One appeared before the next step, whether or not this one sent anything. */
  errorBeforeNext?: boolean;
  /** Its layer went away. */
  dismissed?: boolean;

  requests: { request: NetworkRequest; afterMs: number; answeredInTime?: boolean }[];
  dialogs: (DialogReport & { text: string })[];
  downloads: Promise<Download>[];
}

export function hadEffects({ requests: exchanges, dialogs, downloads }: DraftStep): boolean {
  return exchanges.length + dialogs.length + downloads.length > 0;
}

export function wrote({ requests: exchanges }: DraftStep): boolean {
  return exchanges.some(({ request: exchange }) => isWrite(exchange));
}

/** Whether a secret was typed in the last few steps, as in a sign-in. */
export function endsBySigningIn(drafts: DraftStep[]): boolean {
  return drafts.slice(-SIGN_IN_STEPS).some(({ secret }) => secret);
}

/** A script took the focus out of a field, which is noted as Tab. */
export function isBlur({ action, sort }: Pick<DraftStep, 'action' | 'sort'>): boolean {
  return action === 'press' && sort === 'focus';
}

export function moveEffects(from: DraftStep, to: DraftStep | undefined): void {
  if (to && from.errorAfterWrite) to.errorAfterWrite = true;
  to?.requests.push(...from.requests);
  to?.dialogs.push(...from.dialogs);
  to?.downloads.push(...from.downloads);
}

/** Why a run cannot be saved, as a clause about the agent. */
export class UnrepeatableError extends Error {}
