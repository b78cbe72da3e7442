// Runs the tools one at a time. A dialog freezes its page in mid-step, so the call that raised it replies at once, and
// its work goes on when a later call has given the answer.
import type { DialogAnswer, PendingDialog } from '@engram/core/internal';
import type { CallToolResult } from '@modelcontextprotocol/server';
import { tellFailure } from '../failures.js';
import { quoted, Reply } from '../reply.js';
import type { Session } from './session.js';
import { Turn } from './turn.js';

export interface Work {
  name: string;
  /** It may change something, so the client must hear how it ended even if it gave up waiting. */
  changes: boolean;
  run(turn: Turn): Promise<void>;
  /** For the tool that answers a dialog. Its `run` follows only if no other call was waiting for that. */
  answer?(): DialogAnswer;
}

interface Running {
  done: Promise<Reply>;
  cancel: AbortController;
}

export class Turns {
  readonly #session: Session;
  #queue: Promise<unknown> = Promise.resolve();
  /** The work that a dialog has interrupted. */
  #suspended: Running | undefined;

  constructor(session: Session) {
    this.#session = session;
  }

  take(work: Work, signal: AbortSignal): Promise<CallToolResult> {
    const { notes } = this.#session;
    const result = this.#queue.then(async () => {
      const reply = await this.#take(work, signal);
      if (!signal.aborted) return reply.toResult(notes.splice(0));
      // Nobody will read this reply.
      this.#session.forgetViews();
      if (work.changes) notes.push(`An earlier ${work.name} was cancelled, and had come to this: ${reply.summary}`);
      throw signal.reason;
    });
    this.#queue = result.catch(() => {});
    return result;
  }

  /** While a dialog is open, only the call that answers it is run. */
  async #take(work: Work, signal: AbortSignal): Promise<Reply> {
    signal.throwIfAborted();
    const question = this.#session.running?.question;
    const suspended = this.#suspended;
    if (!question && !suspended && !work.answer) return this.#follow(this.#begin(work), signal);
    if (question && !work.answer) return this.#asking(question).fail('This call was not run.');
    if (question && work.answer) {
      try {
        question.answer(work.answer());
      } catch (error) {
        return this.#asking(question).fail((error as Error).message);
      }
      return this.#follow(suspended ?? this.#begin(work), signal);
    }
    if (!suspended)
      return this.#blank().fail('No dialog is open. A dialog that is drawn in the page is answered by a click.');
    const reply = await this.#follow(suspended, signal);
    return reply.fail('This call was not run. The dialog was closed in the browser, and this is what came of that.');
  }

  #begin({ run }: Work): Running {
    const cancel = new AbortController();
    const turn = new Turn(this.#session, cancel.signal);
    const done = run(turn).catch((error: unknown) => tellFailure(turn, error));
    return { cancel, done: done.then(() => turn.reply) };
  }

  /** Waits for the work, or for the next dialog. Only the call that is waiting can cancel it. */
  async #follow(running: Running, signal: AbortSignal): Promise<Reply> {
    const session = this.#session;
    const abort = (): void => running.cancel.abort();
    signal.addEventListener('abort', abort);
    const asked = new Promise<PendingDialog>((resolve) => {
      session.onQuestion = resolve;
      if (session.running?.question) resolve(session.running.question);
    });
    const outcome = await Promise.race([running.done, asked]).finally(() => signal.removeEventListener('abort', abort));
    this.#suspended = outcome instanceof Reply ? undefined : running;
    return outcome instanceof Reply ? outcome : this.#asking(outcome);
  }

  #asking({ type, message }: PendingDialog): Reply {
    const words = this.#session.running?.redactor.text(message) ?? '';
    const asks = type === 'beforeunload' ? 'whether to leave the page, and lose what is unsaved' : quoted(words, 1000);
    return this.#blank().say(
      `A ${type} dialog is open, and asks ${asks}. The page waits until you call browser_dialog.`,
    );
  }

  #blank(): Reply {
    return new Reply(this.#session.settings.maxChars);
  }
}
