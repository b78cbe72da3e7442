// The shape of a JSON answer: digests of its keys, and the kinds of their values. It holds no data.
import { isObject, isPayload, isRecord } from '@engram/dom/outcome';
import { shortDigest } from '@engram/protocol/text';
import type { AnswerShape } from '../trace/trace.js';

const MOST_KEYS = 24;
const DEEPEST = 3;
/** Any other key is data, as in a map from ids to records. */
const NAME = /^[\p{L}_$@]+$/u;

const namesIn = (value: object): string[] => Object.keys(value).filter((key) => NAME.test(key));

function kindOf(value: unknown): string {
  if (value === null || value === undefined) return 'null';
  if (typeof value === 'boolean') return String(value);
  return Array.isArray(value) ? 'list' : isObject(value) ? 'object' : 'value';
}

/** Only what wraps the result is followed. The rest of an answer differs from record to record. */
export function shapeOf(answer: unknown, depth = 0): AnswerShape {
  if (!isObject(answer) || depth > DEEPEST) return kindOf(answer);
  return namesIn(answer)
    .slice(0, MOST_KEYS)
    .map((key) => [shortDigest(key), isPayload(key, answer) ? shapeOf(answer[key], depth + 1) : kindOf(answer[key])]);
}

const isFlag = (shape: AnswerShape | undefined): boolean => shape === 'true' || shape === 'false';

/** Whether an answer is of the recorded kind. It may have gained keys, and an optional member may be null or empty. */
export function fitsShape(recorded: AnswerShape, answer: unknown): boolean {
  if (typeof recorded === 'string') {
    const kind = kindOf(answer);
    return recorded === kind || recorded === 'null' || (kind === 'null' && !isFlag(recorded));
  }
  if (!isObject(answer)) return false;
  const today = new Map(namesIn(answer).map((key) => [shortDigest(key), answer[key]]));
  const held = recorded.filter(([, shape]) => shape !== 'null');
  const lost = held.filter(([key]) => kindOf(today.get(key)) === 'null');
  const hasGained =
    !isRecord(answer) && [...today].some(([key, value]) => value !== null && !held.some(([known]) => known === key));
  if (lost.length > held.length / 2 && (hasGained || lost.some(([key]) => !today.has(key)))) return false;
  // An answer that opens with a flag gives its verdict there, in whatever language. A record's flags are data.
  const [[first = '', verdict] = []] = recorded;
  const flag = kindOf(today.get(first));
  if (isFlag(verdict) && isFlag(flag) && flag !== verdict && !isRecord(answer)) return false;
  return held.every(([key, shape]) => typeof shape === 'string' || fitsShape(shape, today.get(key)));
}
