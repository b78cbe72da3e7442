// Reads what Playwright says of a request.
import type { Write } from '@engram/dom';
import type { OutgoingRequest } from '@engram/dom/driver';
import type { Frame, Request } from 'playwright-core';

/** Playwright throws for a service worker's request, and for a popup's first. */
export function frameOf(request: Request): Frame | undefined {
  try {
    return request.frame();
  } catch {
    return undefined;
  }
}

/** Playwright leaves out files, and has no body for a blob unless the request is routed. */
export function bodyOf(request: Request): Write['body'] {
  const [type = '', bytes] = [request.headers()['content-type'], request.postDataBuffer()];
  return bytes?.length || type === '' ? { type, bytes: bytes ?? new Uint8Array() } : undefined;
}

export function describeRequest(request: Request): OutgoingRequest {
  const [navigates, worker, headers] = [request.isNavigationRequest(), request.serviceWorker(), request.headers()];
  const isBeacon = /^(?:ping|beacon)$/.test(request.resourceType());
  return {
    method: request.method(),
    url: request.url(),
    navigates,
    via: worker ? 'worker' : navigates ? 'form' : isBeacon ? 'beacon' : 'script',
    body: bodyOf(request),
    senderUrl: worker?.url() ?? frameOf(request)?.url() ?? headers.origin ?? headers.referer,
    sender: worker ? 'serviceWorker' : undefined,
    isAuthorized: 'authorization' in headers,
  };
}
