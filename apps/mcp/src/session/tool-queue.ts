// Runs the tools one at a time. A dialog freezes its page in mid-step, so the call that raised it replies at once, and
// its work goes on when a later call has given the answer. So it does for a write that waits for approval.
import type { PendingDialog } from '@engram/cdp';
import type { CallToolResult, InputRequiredResult } from '@modelcontextprotocol/server';
import { tellFailure } from '../failures.js';
import { quoted, ToolReply } from '../reply.js';
import type { Tool } from '../tools/tool.js';
import { type ApprovalAnswer, ApprovalQuestion } from './approvals.js';
import { ToolCall } from './tool-call.js';
import type { ToolSession } from './tool-session.js';

type ToolInput = Parameters<Tool['run']>[1];

type Outcome = ToolReply | ApprovalQuestion;

interface Running {
  done: Promise<ToolReply>;
  cancel: AbortController;
}

export class ToolQueue {
  readonly #session: ToolSession;
  #queue: Promise<unknown> = Promise.resolve();
  /** The work that a dialog has interrupted. */
  #suspended: Running | undefined;
  /** The work that a question to the user has interrupted. */
  #asking: { running: Running; question: ApprovalQuestion } | undefined;

  constructor(session: ToolSession) {
    this.#session = session;
  }

  run(
    tool: Tool,
    input: ToolInput,
    signal: AbortSignal,
    answer?: ApprovalAnswer,
  ): Promise<CallToolResult | InputRequiredResult> {
    const { notes } = this.#session;
    const result = this.#queue.then(async () => {
      const reply = await (answer ? this.#carryOn(answer, signal) : this.#dispatch(tool, input, signal));
      if (reply instanceof ApprovalQuestion) return reply.toResult();
      if (!signal.aborted) return reply.toResult(notes.splice(0));
      // Nobody will read this reply, so the next one says how a call that may have changed something ended.
      this.#session.forgetViews();
      if (tool.effect !== 'reads')
        notes.push(`An earlier ${tool.name} was cancelled, and had come to this: ${reply.summary}`);
      throw signal.reason;
    });
    this.#queue = result.catch(() => {});
    return result;
  }

  /** Gives the interrupted work the user's answer. The call that brings it must not be run again. */
  async #carryOn({ id, isApproved }: ApprovalAnswer, signal: AbortSignal): Promise<Outcome> {
    const asking = this.#asking;
    if (asking?.question.id !== id)
      return this.#newReply().fail('That question is no longer open. This call was not run.');
    this.#asking = undefined;
    asking.question.answer(isApproved);
    return this.#awaitReply(asking.running, signal);
  }

  /** While a dialog is open, only the call that answers it is run. */
  async #dispatch(tool: Tool, input: ToolInput, signal: AbortSignal): Promise<Outcome> {
    signal.throwIfAborted();
    if (this.#asking) {
      const outcome = await this.#carryOn({ id: this.#asking.question.id, isApproved: false }, signal);
      return withFailure(
        outcome,
        'This call was not run. The user’s approval never came, and this is what came of that.',
      );
    }
    const dialog = this.#session.running?.openDialog;
    const suspended = this.#suspended;
    if (!dialog && !suspended && !tool.answer) return this.#awaitReply(this.#begin(tool, input), signal);
    if (dialog && !tool.answer) return this.#dialogReply(dialog).fail('This call was not run.');
    if (dialog && tool.answer) {
      try {
        dialog.answer(tool.answer(input, this.#session));
      } catch (error) {
        return this.#dialogReply(dialog).fail((error as Error).message);
      }
      return this.#awaitReply(suspended ?? this.#begin(tool, input), signal);
    }
    if (!suspended)
      return this.#newReply().fail('No dialog is open. A dialog that is drawn in the page is answered by a click.');
    return withFailure(
      await this.#awaitReply(suspended, signal),
      'This call was not run. The dialog was closed in the browser, and this is what came of that.',
    );
  }

  #begin({ run }: Tool, input: ToolInput): Running {
    const cancel = new AbortController();
    const call = new ToolCall(this.#session, cancel.signal);
    const done = run(call, input).catch((error: unknown) => tellFailure(call, error));
    return { cancel, done: done.then(() => call.reply) };
  }

  /** Waits for the work, or for the next dialog or question. Only the call that is waiting can cancel it. */
  async #awaitReply(running: Running, signal: AbortSignal): Promise<Outcome> {
    const session = this.#session;
    const abort = (): void => running.cancel.abort();
    signal.addEventListener('abort', abort);
    const asked = new Promise<PendingDialog | ApprovalQuestion>((resolve) => {
      session.onDialog = session.approvals.onQuestion = resolve;
      const open = session.running?.openDialog ?? session.approvals.open;
      if (open) resolve(open);
    });
    const outcome = await Promise.race([running.done, asked]).finally(() => signal.removeEventListener('abort', abort));
    this.#suspended = undefined;
    if (outcome instanceof ApprovalQuestion) this.#asking = { running, question: outcome };
    if (outcome instanceof ToolReply || outcome instanceof ApprovalQuestion) return outcome;
    this.#suspended = running;
    return this.#dialogReply(outcome);
  }

  #dialogReply({ type, message }: PendingDialog): ToolReply {
    const words = this.#session.running?.redactor.text(message) ?? '';
    const asks = type === 'beforeunload' ? 'whether to leave the page, and lose what is unsaved' : quoted(words, 1000);
    return this.#newReply().say(
      `A ${type} dialog is open, and asks ${asks}. The page waits until you call browser_dialog.`,
    );
  }

  #newReply(): ToolReply {
    return new ToolReply(this.#session.settings.maxChars);
  }
}

function withFailure(outcome: Outcome, why: string): Outcome {
  return outcome instanceof ToolReply ? outcome.fail(why) : outcome;
}
