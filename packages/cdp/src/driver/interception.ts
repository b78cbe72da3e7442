// Browser-wide request interception: it answers a proxy's challenge, blocks origins that are not allowed, and turns a
// PDF into a download.
import type { Protocol } from 'devtools-protocol';
import type { Session } from '../protocol/session.js';
import { answerChallenges } from './authentication.js';
import type { Credentials } from './context-options.js';

export interface InterceptionOptions {
  proxyLogin?: Credentials;
  /** A full Chrome shows a PDF in a viewer of its own, in which there is nothing to act on. */
  savePdfs: boolean;
  /** Whether a frame may load the document at this URL. */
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

export async function interceptRequests(
  root: Session,
  { proxyLogin, savePdfs, admits }: InterceptionOptions,
  isTopFrame: (frameId: string) => boolean,
): Promise<void> {
  const patterns: Protocol.Fetch.RequestPattern[] = [
    ...(proxyLogin ? [{ urlPattern: '*' }] : admits ? [{ resourceType: 'Document' } as const] : []),
    ...(savePdfs ? [{ resourceType: 'Document', requestStage: 'Response' } as const] : []),
  ];
  if (patterns.length === 0) return;
  root.on('Fetch.requestPaused', ({ requestId, frameId, request, resourceType, responseHeaders, ...response }) => {
    // An aborted navigation leaves the page as it was.
    if (resourceType === 'Document' && !responseHeaders && admits?.(request.url, frameId) === false)
      return root.sendMayFail('Fetch.failRequest', { requestId, errorReason: 'Aborted' });
    const saved = responseHeaders && isTopFrame(frameId) && asAttachment(responseHeaders);
    if (!saved) return root.sendMayFail('Fetch.continueRequest', { requestId });
    const responseCode = response.responseStatusCode;
    return root.sendMayFail('Fetch.continueResponse', { requestId, responseCode, responseHeaders: saved });
  });
  answerChallenges(root, { proxy: proxyLogin });
  await root.send('Fetch.enable', { patterns, handleAuthRequests: proxyLogin !== undefined });
}
