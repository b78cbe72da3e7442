// Reads the bodies of requests and responses from what the protocol gives of them.
import type { ResponseCopy, Write } from '@engram/dom';
import type { Protocol } from 'devtools-protocol';
import type { Session } from '../protocol/session.js';

export function headerOf(headers: Protocol.Network.Headers, name: string): string {
  return Object.entries(headers).find(([key]) => key.toLowerCase() === name)?.[1] ?? '';
}

/** The browser leaves out files, and before a pause also blobs. A multipart body can be read without its files. */
export function requestBody({ headers, hasPostData, postDataEntries = [] }: Protocol.Network.Request): Write['body'] {
  const type = headerOf(headers, 'content-type');
  const known = postDataEntries.flatMap(({ bytes }) => (bytes === undefined ? [] : Buffer.from(bytes, 'base64')));
  const isWhole = known.length === postDataEntries.length || type.startsWith('multipart/');
  return hasPostData && (known.length === 0 || !isWhole) ? undefined : { type, bytes: Buffer.concat(known) };
}

/** Asks for a body that `requestBody` could not read. */
export async function fetchRequestBody(
  session: Session,
  requestId: string,
  { headers }: Protocol.Network.Request,
): Promise<Write['body']> {
  const reply = await session.sendMayFail('Network.getRequestPostData', { requestId });
  if (!reply?.postData) return undefined;
  const bytes = Buffer.from(reply.postData, reply.base64Encoded ? 'base64' : 'utf8');
  return { type: headerOf(headers, 'content-type'), bytes };
}

/** Without `finished`, the response has no body. */
export async function copyOf(
  { url, status, headers: given }: Protocol.Network.Response,
  finished?: { session: Session; requestId: string },
): Promise<ResponseCopy | undefined> {
  const headers = Object.fromEntries(Object.entries(given).map(([name, value]) => [name.toLowerCase(), value]));
  if (!finished) return { url, status, headers, body: new Uint8Array() };
  const reply = await finished.session.sendMayFail('Network.getResponseBody', { requestId: finished.requestId });
  if (!reply) return undefined;
  // The browser has decoded text, whatever its charset was.
  if (!reply.base64Encoded)
    headers['content-type'] = `${headers['content-type']?.split(';')[0] ?? 'text/html'}; charset=utf-8`;
  return { url, status, headers, body: Buffer.from(reply.body, reply.base64Encoded ? 'base64' : 'utf8') };
}

/** Only JSON is read, since another kind of response may be a stream that never ends. */
export async function copyOfPaused(
  session: Session,
  { requestId, request, responseStatusCode: status, responseHeaders = [] }: Protocol.Fetch.RequestPausedEvent,
): Promise<ResponseCopy | undefined> {
  const headers = Object.fromEntries(responseHeaders.map(({ name, value }) => [name.toLowerCase(), value]));
  if (!status || !/[/+]json\b/i.test(headers['content-type'] ?? '')) return undefined;
  const reply = await session.sendMayFail('Fetch.getResponseBody', { requestId });
  return (
    reply && {
      url: request.url,
      status,
      headers,
      body: Buffer.from(reply.body, reply.base64Encoded ? 'base64' : 'utf8'),
    }
  );
}
