import type { Call } from '@engram/base';
import type { Detached } from '@engram/dom';
import type { Handle } from '@engram/protocol';
import type { Protocol } from 'devtools-protocol';
import type { Session } from '../protocol/session.js';

/** The runtime's world in one document. */
export interface World {
  session: Session;
  id: number;
  uniqueId: string;
}

/** A frame, as the parts of the driver that reach past the runtime see it. */
export interface FrameContext {
  readonly id: string;
  readonly parent: FrameContext | undefined;
  readonly hasChildren: boolean;
  readonly session: Session;
  readonly world: World | undefined;
  /** Calls a function in the runtime's world. Its first argument is the name of the runtime's global. */
  run(
    call: Call,
    source: string,
    args: Protocol.Runtime.CallArgument[],
    options?: Partial<Protocol.Runtime.CallFunctionOnRequest>,
  ): Promise<Protocol.Runtime.RemoteObject | Detached>;
  /** Lends an element to the DOM domain. */
  withNode<T>(
    call: Call,
    handle: Handle,
    use: (objectId: string, session: Session) => Promise<T>,
  ): Promise<T | undefined>;
  /** A child's process may go while the page lives on. The page's own end is an error. */
  unlessLost<T>(call: Call, work: Promise<T>): Promise<T | Detached>;
}
