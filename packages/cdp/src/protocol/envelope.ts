// Reads a message's id, method and session without parsing its body, which may be a screenshot of many megabytes.
import { parseJson } from '@engram/base';

/** A reply if it has an `id`, else an event. */
export interface Envelope {
  id?: number;
  method?: string;
  sessionId?: string;
  /** The members between the head and the session, as text: `"result":{…}`, `"error":{…}` or `"params":{…}`. */
  body: string;
}

const HEAD = /^\{(?:"id":(\d+),(?="(?:result|error)":)|"method":"([\w.]+)",(?="params":))/;
const TAIL = /,"sessionId":"([\w-]+)"\}$/;
const MAX_TAIL = 100;

export function readEnvelope(text: string): Envelope | undefined {
  const head = HEAD.exec(text);
  const tail = TAIL.exec(text.slice(-MAX_TAIL));
  if (!head || !(tail || text.endsWith('}}'))) return readAnyLayout(text);
  return {
    id: head[1] === undefined ? undefined : Number(head[1]),
    method: head[2],
    sessionId: tail?.[1],
    body: text.slice(head[0].length, -(tail?.[0].length ?? 1)),
  };
}

export function writeEnvelope({ id, method, sessionId, body }: Envelope): string {
  const head = id === undefined ? `"method":${JSON.stringify(method)}` : `"id":${id}`;
  return `{${head},${body}${sessionId === undefined ? '' : `,"sessionId":${JSON.stringify(sessionId)}`}}`;
}

export function bodyOf(content: object): string {
  return JSON.stringify(content).slice(1, -1);
}

/** Empty if the body is not JSON. */
export function contentOf<Content>(body: string): Partial<Content> {
  return parseJson(`{${body}}`) ?? {};
}

/** Chrome always writes the head first and the session last, but a gateway in front of it may not. */
function readAnyLayout(text: string): Envelope | undefined {
  try {
    const { id, method, sessionId, params = {}, result = {}, error } = JSON.parse(text);
    const content = id === undefined ? { params } : error ? { error } : { result };
    return { id, method, sessionId, body: bodyOf(content) };
  } catch {
    return undefined;
  }
}
