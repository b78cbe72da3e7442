// What counts as a write.
import { graphqlOperations } from './graphql.js';
import type { NetworkRequest, Write } from './port.js';

const SAFE_METHODS = new Set(['GET', 'HEAD', 'OPTIONS']);

/** What a driver knows of a request as it is sent. */
export type OutgoingRequest = NetworkRequest & Pick<Write, 'via' | 'body' | 'answer'>;

export function isWrite(request: NetworkRequest): request is Write {
  return 'fate' in request;
}

/** The request as listeners get it: a `Write`, unless its method or its body shows that it only reads. */
export function describeRequest({ via, body, answer, ...request }: OutgoingRequest): NetworkRequest | Write {
  if (SAFE_METHODS.has(request.method)) return request;
  const operations = body && graphqlOperations(body);
  const mutation = operations?.find(({ type }) => type === 'mutation');
  if (operations && !mutation) return request;
  return { ...request, via, body, operation: mutation?.name, answer, background: false, fate: 'sent' };
}
