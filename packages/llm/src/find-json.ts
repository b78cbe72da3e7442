import { parseJson } from '@engram/base';

export type JsonProblem = 'cut_off' | 'malformed' | 'absent';

export type FoundJson = { json: unknown } | { problem: JsonProblem };

const THOUGHT = '(?:think|thinking|thought|reasoning)';
const THOUGHT_END = `</${THOUGHT}>|\\[/THINK\\]`;
const FENCE = '```';
const LANDMARK = `(?<thought><${THOUGHT}>|\\[THINK\\])|(?<thoughtEnd>${THOUGHT_END})|(?<fence>${FENCE})|[{[]`;
const STARTS_LIKE_JSON = /^(?:\{\s*(?:["}]|$)|\[\s*(?:["{[\]\d-]|$))/;

/**
 * Finds the answer in a reply that may wrap it in reasoning, prose or a code fence. Nothing is repaired, and nothing
 * is taken from inside broken JSON: half a list of steps would look like a whole one.
 */
export function findJson(reply: string): FoundJson {
  const whole = parse(reply);
  if ('json' in whole) return whole;

  let best: { found: FoundJson; rank: number } | undefined;
  let fenced = false;
  const landmarks = new RegExp(LANDMARK, 'gi');
  for (let match = landmarks.exec(reply); match; match = landmarks.exec(reply)) {
    const { thought, thoughtEnd, fence } = match.groups ?? {};
    if (thought) {
      const end = indexOf(`(?<=${THOUGHT_END})`, reply, landmarks.lastIndex);
      if (end === undefined) return { problem: 'cut_off' };
      landmarks.lastIndex = end;
    } else if (thoughtEnd) {
      // Some chat templates open the block themselves, so all that came before its end was reasoning.
      best = undefined;
      fenced = false;
    } else if (fence) {
      fenced = !fenced;
    } else {
      const end = closingOf(reply, match.index);
      const text = reply.slice(match.index, end);
      if (end !== undefined) landmarks.lastIndex = end;
      if (!STARTS_LIKE_JSON.test(text)) continue;

      if (end === undefined) {
        const next = indexOf(`${THOUGHT_END}|${FENCE}json`, reply, match.index);
        if (next === undefined) return { problem: 'cut_off' };
        landmarks.lastIndex = next;
      }
      // A fenced block outranks a bare object, which outranks a bare list: prose is full of "[1]".
      const rank = fenced ? 2 : Number(text.startsWith('{'));
      // Of equals the last wins: a model drafts first and answers last.
      if (rank >= (best?.rank ?? 0)) best = { found: parse(text), rank };
    }
  }
  return best?.found ?? { problem: 'absent' };
}

function parse(text: string): FoundJson {
  const json = parseJson(text);
  return json === undefined ? { problem: 'malformed' } : { json };
}

function indexOf(pattern: string, text: string, from: number): number | undefined {
  const search = new RegExp(pattern, 'gi');
  search.lastIndex = from;
  return search.exec(text)?.index;
}

/** Just past the bracket that closes the one at `start`. */
function closingOf(text: string, start: number): number | undefined {
  let depth = 0;
  let inString = false;
  for (let at = start; at < text.length; at++) {
    const character = text[at];
    if (character === '"') inString = !inString;
    else if (inString) at += Number(character === '\\');
    else if (character === '{' || character === '[') depth++;
    else if ((character === '}' || character === ']') && --depth === 0) return at + 1;
  }
  return undefined;
}
