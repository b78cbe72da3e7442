// A dialog freezes its page, so each is answered at once. A question that nobody expected is never accepted.
import type { DialogAnswer, DialogAnswers, DialogReport } from '@engram/dom';
import type { Protocol } from 'devtools-protocol';

export type Answerer = (dialog: Omit<DialogReport, 'accepted'>) => DialogAnswer | undefined;

export function answererFor(answers: DialogAnswers): Answerer {
  if (typeof answers === 'function') return answers;
  const left = [...answers];
  return () => left.shift();
}

/** Asks `answerer` only if the dialog asks something. */
export function answerFor(
  { type, message, defaultPrompt }: Protocol.Page.JavascriptDialogOpeningEvent,
  answerer: Answerer | undefined,
): { reply: Protocol.Page.HandleJavaScriptDialogRequest; report: DialogReport } {
  const answer = type === 'alert' ? 'accept' : (answerer?.({ type, message }) ?? 'dismiss');
  const accept = answer !== 'dismiss';
  return {
    reply: { accept, promptText: typeof answer === 'object' ? answer.text : defaultPrompt },
    report: { type, message, accepted: accept },
  };
}
