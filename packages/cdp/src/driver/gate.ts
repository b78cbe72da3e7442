// Pauses the browser's requests where something must be decided: a proxy's password, an origin that is not allowed,
// or a PDF that is to be saved.
import type { Protocol } from 'devtools-protocol';
import type { Session } from '../protocol/session.js';

export interface GateOptions {
  proxyLogin?: { username: string; password: string };
  /** A full Chrome shows a PDF in a viewer of its own, in which there is nothing to act on. */
  savePdfs: boolean;
  /** Whether a frame may load the document at this address. */
  admits?: (url: string, frameId: string) => boolean;
}

function asAttachment(headers: Protocol.Fetch.HeaderEntry[]): Protocol.Fetch.HeaderEntry[] | undefined {
  const header = (wanted: string): string => headers.find(({ name }) => name.toLowerCase() === wanted)?.value ?? '';
  if (!header('content-type').startsWith('application/pdf')) return undefined;
  const value = header('content-disposition').replace(/^(?:inline|attachment)?;?/i, 'attachment;');
  return [
    ...headers.filter(({ name }) => name.toLowerCase() !== 'content-disposition'),
    { name: 'Content-Disposition', value },
  ];
}

export async function openGate(
  root: Session,
  { proxyLogin, savePdfs, admits }: GateOptions,
  isTopFrame: (frameId: string) => boolean,
): Promise<void> {
  const patterns: Protocol.Fetch.RequestPattern[] = [
    ...(proxyLogin ? [{ urlPattern: '*' }] : admits ? [{ resourceType: 'Document' } as const] : []),
    ...(savePdfs ? [{ resourceType: 'Document', requestStage: 'Response' } as const] : []),
  ];
  if (patterns.length === 0) return;
  const tried = new Set<string>();
  root.on(
    'Fetch.requestPaused',
    ({ requestId, frameId, request, resourceType, responseHeaders, responseStatusCode: responseCode }) => {
      if (resourceType === 'Document' && !responseHeaders && admits?.(request.url, frameId) === false) {
        // An aborted navigation leaves the page as it was.
        return void root.send('Fetch.failRequest', { requestId, errorReason: 'Aborted' }).catch(() => {});
      }
      const saved = responseHeaders && isTopFrame(frameId) && asAttachment(responseHeaders);
      const reply = saved
        ? root.send('Fetch.continueResponse', { requestId, responseCode, responseHeaders: saved })
        : root.send('Fetch.continueRequest', { requestId });
      reply.catch(() => {});
    },
  );
  root.on('Fetch.authRequired', ({ requestId, authChallenge }) => {
    // The password is the proxy's alone, and one that it refused is not sent again.
    const offer = authChallenge.source === 'Proxy' && !tried.delete(requestId);
    if (tried.size > 1000) tried.clear();
    if (offer) tried.add(requestId);
    const authChallengeResponse = offer
      ? ({ response: 'ProvideCredentials', ...proxyLogin } as const)
      : ({ response: 'CancelAuth' } as const);
    root.send('Fetch.continueWithAuth', { requestId, authChallengeResponse }).catch(() => {});
  });
  await root.send('Fetch.enable', { patterns, handleAuthRequests: proxyLogin !== undefined });
}
