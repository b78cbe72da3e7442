// An agent that reads the page and sends real input, with no waits of its own.
import { setTimeout } from 'node:timers/promises';
import type { Session } from '@engram/cdp';
import type { Point } from '@engram/protocol';
import { click } from '../gestures/gestures.js';

const POLL_MS = 5;
const TIMEOUT_MS = 20_000;
/** It changes with each document, and with each screen that a router shows. */
const SCREEN = 'performance.timeOrigin + (window.screensShown ?? 0)';

/** Its case counts as refused, so that a long run goes on. */
export class AgentStuck extends Error {}

export class Agent {
  readonly #session: Session;

  constructor(session: Session) {
    this.#session = session;
  }

  /** The expression's value, once it has one. */
  async read<T = string>(expression: string): Promise<T> {
    for (const until = Date.now() + TIMEOUT_MS; Date.now() < until; await setTimeout(POLL_MS)) {
      const reply = await this.#session
        .send('Runtime.evaluate', {
          expression: `document.readyState === 'complete' ? ${expression} : undefined`,
          returnByValue: true,
        })
        // The document may be on its way out.
        .catch(() => undefined);
      if (reply?.result.value !== undefined && !reply.exceptionDetails) return reply.result.value;
    }
    throw new AgentStuck(`The page never gave ${expression}`);
  }

  has(selector: string): Promise<boolean> {
    return this.read(`${one(selector)} !== null`);
  }

  textOf(selector: string): Promise<string> {
    return this.read(`${one(selector)}.value ?? ${one(selector)}.textContent`);
  }

  async click(selector: string): Promise<void> {
    const middle = `(({ x, y, width, height }) => ({ x: x + width / 2, y: y + height / 2 }))`;
    await click(this.#session, await this.read<Point>(`${middle}(${one(selector)}.getBoundingClientRect())`));
  }

  /** Clicks what opens another screen, and waits for that. */
  async follow(selector: string): Promise<void> {
    const before = await this.read<number>(SCREEN);
    await this.click(selector);
    await this.read(`${SCREEN} !== ${before} || undefined`);
  }

  async fill(selector: string, text: string): Promise<void> {
    await this.click(selector);
    await this.read(`(${one(selector)}.select(), true)`);
    await this.#session.send('Input.insertText', { text });
  }
}

const one = (selector: string): string => `document.querySelector(${JSON.stringify(selector)})`;
