// How a server answered a write, as it is recorded and as it is compared.
import type { NetworkRequest, Write } from '@engram/dom';
import { errorKeyIn } from '@engram/dom/outcome';
import { doubtsIn, quote, shortDigest } from '@engram/protocol/text';
import { answerInWords, redirectIn, requestInWords, wasRefused } from '../trace/requests.js';
import type { RecordedAnswer } from '../trace/trace.js';
import { fitsShape, shapeOf } from './shapes.js';

/** A write, its answer's JSON, and where a redirect took it. */
export interface Answered {
  write: Write;
  json: unknown;
  landing?: NetworkRequest;
}

/** Those of the `writes` that have been answered. `sent` holds all requests in order, and so their redirects. */
export function answeredAmong(sent: NetworkRequest[], writes: Write[]): Promise<Answered[]> {
  const answered = writes.filter(({ status = -1, fate }) => status >= 0 && fate === 'sent');
  return Promise.all(
    answered.map(async (write) => {
      const redirect = redirectIn(sent.slice(sent.indexOf(write)));
      const landing = redirect?.write === write ? redirect.later[0] : undefined;
      return { write, landing, json: write.navigates || landing ? undefined : await write.answer() };
    }),
  );
}

const classOf = ({ status = 0 }: NetworkRequest): number => Math.floor(status / 100);
const queryOf = ({ url }: NetworkRequest): [string, string][] => [...new URL(url).searchParams];

export function recordedAnswerOf({ write, json, landing }: Answered): Omit<RecordedAnswer, 'method' | 'address'> {
  return {
    status: classOf(write),
    shape: json === undefined ? undefined : shapeOf(json),
    ...((wasRefused(write) || errorKeyIn(json) !== undefined) && { refused: true }),
    query: landing && queryOf(landing).map(([key]) => shortDigest(key)),
  };
}

/** The parameter that has taken the place of a recorded one, as `?error` takes that of `?saved`. */
function strangeParameter(recorded: string[], { write, landing }: Answered): string | undefined {
  const query = landing ? queryOf(landing) : [];
  const carried = new URL(write.url).searchParams;
  const hasLost = recorded.some((known) => !query.some(([key]) => shortDigest(key) === known));
  const added = query.filter(([key]) => !recorded.includes(shortDigest(key)) && !carried.has(key));
  return added.find(([key]) => hasLost || doubtsIn(key).length > 0)?.[0];
}

/** How an answer differs from the recorded one. A trace from an earlier release says only whether it was `refused`. */
export function answerDifference(recorded: Partial<RecordedAnswer>, today: Answered): string | undefined {
  const { write, json, landing } = today;
  const { status, shape, query, refused = false } = recorded;
  const errorKey = errorKeyIn(json);
  const isRefused = wasRefused(write) || errorKey !== undefined;
  if (refused && !isRefused)
    return `the server took ${requestInWords(write)}, which it refused when the task was recorded`;
  // An earlier release saved even a run that had ended in a server error.
  if (wasRefused(write) && (!refused || (status === undefined && classOf(write) !== 4))) return answerInWords(write);
  if (isRefused && !refused) return `${answerInWords(write)}, but its ${quote(errorKey ?? '')} reports a failure`;
  if (status !== undefined && status !== classOf(write))
    return landing
      ? `the server sent ${requestInWords(write)} on to ${new URL(landing.url).pathname}`
      : `${answerInWords(write)}, and with ${status}xx when the task was recorded`;
  // An answer that could not be read says nothing, but a page in the place of data does.
  const isReadable = json !== undefined || write.answerType?.includes('html');
  if (shape !== undefined && isReadable && !fitsShape(shape, json === undefined ? '' : json))
    return `the server's answer to ${requestInWords(write)} is of another kind than when the task was recorded`;
  const parameter = query && strangeParameter(query, today);
  return parameter && `the server sent ${requestInWords(write)} on to an address with ${quote(parameter)} in its query`;
}
