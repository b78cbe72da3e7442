// Writes that wait for the user's yes. The client is asked to put the question, and calls the same tool again with the answer.
import { randomUUID } from 'node:crypto';
import type { Approver } from '@engram/core';
import {
  type InputRequiredResult,
  inputRequired,
  inputResponse,
  type ServerContext,
} from '@modelcontextprotocol/server';
import { writeInFull } from '../writes.js';

const KEY = 'approval';

export interface ApprovalAnswer {
  id: string;
  isApproved: boolean;
}

export class ApprovalQuestion {
  /** It cannot be guessed, so an answer counts only for the write that was shown. */
  readonly id: string = randomUUID();
  readonly answer: (isApproved: boolean) => void;
  readonly #message: string;

  constructor(message: string, answer: (isApproved: boolean) => void) {
    this.#message = message;
    this.answer = answer;
  }

  toResult(): InputRequiredResult {
    const request = inputRequired.elicit({
      message: this.#message,
      requestedSchema: { type: 'object', properties: {} },
    });
    return inputRequired({ inputRequests: { [KEY]: request }, requestState: this.id });
  }
}

/** `undefined` unless the call is the repeat of one that was interrupted by a question. */
export function answerIn({ mcpReq }: ServerContext): ApprovalAnswer | undefined {
  const [id, response] = [mcpReq.requestState<string>(), inputResponse(mcpReq.inputResponses, KEY)];
  return id === undefined ? undefined : { id, isApproved: response.kind === 'elicit' && response.action === 'accept' };
}

export class Approvals {
  /** Whether the client has said that it can ask its user. */
  canAsk = false;
  open: ApprovalQuestion | undefined;
  onQuestion: ((question: ApprovalQuestion) => void) | undefined;

  readonly approve: Approver = (write, { signal }) =>
    new Promise((resolve) => {
      const withdraw = (): void => question.answer(false);
      const question = new ApprovalQuestion(
        `The browser is about to send this. Allow it?\n${writeInFull(write)}`,
        (isApproved) => {
          if (this.open === question) this.open = undefined;
          signal.removeEventListener('abort', withdraw);
          resolve(isApproved);
        },
      );
      signal.addEventListener('abort', withdraw);
      this.open = question;
      this.onQuestion?.(question);
    });
}
