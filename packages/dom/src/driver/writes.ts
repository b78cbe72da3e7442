// What counts as a write. It rests on the method, the body and the site, and never on a name.
import { graphqlOperations } from './graphql.js';
import type { NetworkRequest, ResponseCopy, Write } from './port.js';

const SAFE_METHODS = new Set(['GET', 'HEAD', 'OPTIONS']);
/** The browser sends these by itself: a policy's violations, and a link's `ping`. */
const BROWSER_REPORT = /^(?:application\/(?:csp-report|reports\+json)|text\/ping)/i;

/** The `method` of a message to a WebSocket, or to a worker whose requests the driver cannot see. */
export const MESSAGE = 'MESSAGE';

export function isSafeMethod(method: string): boolean {
  return SAFE_METHODS.has(method);
}

export function isWrite(request: NetworkRequest): request is Write {
  return 'fate' in request;
}

/** Whether a request says nothing of what a step did. */
export function isIncidental(request: NetworkRequest): boolean {
  return request.telemetry === true || (isWrite(request) && request.background);
}

/** Gives `undefined` if a request's method or body shows that it changes nothing. */
export function asWrite({ method, body }: Pick<Write, 'method' | 'body'>): Pick<Write, 'operation'> | undefined {
  if (isSafeMethod(method) || BROWSER_REPORT.test(body?.type ?? '')) return undefined;
  const operations = body && graphqlOperations(body);
  const mutation = operations?.find(({ type }) => type === 'mutation');
  return operations && !mutation ? undefined : { operation: mutation?.name };
}

/**
 * Whether a write has the form in which pages report on their visitors: a beacon, or plain text with no credentials,
 * which needs no consent from the server. An API takes JSON or a form.
 */
export function isOneWay(
  { method, via, body }: Pick<Write, 'method' | 'via' | 'body'>,
  isAuthorized: boolean,
): boolean {
  if (via === 'beacon') return true;
  return via !== 'form' && method === 'POST' && !isAuthorized && /^(?:text\/plain|$)/i.test(body?.type ?? '');
}

/** `undefined` if the body is not one JSON value. */
export function jsonOf({ body }: ResponseCopy): unknown {
  try {
    return JSON.parse(new TextDecoder().decode(body));
  } catch {
    return undefined;
  }
}
