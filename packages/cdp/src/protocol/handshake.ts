import type { IncomingMessage } from 'node:http';
import { type Call, isRecord, parseJson } from '@engram/base';
import { notCdp, refused, unreachable } from './connect-errors.js';
import { advertisedSocket, type Endpoint, redirected, versionEndpoint } from './endpoint.js';
import { type WebSocketTransport, webSocketTransport } from './websocket.js';

const MAX_REDIRECTS = 5;
const MAX_VERSION_CHARS = 64 * 1024;
const MAX_MESSAGE_BYTES = 256 * 1024 * 1024;

/** What was asked for, or the response that came in its place. */
type HttpResult<T> = { value: T } | { instead: IncomingMessage };

/** Reads the socket's URL from `/json/version`. */
export async function discoverSocket(endpoint: Endpoint, call: Call): Promise<Endpoint> {
  const { value: body, at } = await followRedirects(versionEndpoint(endpoint), readBody, call);
  const version = parseJson(body);
  const socket = isRecord(version) && advertisedSocket(at, String(version.webSocketDebuggerUrl));
  if (!socket) throw notCdp(at, '/json/version names no webSocketDebuggerUrl');
  return socket;
}

export async function openSocket(endpoint: Endpoint, call: Call): Promise<WebSocketTransport> {
  return (await followRedirects(endpoint, upgrade, call)).value;
}

async function followRedirects<T>(
  start: Endpoint,
  request: (endpoint: Endpoint, signal: AbortSignal) => Promise<HttpResult<T>>,
  call: Call,
): Promise<{ value: T; at: Endpoint }> {
  let at = start;
  for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
    const result = await request(at, call.signal).catch((error: NodeJS.ErrnoException) => {
      call.check();
      throw unreachable(at, error);
    });
    if ('value' in result) return { value: result.value, at };

    const { statusCode = 0, headers } = result.instead;
    const next = statusCode >= 300 && statusCode < 400 && headers.location && redirected(at, headers.location);
    if (!next) throw refused(at, statusCode);
    at = next;
  }
  throw notCdp(at, 'it redirects without end');
}

async function readBody({ url, headers }: Endpoint, signal: AbortSignal): Promise<HttpResult<string>> {
  // Not `fetch`, which forbids some ports and the Host header that Chrome behind a proxy needs.
  const { get } = url.protocol === 'https:' ? await import('node:https') : await import('node:http');
  const response = await new Promise<IncomingMessage>((resolve, reject) => {
    get(url, { headers, signal, agent: false }, resolve).on('error', reject);
  });
  if (response.statusCode !== 200) return { instead: response.destroy() };

  let body = '';
  for await (const chunk of response.setEncoding('utf8')) {
    body += chunk;
    if (body.length > MAX_VERSION_CHARS) break;
  }
  return { value: body };
}

async function upgrade({ url, headers }: Endpoint, signal: AbortSignal): Promise<HttpResult<WebSocketTransport>> {
  const { WebSocket } = await import('ws');
  signal.throwIfAborted();
  const webSocket = new WebSocket(url, { headers, maxPayload: MAX_MESSAGE_BYTES, perMessageDeflate: false });
  const giveUp = (): void => webSocket.terminate();
  signal.addEventListener('abort', giveUp);

  return new Promise<HttpResult<WebSocketTransport>>((resolve, reject) => {
    webSocket.on('error', reject);
    webSocket.once('upgrade', ({ socket }: IncomingMessage) => {
      webSocket.once('open', () => resolve({ value: webSocketTransport(webSocket, socket) }));
    });
    webSocket.once('unexpected-response', (_request: unknown, response: IncomingMessage) => {
      resolve({ instead: response });
      giveUp();
    });
  }).finally(() => signal.removeEventListener('abort', giveUp));
}
