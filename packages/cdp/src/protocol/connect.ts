import { type Call, EngramBrowserError } from '@engram/base';
import { connectTimeout, notCdp } from './connect-errors.js';
import { Connection } from './connection.js';
import { type Endpoint, isSocket, parseEndpoint } from './endpoint.js';
import { discoverSocket, openSocket } from './handshake.js';
import { startHeartbeat } from './heartbeat.js';

/**
 * Connects to a running browser at an http, https, ws or wss URL. Errors and logs show only the URL's origin. `headers`
 * go with the request for `/json/version` and with the socket's handshake.
 */
export async function connect(
  url: string,
  options: { headers?: Record<string, string> },
  call: Call,
): Promise<Connection> {
  const given = parseEndpoint(url, options.headers);
  call.check();
  call.blockedBy(() => connectTimeout(given, call.timeoutMs));
  try {
    const endpoint = isSocket(given) ? given : await discoverSocket(given, call);
    const transport = await openSocket(endpoint, call);
    const connection = new Connection(transport, call.log);
    const { root } = connection;

    // An error reply also proves that the browser is alive, and a closed socket is reported elsewhere.
    root.onEnd(startHeartbeat(transport, () => void root.sendMayFail('Browser.getVersion')));
    await verifyBrowser(connection, endpoint, call);
    return connection;
  } finally {
    call.blockedBy(undefined);
  }
}

/** Any WebSocket server completes a handshake. Only a browser knows its version. */
async function verifyBrowser(connection: Connection, endpoint: Endpoint, call: Call): Promise<void> {
  let sign = 'it does not answer Browser.getVersion';
  try {
    const version: { product?: unknown } | undefined = await call.race(connection.root.send('Browser.getVersion'));
    if (typeof version?.product === 'string') {
      call.log.debug('connected to a browser', { origin: endpoint.url.origin, product: version.product });
      return;
    }
  } catch (error) {
    if (error instanceof EngramBrowserError && error.code === 'disconnected') sign = String(error.facts.reason);
  }
  await connection.close();
  call.check();
  throw notCdp(endpoint, sign);
}
