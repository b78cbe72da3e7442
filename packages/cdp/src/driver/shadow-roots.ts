// Closed shadow roots are closed to every script, but not to the DOM domain's search.
import type { Call } from '@engram/base';
import { DETACHED } from '@engram/dom';
import type { Session } from '../protocol/session.js';
import type { FrameContext } from './frame-context.js';
import { WORLD } from './world.js';

const TOP_OF_EACH_ROOT = ':host > :first-child';
const SORTING_WORLD = 'engram-roots';

/** The worlds whose documents have been searched since they were parsed. */
const searched = new WeakSet<object>();
const searchesIn = new WeakMap<Session, number>();

/** While enabled, the DOM domain reports every mutation. Gives a function that disables it after the last search. */
function beginSearch(session: Session): () => void {
  searchesIn.set(session, (searchesIn.get(session) ?? 0) + 1);
  return () => {
    const left = (searchesIn.get(session) ?? 1) - 1;
    searchesIn.set(session, left);
    if (left === 0) void session.sendMayFail('DOM.disable');
  };
}

/** Whether the search finds more roots than the runtime knows. Those of the process's other frames count too. */
export async function mayHaveUnseenRoots(call: Call, frame: FrameContext): Promise<boolean> {
  const { world } = frame;
  if (!world) return true;
  if (searched.has(world)) return false;
  const { session } = world;
  const endSearch = beginSearch(session);
  void session.sendMayFail('DOM.enable');
  const search = session.sendMayFail('DOM.performSearch', { query: TOP_OF_EACH_ROOT });
  endSearch();
  const expression = `[${WORLD}.nodes.rootCount(), document.readyState]`;
  const [found, state] = await Promise.all([
    call.race(search),
    frame.evaluate(call, expression, { returnByValue: true }),
  ]);
  if (state === DETACHED) return false;
  const [known, readyState] = state.value as [number, string];
  if (readyState !== 'loading') searched.add(world);
  return !found || found.resultCount > known;
}

/** Passes the runtime one node from inside each shadow root. Returns whether any root was new to it. */
export async function pierceClosedRoots(call: Call, frame: FrameContext): Promise<boolean> {
  const known = await frame.evaluate(call, `${WORLD}.nodes.rootCount()`);
  const { world } = frame;
  if (!world || known === DETACHED) return false;
  const { session } = world;
  const objectGroup = `roots-${call.id}`;

  const resolve = async (nodeIds: number[], executionContextId: number): Promise<(string | undefined)[]> => {
    const resolved = await Promise.all(
      nodeIds.map((nodeId) => session.sendMayFail('DOM.resolveNode', { nodeId, executionContextId, objectGroup })),
    );
    return resolved.map((result) => result?.object.objectId);
  };

  // The search covers every frame of the process. A node keeps the prototypes of the frame that first reached it in a
  // world, and `instanceof` then fails in its own. So they are sorted in another world than the runtime's.
  const ownOf = async (nodeIds: number[]): Promise<number[]> => {
    const { executionContextId } = await session.send('Page.createIsolatedWorld', {
      frameId: frame.id,
      worldName: SORTING_WORLD,
    });
    const { result } = await session.send('Runtime.callFunctionOn', {
      functionDeclaration: '(...nodes) => nodes.map((node) => node?.ownerDocument === document)',
      executionContextId,
      arguments: (await resolve(nodeIds, executionContextId)).map((objectId) => ({ objectId })),
      returnByValue: true,
    });
    return nodeIds.filter((_, index) => result.value[index]);
  };

  const search = async (): Promise<string[]> => {
    const [, { searchId, resultCount }] = await Promise.all([
      session.send('DOM.getDocument', { depth: 0 }),
      session.send('DOM.performSearch', { query: TOP_OF_EACH_ROOT }),
    ]);
    // The search finds the known roots too, and fetching each is the costly part.
    if (resultCount <= known.value) return [];
    const { nodeIds } = await session.send('DOM.getSearchResults', { searchId, fromIndex: 0, toIndex: resultCount });
    const own = frame.parent || frame.hasChildren ? await ownOf(nodeIds) : nodeIds;
    return (await resolve(own, world.id)).filter((objectId) => objectId !== undefined);
  };

  const endSearch = beginSearch(session);
  try {
    // A navigation in mid-search fails it in many ways, and then there is nothing to open.
    const objects = await call.race(search().catch(() => []));
    if (objects.length === 0) return false;
    const functionDeclaration = `(...nodes) => ${WORLD}.nodes.adopt(...nodes)`;
    const args = objects.map((objectId) => ({ objectId }));
    const adopted = await frame.inWorld(call, ({ session, uniqueId: uniqueContextId }) =>
      session.send('Runtime.callFunctionOn', { functionDeclaration, uniqueContextId, arguments: args }),
    );
    return adopted !== DETACHED && adopted.value === true;
  } finally {
    endSearch();
    void session.sendMayFail('Runtime.releaseObjectGroup', { objectGroup });
  }
}
