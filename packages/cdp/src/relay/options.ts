export interface RelayOptions {
  /** The tab that is lent. */
  targetId: string;
  /** The context that it is in, if not the browser's default one. To a client, it is the default. */
  browserContextId?: string;
  /**
   * Told of each tab that a client creates, in any browser context. The client's reply waits for it, and is an error
   * if it fails. The client's other messages go on meanwhile, since the new tab may be paused until it answers them.
   */
  onTab?(targetId: string): void | Promise<void>;
  /** A client has directed the lent context's downloads to this folder, under their ids. Its reply waits for this. */
  onDownloadFolder?(path: string): Promise<unknown>;
  /** A client has gone. The contexts that it made last until this is done. */
  onLeaving?(): Promise<void>;
  /**
   * Sees each command of a client before it is forwarded. If it returns a promise, that command and the client's later
   * ones wait for it. If it fails, the client gets the error's message, and the command is not forwarded. `targetId`
   * is the target of the session that the command was sent on, and undefined for the browser's.
   */
  onCommand?(method: string, params: Record<string, unknown>, targetId: string | undefined): void | Promise<void>;
}
