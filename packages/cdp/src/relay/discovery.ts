// The `/json` endpoints of Chrome's debugging port, by which clients find a socket and manage tabs.
import { unescape as percentDecode } from 'node:querystring';
import type { Protocol } from 'devtools-protocol';
import type { RelayState } from './client.js';

/** A string is sent as text, and anything else as JSON. */
export type HttpAnswer = readonly [status: number, body: unknown];

const TAB_COMMANDS = {
  activate: { method: 'Target.activateTarget', done: 'Target activated' },
  close: { method: 'Target.closeTarget', done: 'Target is closing' },
} as const;

/** `host` is the relay's own, since the one in Chromedriver's request has no port. */
export async function discover(relay: RelayState, host: string, verb: string, path: string): Promise<HttpAnswer> {
  const { scope, options } = relay;
  const [, name = 'list', targetId = '', query = ''] = /^\/json(?:\/(\w+))?(?:\/([^/?]+))?\/?(?:\?(.*))?$/.exec(
    path,
  ) ?? ['', 'unknown'];

  if (name === 'version') return [200, describeBrowser(await scope.call('Browser.getVersion'), host)];
  if (name === 'list') {
    const { targetInfos } = await scope.call('Target.getTargets', {});
    return [200, (await scope.select(targetInfos)).map((target) => describeTarget(target, host))];
  }
  if (name === 'new') {
    if (verb !== 'PUT') return [405, 'Use PUT to open a tab.'];
    return [200, describeTarget(await openTab(relay, percentDecode(query) || 'about:blank'), host)];
  }
  if (name === 'activate' || name === 'close') {
    if (!(await scope.showsId(targetId))) return [404, `No such target id: ${targetId}`];
    const { method, done } = TAB_COMMANDS[name];
    await options.onCommand?.(method, { targetId }, undefined);
    await scope.call(method, { targetId });
    return [200, done];
  }
  return [404, 'Not found. Start at /json/version or /json/list.'];
}

async function openTab({ scope, options, contexts }: RelayState, url: string): Promise<Protocol.Target.TargetInfo> {
  await options.onCommand?.('Target.createTarget', { url }, undefined);
  const created = scope
    .call('Target.createTarget', { url, browserContextId: contexts.lent })
    .then(({ targetId }) => targetId);
  await scope.adopt(created, false);
  const targetId = await created;
  await options.onTab?.(targetId);
  return (await scope.call('Target.getTargetInfo', { targetId })).targetInfo;
}

function describeBrowser(version: Protocol.Browser.GetVersionResponse, host: string): object {
  return {
    Browser: version.product,
    'Protocol-Version': version.protocolVersion,
    'User-Agent': version.userAgent,
    'V8-Version': version.jsVersion,
    'WebKit-Version': `537.36 (${version.revision})`,
    webSocketDebuggerUrl: `ws://${host}/devtools/browser/engram`,
  };
}

function describeTarget({ targetId, type, title, url, parentId }: Protocol.Target.TargetInfo, host: string): object {
  const webSocketDebuggerUrl = `ws://${host}/devtools/page/${targetId}`;
  return { description: '', id: targetId, parentId, title, type, url, webSocketDebuggerUrl };
}
