// A dialog freezes its page, so each is answered at once. A question that nobody expected is never accepted.
import type { DialogAnswer, DialogReport } from '@engram/dom';
import type { Protocol } from 'devtools-protocol';

/** Takes the next of `answers` if the dialog asks something. */
export function answerFor(
  { type, message, defaultPrompt }: Protocol.Page.JavascriptDialogOpeningEvent,
  answers: DialogAnswer[],
): { reply: Protocol.Page.HandleJavaScriptDialogRequest; report: DialogReport } {
  const answer = type === 'alert' ? 'accept' : (answers.shift() ?? 'dismiss');
  const accept = answer !== 'dismiss';
  return {
    reply: { accept, promptText: typeof answer === 'object' ? answer.text : defaultPrompt },
    report: { type, message, accepted: accept },
  };
}
