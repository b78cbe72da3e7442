import type { Protocol } from 'devtools-protocol';
import type { Session } from '../protocol/session.js';

/** Pauses new targets until they are set up. It applies only to direct children, so every session sends it. */
export const AUTO_ATTACH: Protocol.Target.SetAutoAttachRequest = {
  autoAttach: true,
  waitForDebuggerOnStart: true,
  flatten: true,
};

/** Detaching alone would leave a worker paused, and staying attached would keep it alive. */
export function resumeAndDetach(parent: Session, child: Session): void {
  child
    .send('Runtime.runIfWaitingForDebugger')
    .then(() => parent.send('Target.detachFromTarget', { sessionId: child.id }))
    .catch(() => {});
}
