/** Why a transport ended, in words that are safe to show. */
export interface CloseReason {
  reason: string;
  seen?: readonly string[];
}

/** Carries whole messages to and from a browser, and knows nothing of what they mean. */
export interface Transport {
  listen(receiver: { message(text: string): void; closed(reason: CloseReason): void }): void;
  send(text: string): void;
  /** Whether the transport holds the Node process open. */
  keepProcessAlive(wanted: boolean): void;
  close(): Promise<void>;
}
