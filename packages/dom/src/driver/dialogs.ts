// A dialog freezes its page, so each is answered at once. A question that nobody expected is never accepted.
import type { DialogAnswer, DialogAnswers, DialogReport } from './port.js';

type Question = Omit<DialogReport, 'accepted'>;
export type Answerer = (dialog: Question) => DialogAnswer | undefined;

export function answererFor(answers: DialogAnswers): Answerer {
  if (typeof answers === 'function') return answers;
  const left = [...answers];
  return () => left.shift();
}

/** Asks `answerer` only if the dialog asks something. `text` is for a prompt. */
export function answerFor(
  { type, message }: Question,
  answerer: Answerer | undefined,
): { report: DialogReport; text: string | undefined } {
  const answer = type === 'alert' ? 'accept' : (answerer?.({ type, message }) ?? 'dismiss');
  return {
    report: { type, message, accepted: answer !== 'dismiss' },
    text: typeof answer === 'object' ? answer.text : undefined,
  };
}
