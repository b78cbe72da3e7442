// What the companion tells Node.
import type { DialogReport } from '@engram/dom';

/** `through`: the caller's script called one of the page's functions. Absent when the page acted by itself. */
export type Author = 'directly' | 'through' | undefined;

export type Notice =
  /** The page has asked to show another document, or another part of this one. */
  | { kind: 'leaving'; url: string; sameDocument: boolean }
  /** The caller has navigated it. */
  | { kind: 'sent'; url: string; sameDocument: boolean; isBack: boolean }
  /** It has had input that was not Engram's. */
  | { kind: 'used' }
  /** One of Engram's gestures has reached its element. */
  | { kind: 'delivered' }
  | { kind: 'wrote' }
  | { kind: 'window'; url: string }
  | { kind: 'download' }
  /** It is waiting for the body of an answer. */
  | { kind: 'reading'; url: string }
  | { kind: 'dialog'; dialog: DialogReport; text: string }
  /** While it is being recorded: the caller's own script is sending a request. */
  | { kind: 'scripted'; url: string; author: Author }
  /** While it is being recorded: an event of the runtime's recorder, as JSON. */
  | { kind: 'heard'; report: string; author: Author };

export type Notify = (notice: Notice) => void;
