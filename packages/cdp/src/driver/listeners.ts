// Asks the browser where a page listens for events, which no script in an isolated world can see.
import type { Call } from '@engram/base';
import { type Frame, type Handle, LOST } from '@engram/dom';
import type { CdpFrame } from './frame.js';

const LINEAGE = `function (world, handle) {
  const line = [];
  for (let node = globalThis[world].nodes.get(handle); node; node = node.assignedSlot ?? node.parentNode ?? node.host) line.push(node);
  return line;
}`;

/** Frameworks listen for everything on the app's root, which says nothing of any one element. */
const MANY_KINDS = 12;

export async function listenerDistance(
  call: Call,
  frame: CdpFrame,
  element: Handle,
  events: readonly string[],
): ReturnType<Frame['listens']> {
  const objectGroup = `listeners-${call.id}`;
  const [line, root] = await Promise.all([
    frame.run(call, LINEAGE, [{ value: element }], {
      objectGroup,
      serializationOptions: { serialization: 'deep', additionalParameters: { maxNodeDepth: 0 } },
    }),
    frame.run(call, 'function () { return document; }', [], { objectGroup }),
  ]);
  const { session } = frame;
  if (line === LOST || root === LOST || !root.objectId) return 'none';
  const found = await frame.unlessLost(
    call,
    session.send('DOMDebugger.getEventListeners', { objectId: root.objectId, depth: -1, pierce: true }),
  );
  session.send('Runtime.releaseObjectGroup', { objectGroup }).catch(() => {});
  if (found === LOST) return 'none';

  const nodes: { value: { backendNodeId: number; localName?: string; nodeType: number } }[] =
    line.deepSerializedValue?.value ?? [];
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
