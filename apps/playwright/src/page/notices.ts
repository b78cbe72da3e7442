// The messages that the companion script sends to Node.
import type { DialogReport, ScriptAuthor } from '@engram/dom';

export type Notice =
  /** The page has asked to show another document, or another part of this one. */
  | { kind: 'navigationRequested'; url: string; sameDocument: boolean }
  | { kind: 'navigatedByCaller'; url: string; sameDocument: boolean; isBack: boolean }
  /** It has had input that was not Engram's. */
  | { kind: 'outsideInput' }
  /** One of Engram's gestures has reached its element. */
  | { kind: 'delivered' }
  | { kind: 'formSubmitted'; url: string }
  /** It has sent a message to a WebSocket, or to a shared worker, whose requests Playwright does not report. */
  | { kind: 'message'; via: 'websocket' | 'worker'; url: string; text?: string }
  | { kind: 'popupRequested'; url: string }
  | { kind: 'downloadRequested' }
  /** It is waiting for a response's body. */
  | { kind: 'readingBody'; url: string }
  /** It has the answer to a write. */
  | { kind: 'answer'; url: string; text: string }
  | { kind: 'dialog'; dialog: DialogReport; text: string }
  /** While it is being recorded: the caller's own script is sending a request. */
  | { kind: 'scriptedRequest'; url: string; author: ScriptAuthor }
  /** While it is being recorded: an event of the runtime's recorder, as JSON. */
  | { kind: 'recorded'; json: string; author: ScriptAuthor };

/** Resolves once Node has the notice. It never rejects. */
export type Notify = (notice: Notice) => Promise<void> | undefined;
