// Asks the browser where a page listens for events, which no script in an isolated world can see.
import type { Call } from '@engram/base';
import { DETACHED, type ListenerDistance } from '@engram/dom';
import type { Handle } from '@engram/protocol';
import type { Protocol } from 'devtools-protocol';
import type { FrameContext } from './frame-context.js';
import { WORLD } from './world.js';

const ANCESTORS = `(handle) => {
  const ancestors = [];
  for (let node = ${WORLD}.nodes.last(handle); node; node = node.assignedSlot ?? node.parentNode ?? node.host) ancestors.push(node);
  return ancestors;
}`;

interface SerializedNode {
  value: { backendNodeId: number; localName?: string; nodeType: number };
}

/** Frameworks listen for everything on the app's root, which says nothing of any one element. */
const MANY_KINDS = 12;

export async function listenerDistance(
  call: Call,
  frame: FrameContext,
  element: Handle,
  events: readonly string[],
): Promise<ListenerDistance> {
  const serializationOptions = { serialization: 'deep', additionalParameters: { maxNodeDepth: 0 } } as const;
  const ancestors = await frame.evaluate(call, `(${ANCESTORS})(${JSON.stringify(element)})`, { serializationOptions });
  const { session } = frame;
  const nodes: SerializedNode[] = (ancestors !== DETACHED && ancestors.deepSerializedValue?.value) || [];
  const backendDocumentId = nodes.at(-1)?.value.backendNodeId;
  if (ancestors === DETACHED || backendDocumentId === undefined) return 'none';

  const getListeners = async (): Promise<Protocol.DOMDebugger.GetEventListenersResponse> => {
    // The document must come from the page's own world, and be in no object group. Otherwise Chrome hands the
    // page's handlers to our world, and the renderer crashes at its next garbage collection.
    const { objectId = '' } = (await session.send('DOM.resolveNode', { backendNodeId: backendDocumentId })).object;
    const listeners = await session.send('DOMDebugger.getEventListeners', { objectId, depth: -1, pierce: true });
    for (const id of [objectId, ancestors.objectId ?? ''])
      void session.sendMayFail('Runtime.releaseObject', { objectId: id });
    return listeners;
  };
  const found = await frame.unlessDetached(call, getListeners());
  if (found === DETACHED) return 'none';

  const wanted = new Set(
    found.listeners.filter(({ type }) => events.includes(type)).map(({ backendNodeId }) => backendNodeId),
  );
  const nearest = nodes.find(({ value }) => wanted.has(value.backendNodeId));
  if (!nearest) return wanted.size > 0 ? 'elsewhere' : 'none';
  if (nearest === nodes[0]) return 'self';
  const { backendNodeId, localName, nodeType } = nearest.value;
  const kinds = new Set(
    found.listeners.filter((listener) => listener.backendNodeId === backendNodeId).map(({ type }) => type),
  );
  return nodeType === 9 || localName === 'body' || localName === 'html' || kinds.size > MANY_KINDS ? 'root' : 'near';
}
