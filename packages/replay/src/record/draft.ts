import type { DialogReport, Download, Frame, NetworkRequest } from '@engram/dom';
import type { Gesture } from '@engram/protocol';
import { isWrite } from '../trace/requests.js';
import type { TraceStep } from '../trace/trace.js';

const SIGN_IN_STEPS = 4;

/** A step as it was seen, with today's values and everything that followed it. */
export interface Draft extends Partial<Omit<Gesture, 'action'>> {
  action: TraceStep['action'];
  tab: number;
  /** The tab's address just before, and that of the frame that was acted in. */
  address: string;
  frameAddress: string;
  /** When it was last added to. */
  at: number;
  scripted?: boolean;
  /** The address was reached by going one page back. */
  wentBack?: Promise<boolean>;
  /** The caller asked `act` for it, so it is no noise. */
  asked?: boolean;
  /** The name of the secret or function that gave each value, where `act` typed it. */
  sources?: (string | undefined)[];
  /** The site of the frame in which `act` typed. */
  site?: string;

  /** The frame in which it was heard. */
  frame?: Frame;
  /** An error message followed it. */
  complained?: boolean;
  /** One appeared before the next step, whether or not this one sent anything. */
  rebuffed?: boolean;
  /** Its layer went away. */
  dismissed?: boolean;

  exchanges: { exchange: NetworkRequest; afterMs: number; answeredInTime?: boolean }[];
  dialogs: (DialogReport & { text: string })[];
  downloads: Promise<Download>[];
}

export function hadEffects({ exchanges, dialogs, downloads }: Draft): boolean {
  return exchanges.length + dialogs.length + downloads.length > 0;
}

export function wrote({ exchanges }: Draft): boolean {
  return exchanges.some(({ exchange }) => isWrite(exchange));
}

/** Whether a secret was typed in the last few steps, as in a sign-in. */
export function endsBySigningIn(drafts: Draft[]): boolean {
  return drafts.slice(-SIGN_IN_STEPS).some(({ secret }) => secret);
}

/** A script took the focus out of a field, which is noted as Tab. */
export function isLeaving({ action, sort }: Pick<Draft, 'action' | 'sort'>): boolean {
  return action === 'press' && sort === 'focus';
}

export function passEffects(from: Draft, to: Draft | undefined): void {
  if (to && from.complained) to.complained = true;
  to?.exchanges.push(...from.exchanges);
  to?.dialogs.push(...from.dialogs);
  to?.downloads.push(...from.downloads);
}

/** Why a run cannot be saved, as a clause about the agent. */
export class Inexpressible extends Error {}
