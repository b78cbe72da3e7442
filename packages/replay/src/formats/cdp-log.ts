// The protocol messages of one run, for debugging. They are kept until the end, when every secret is known.
import { MASK, type Redactor } from '@engram/base';
import { type VcrFrame, writeVcr } from './vcr.js';

const MOST_MESSAGES = 50_000;
const LONGEST_TEXT = 2000;
const LONGEST_MESSAGE = 200_000;
const LEFT_OUT = '[left out]';

/** A secret may pass through these a key at a time, or without Engram ever being told that it is one. */
const PRIVATE_KEYS =
  /^(?:text|unmodifiedText|key|code|keyIdentifier|\w+KeyCode|promptText|userInput|defaultPrompt|payload|postData\w*|payloadData|body|data|\w*[cC]ookie\w*|set-cookie|(?:proxy-)?authorization|x-[\w-]*(?:key|token|auth)[\w-]*|headersText|password|outerHTML|strings|nodeValue|attributes|nodes|preview|deepSerializedValue)$/i;
/** In an answer or an event, these hold what a script read from the page. */
const READ_KEYS = /^(?:value|description)$/;

interface LoggedMessage {
  id?: number;
  method?: string;
  sessionId?: string;
  params?: unknown;
  result?: unknown;
  error?: { message?: string };
}

export class CdpLog {
  readonly #messages: { at: number; sent: boolean; text: string }[] = [];
  #dropped = 0;

  readonly onMessage = (direction: 'sent' | 'received', text: string): void => {
    if (this.#messages.length >= MOST_MESSAGES) return void this.#dropped++;
    const kept =
      text.length > LONGEST_MESSAGE
        ? JSON.stringify({ ...JSON.parse(text), params: LEFT_OUT, result: LEFT_OUT })
        : text;
    this.#messages.push({ at: performance.timeOrigin + performance.now(), sent: direction === 'sent', text: kept });
  };

  /** A frame for each command with its answer, and one for each event. */
  toVcr(task: string, redactor: Redactor): string {
    const clean = (value: unknown, isRead: boolean): unknown => {
      if (typeof value === 'string') return redactor.text(value).slice(0, LONGEST_TEXT).toWellFormed();
      if (Array.isArray(value)) return value.map((item) => clean(item, isRead));
      if (typeof value !== 'object' || value === null) return value;
      const isPrivate = (key: string): boolean => PRIVATE_KEYS.test(key) || (isRead && READ_KEYS.test(key));
      return Object.fromEntries(
        Object.entries(value).map(([key, item]) => [
          redactor.text(key),
          isPrivate(key) ? (isRead ? LEFT_OUT : MASK) : clean(item, isRead),
        ]),
      );
    };
    const frames: VcrFrame[] = [];
    const open = new Map<string, VcrFrame>();
    for (const { at, sent, text } of this.#messages) {
      const { id, method, sessionId, params = {}, result = {}, error }: LoggedMessage = JSON.parse(text);
      const command = open.get(`${id}`);
      if (method !== undefined) {
        const frame = {
          name: `${sent ? 'tool' : 'event'}:${method}`,
          at,
          input: { cdp_method: method, cdp_params: clean(params, !sent), cdp_session: sessionId },
          output: {},
        };
        frames.push(frame);
        if (sent) open.set(`${id}`, frame);
      } else if (command) {
        Object.assign(command, {
          output: { cdp_result: clean(result, true) },
          latencyMs: at - (command.at ?? at),
          error: error && redactor.text(error.message ?? ''),
        });
      }
    }
    return writeVcr({ about: { task: redactor.text(task), kind: 'cdp-log', dropped: this.#dropped }, frames });
  }
}
