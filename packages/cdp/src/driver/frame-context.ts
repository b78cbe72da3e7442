import type { Call } from '@engram/base';
import type { Detached } from '@engram/dom';
import type { Handle } from '@engram/protocol';
import type { Protocol } from 'devtools-protocol';
import type { Session } from '../protocol/session.js';

/** The runtime's isolated world in one document. */
export interface World {
  session: Session;
  id: number;
  uniqueId: string;
}

/** A frame, for the parts of the driver that use CDP directly and not only the injected runtime. */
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
  /** Runs `use` with the element's remote object id, and releases that afterwards. */
  withNode<T>(
    call: Call,
    handle: Handle,
    use: (objectId: string, session: Session) => Promise<T>,
  ): Promise<T | undefined>;
  /** Gives `DETACHED` if the frame's context or process goes away. Throws if the whole page does. */
  unlessLost<T>(call: Call, work: Promise<T>): Promise<T | Detached>;
}
