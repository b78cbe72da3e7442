// The messages that a write brought up, as they are recorded and as they are compared.
import type { StatusMessage } from '@engram/protocol';
import { doubtsIn, shortDigest, withoutTimes, withoutValues, words } from '@engram/protocol/text';
import type { RecordedMessage } from '../trace/trace.js';

const MOST_MESSAGES = 8;
const MOST_WORDS = 12;
const ENOUGH_WORDS = 0.6;
const IN_PROGRESS = /(?:…|\.{3})$/;
const QUOTED = /"[^"]*"|“[^”]*”|„[^“]*“|«[^»]*»|‘[^’]*’|「[^」]*」/g;
/** A run of capitalised words, or one within a sentence. */
const NAMES = /(?<=\p{L} )\p{Lu}\S*|\p{Lu}\S*(?= \p{Lu}.* \p{Ll})/gu;

/** A message, less what it says of today's data. */
interface OwnMessage extends StatusMessage {
  ownText: string;
  words: string[];
}

const digestOf = (word: string): string => shortDigest(word.replace(/(?<=..)s$/, ''));
const digestsIn = (text: string): string[] => words(text).flatMap((word) => (/\d/.test(word) ? [] : digestOf(word)));

/** Those that report a result. One that only echoes a value, such as a record's new state, does not. */
function ownMessages(messages: readonly StatusMessage[], values: readonly string[]): OwnMessage[] {
  return messages.flatMap((message) => {
    const ownText = withoutValues(withoutTimes(message.text), values);
    const fixed = digestsIn(ownText.replace(QUOTED, ' ').replace(NAMES, ' '));
    const own = fixed.length > 0 ? fixed : digestsIn(ownText);
    const isPassing = IN_PROGRESS.test(message.text) && message.tone !== 'error' && doubtsIn(ownText).length === 0;
    const isTelling = message.role === 'field' || (own.length > 0 && !isPassing);
    return isTelling ? { ...message, ownText, words: [...new Set(own)].slice(0, MOST_WORDS) } : [];
  });
}

/** A message is stored as a digest, without its numbers and times, which change. */
export function digestOfMessage(text: string): string {
  return shortDigest(withoutTimes(text).replace(/\S*\d\S*/g, ''));
}

export function recordedMessagesOf(messages: readonly StatusMessage[], values: readonly string[]): RecordedMessage[] {
  return ownMessages(messages, values)
    .slice(-MOST_MESSAGES)
    .map(({ tone, role, place, style, ownText, words }) => {
      const doubts = doubtsIn(ownText, () => true).map(digestOf);
      return { tone, role, place, style, words, doubts: doubts.length > 0 ? doubts : undefined };
    });
}

function hasSameMarkup(a: RecordedMessage, b: OwnMessage): boolean {
  return a.tone === b.tone && a.role === b.role && a.place === b.place && a.style === b.style;
}

/** Whether a message has words of failure that the recorded one had not. */
function raisesDoubt({ ownText }: OwnMessage, { words, doubts = [] }: RecordedMessage): boolean {
  const claims = (sentence: string): boolean => digestsIn(sentence).some((word) => words.includes(word));
  return doubtsIn(ownText, claims).some((word) => !doubts.includes(digestOf(word)));
}

/** The same words may have been restyled, and the markup of a success may have been reworded. */
function isSameMessage(recorded: RecordedMessage, today: OwnMessage): boolean {
  if ((today.tone === 'error') !== (recorded.tone === 'error') || raisesDoubt(today, recorded)) return false;
  if (String(today.words) === String(recorded.words)) return true;
  if (!hasSameMarkup(recorded, today)) return false;
  const said = digestsIn(today.ownText);
  const kept = recorded.words.filter((word) => said.includes(word));
  return today.tone === 'success' || kept.length >= recorded.words.length * ENOUGH_WORDS;
}

/**
 * - `same`: a recorded message has come again, or there was none to come.
 * - `absent`: none has, and nothing in its place.
 * - `reworded`: other words have come, and their markup does not tell what they mean.
 * - `restyled`: they have come in other markup.
 * - `rejected`: an error or an alert has come that the recording did not meet.
 */
export type MessageVerdict =
  { kind: 'same' | 'absent' } | { kind: 'reworded' | 'restyled' | 'rejected'; message: StatusMessage };

export function compareMessages(
  recorded: readonly RecordedMessage[],
  appeared: readonly StatusMessage[],
  values: readonly string[],
): MessageVerdict {
  const today = ownMessages(appeared, values);
  const strange = today.filter((message) => !recorded.some((known) => isSameMessage(known, message)));
  const inItsMarkup = (message: OwnMessage): RecordedMessage[] =>
    recorded.filter((known) => hasSameMarkup(known, message));
  const complaint = strange.find(
    (message) =>
      message.tone === 'error' ||
      doubtsIn(message.ownText).length > 0 ||
      inItsMarkup(message).some((known) => raisesDoubt(message, known)),
  );
  if (complaint) return { kind: 'rejected', message: complaint };
  // Where the recording had a message that is marked as a success, no lesser one vouches for the write.
  const hasReturned = (known: RecordedMessage): boolean => today.some((message) => isSameMessage(known, message));
  const results = recorded.filter(({ tone }) => tone === 'success');
  const expected = results.length > 0 ? results : recorded.filter(({ tone }) => tone !== 'error');
  if (expected.some(hasReturned)) return { kind: 'same' };

  const alert = strange.find((message) => message.tone === 'warning' && inItsMarkup(message).length === 0);
  if (alert) return { kind: 'rejected', message: alert };
  if (expected.length === 0) return { kind: 'same' };
  const others = strange.filter(({ tone }) => tone !== 'success');
  const restyled = others.find(
    (message) => inItsMarkup(message).length === 0 && expected.some(({ place }) => place === message.place),
  );
  if (restyled) return { kind: 'restyled', message: restyled };
  return others[0] ? { kind: 'reworded', message: others[0] } : { kind: 'absent' };
}
